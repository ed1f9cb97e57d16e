// How long a step waits for a page, and for what. docs/writing-scenarios.md gives the same table to users.
import type { Tabs } from "./tabs";
import { type Terms, Wait } from "./wait";

/**
 * - `after action`: only what follows at once, so that an action's speech stands under its own step.
 * - `after load`: long enough for a loading shell to give way to the page.
 * - `before action`: what a person would wait for, such as a debounce or a dialog's opening.
 * - `before verdict`: everything that could speak within the timeout, so that silence is really silence.
 * - `before focus verdict`: likewise, but it leaves the timers of earlier actions alone.
 */
export type Occasion = "after action" | "after load" | "before action" | "before verdict" | "before focus verdict";

const AFTER_ACTION_MS = 300;
const HORIZONS = { "after action": 50, "after load": 2000, "before action": 1000 };

export function waitOn(tabs: Tabs, occasion: Occasion, timeout: number): Wait {
  return new Wait(tabs, termsOf(tabs, occasion, timeout));
}

function termsOf({ time }: Tabs, occasion: Occasion, timeout: number): Terms {
  if (occasion === "before verdict") return { scope: "speech", limit: timeout };
  if (occasion === "before focus verdict") return { scope: "focus", limit: timeout };
  const isOutwaited = time.outwaited === time.ownSince;
  return {
    scope: "soon",
    horizon: HORIZONS[occasion],
    limit: occasion === "after action" ? AFTER_ACTION_MS : isOutwaited ? 0 : timeout,
    onNewPage: { horizon: HORIZONS["after load"], limit: timeout },
    beginsAction: occasion === "before action",
  };
}
