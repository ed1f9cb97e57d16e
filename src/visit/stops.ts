// The places where a reader's cursor stops, and the elements behind them.
import type { ElementHandle } from "playwright";
import { CouldNotTest } from "../errors";
import { LIMITS } from "../limits";
import { READERS } from "../readers/catalogue";
import type { Ability, Sought, Stop } from "../readers/reader";
import type { Announcement, Subject } from "../speech/announcement";
import { isPartRole, type RoleQuery } from "../speech/roles";
import { throwIfCancelled } from "./cancelling";
import type { Visit } from "./visit";

export const FIND_PARTS: Ability = "find rows, cells and groups";

export function knowsParts({ matrix }: Visit): boolean {
  return READERS[matrix.reader].abilities.includes(FIND_PARTS);
}

export function isSimulated({ matrix }: Visit): boolean {
  return READERS[matrix.reader].simulated;
}

export function subjectsOf(speech: Announcement[]): Subject[] {
  return speech.flatMap((announcement) => announcement.subjects);
}

/** The reader's stops, failing past the limit so that a walk is never cut short in silence. */
export async function* stopsOf(visit: Visit, role?: RoleQuery, sought?: Sought): AsyncIterable<Stop> {
  if (role && isPartRole(role)) visit.require(FIND_PARTS);
  let count = 0;
  for await (const stop of visit.reader.stops(role, sought)) {
    throwIfCancelled(visit);
    if (++count > LIMITS.itemsInWalk) {
      throw new CouldNotTest(`The page has more than ${LIMITS.itemsInWalk} items. Test a shorter page.`);
    }
    if (stop.speech.length || !stop.part) yield stop;
  }
}

/** The element of the stop that the reader has just given, where it can tell. */
export async function elementOf({ reader }: Visit, stop: Stop): Promise<ElementHandle<Element> | undefined> {
  return stop.element ? stop.element() : reader.cursorElement?.();
}

/** Runs work unheard, and puts the cursor and focus back. */
export async function movingNothing<Result>(visit: Visit, search: () => Promise<Result>): Promise<Result> {
  return visit.offRecord(async () => {
    const restore = await visit.reader.bookmark();
    try {
      return await search();
    } finally {
      await restore();
    }
  });
}

/** For a search that lands on nothing. A real reader's cursor moves even so, and may take focus with it. */
export function searchingOnly<Result>(visit: Visit, search: () => Promise<Result>): Promise<Result> {
  return isSimulated(visit) ? search() : movingNothing(visit, search);
}
