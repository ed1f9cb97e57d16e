// `every control should announce what it does`, under the guard from start to end.
import type { Visit } from "../../visit/visit";
import { Sweep } from "../sweep";
import { type Control, listControls } from "./controls";
import { Exploration, type Operated } from "./exploration";
import { FreshState, fingerprintOf } from "./fresh-state";
import { Guard } from "./guard";
import { Places } from "./places";

export interface OperatingOptions {
  /** For a test system: lets controls send what they would. By default, as the settings say. */
  allowRequests?: boolean;
  /** Brings a page that has just been loaded to its present state. */
  replay?: () => Promise<void>;
  /** Gets the controls that were judged. */
  operated?: Operated[];
}

async function controlsInScope(sweep: Sweep): Promise<Control[]> {
  const controls: Control[] = [];
  for (const control of await listControls(sweep)) {
    if (!sweep.scope || (await sweep.isInside(await control.item.spot(), sweep.scope))) controls.push(control);
  }
  return controls;
}

/** `read` runs the other rules first. They then run on whatever opens, too. Tells how many things were judged. */
export async function operateControls(
  sweep: Sweep,
  { allowRequests = sweep.visit.settings.allowRequests, replay, operated }: OperatingOptions,
  read?: (sweep: Sweep) => Promise<number>,
): Promise<number> {
  const guard = new Guard(sweep, allowRequests);
  const fresh = await FreshState.remember(sweep, replay);
  const controls = await controlsInScope(sweep);
  const print = (await guard.hasSharedWorker()) ? undefined : await fingerprintOf(sweep);
  const places = new Places(sweep, fresh, print);
  const exploration = new Exploration(sweep, guard, places, !!read);
  let items = 0;
  try {
    await guard.raise();
    items = (await read?.(sweep)) ?? 0;
    if (read && (await guard.hasStopped())) places.distrust();
    sweep.scope = undefined;
    await exploration.explore(controls);
  } finally {
    // Whatever the page has put off, such as saving a change, must not be sent once the guard is down.
    try {
      if (fresh.canRestore && (read || exploration.hasActed)) {
        await fresh.restore();
        if (await guard.hasStopped()) sweep.notes.add(STOPPED_ON_LOAD);
      }
    } finally {
      await guard.lift();
    }
  }
  operated?.push(...exploration.operated);
  return items + exploration.operated.length;
}

const STOPPED_ON_LOAD =
  "The page sends a request or a message as it loads, which was stopped, so parts of it may have been missing. On a test system, set allowRequests.";

/** Runs steps as safely as the audit would. The guard stays up, so the visit must be closed afterwards. */
export function guarded<Result>(visit: Visit, work: () => Promise<Result>): Promise<Result | undefined> {
  return Sweep.run(visit, {}, async (sweep) => {
    const guard = new Guard(sweep, visit.settings.allowRequests);
    await guard.raise();
    const result = await work();
    sweep.wasReloaded = true;
    return (await guard.hasStopped()) ? undefined : result;
  });
}
