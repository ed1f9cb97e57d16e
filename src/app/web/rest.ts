// Knowing when a page is at rest: the requests, timers and animations that the last action started have ended.
import { setTimeout as pause } from "node:timers/promises";
import { LIMITS } from "../../limits";
import type { RestQuestion } from "./injected/ask-probe";
import type { Tabs } from "./tabs";

/**
 * - `after action`: only what follows at once, so that an action's speech stands under its own step.
 * - `after load`: long enough for a loading shell to give way to the page.
 * - `before action`: so that one action's speech is never credited to the next.
 * - `before verdict`: everything that could speak within the timeout, so that silence is really silence.
 */
export type Occasion = "after action" | "after load" | "before action" | "before verdict";

const HORIZONS: Record<Occasion, number> = {
  "after action": 50,
  "after load": 2000,
  "before action": 1000,
  "before verdict": Number.POSITIVE_INFINITY,
};
const AFTER_ACTION_MS = 300;

/** Most waits are over in a few milliseconds, and a long one should not keep the page busy with questions. */
function pollAfter(waitedMs: number): number {
  return Math.min(5, 1 + waitedMs / 25);
}

/** Tells whether it had to wait. It returns at the timeout if the page never rests, which is no failure. */
export async function waitForRest(tabs: Tabs, occasion: Occasion, timeout: number): Promise<boolean> {
  const start = Date.now();
  let deadline = start + (occasion === "after action" ? AFTER_ACTION_MS : timeout);
  const patient = occasion === "before verdict";
  const beginAction = occasion === "before action" ? "if idle" : undefined;
  let horizon = HORIZONS[occasion];
  const ask = (question: Partial<RestQuestion>): Promise<boolean | undefined> => {
    if (patient) horizon = Math.max(1, deadline - Date.now());
    return tabs.answer(tabs.askProbes({ horizon, patient, ...question }));
  };

  for (let waited = false; !tabs.dialog; waited = await pause(pollAfter(Date.now() - start), true)) {
    tabs.assertUsable();
    if (tabs.isChangingPage()) {
      if (Date.now() > start + LIMITS.navigationMs) {
        tabs.fail(
          `No page had arrived after ${LIMITS.navigationMs / 1000} s. The site has stalled, or reloads without end.`,
        );
      }
      // A new page gets the whole wait, however long it took to arrive.
      deadline = Date.now() + timeout;
      if (!patient) horizon = HORIZONS["after load"];
      continue;
    }
    const { changes } = tabs.requests;
    const busy = tabs.requests.isBusy(tabs.page) || (await ask({ beginAction }));
    if (!busy && changes === tabs.requests.changes && !tabs.isChangingPage()) return waited;
    if (Date.now() < deadline) continue;
    if (beginAction) await ask({ beginAction: "now" });
    if (occasion !== "after action") tabs.requests.forget();
    break;
  }
  return true;
}
