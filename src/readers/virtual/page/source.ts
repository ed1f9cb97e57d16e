// Puts the reader's page code together as one script.
import { askProbe } from "../../../browser/page/ask-probe";
import { startTabbingAt } from "../../../browser/page/start-tabbing";
import { createControls } from "./controls";
import { createDiagnosis } from "./diagnosis";
import { createDom } from "./dom";
import { createFactSheet } from "./facts";
import { watchFocus } from "./focus";
import { createObserver, type Observer, type Parts } from "./observer";
import { watchRegions } from "./regions";
import { createRevealer } from "./reveal";

export const WORLD = "earshot";
export const BINDING = "earshotMoment";

const PARTS: Parts = {
  askProbe,
  startTabbingAt,
  createControls,
  createDiagnosis,
  createDom,
  createFactSheet,
  createRevealer,
  watchFocus,
  watchRegions,
};

function install(create: typeof createObserver, parts: Parts): void {
  const world = globalThis as unknown as { earshot?: Observer; earshotMoment(payload: string): void };
  // A frame's first real document keeps the window, and so this world, of the blank one before it.
  world.earshot?.stop();
  world.earshot = create(parts, (news) => world.earshotMoment(news));
}

const parts = Object.entries(PARTS).map(([name, part]) => `${name}: ${part}`);
export const OBSERVER_SOURCE = `(${install})(${createObserver}, { ${parts.join(", ")} })`;
