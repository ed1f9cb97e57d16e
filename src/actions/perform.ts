// Every front runs a call through here, so that what was done on a page can be done again.
import type { Visit } from "../visit/visit";
import type { Call, Context } from "./action";

const doneOnPage = new WeakMap<Visit, [Call, Context][]>();

/** With `mayBeStuck`, a move that has nowhere to go gives false and does not fail. */
export async function perform(visit: Visit, call: Call, context: Context, mayBeStuck = false): Promise<boolean> {
  const { action, given } = call;
  const before = visit.log.all.length;
  if (!mayBeStuck || !action.attempt) await action.run(visit, given, context);
  else if (!(await action.attempt(visit, given))) return false;
  if (action.kind === "check") return true;
  const done = doneOnPage.get(visit) ?? [];
  done.push([call, context]);
  doneOnPage.set(visit, visit.log.all.slice(before).some(({ cause }) => cause === "page load") ? [] : done);
  return true;
}

/** Gives a way to do again what has been done since the page loaded. Nothing if the page has only been read. */
export function replayOf(visit: Visit): (() => Promise<void>) | undefined {
  const done = doneOnPage.get(visit) ?? [];
  const needed = done.slice(0, done.findLastIndex(([{ action }]) => action.kind === "act") + 1);
  if (!needed.length) return undefined;
  return async () => {
    for (const [{ action, given }, context] of needed) await action.run(visit, given, context);
  };
}
