// Listening at a tab stop costs several times what the key does. A plain control that the reader has just announced,
// and that has not changed since, would be announced the same way, so runs of those are passed with many presses at once.
import type { JSHandle } from "playwright";
import { createPasser, type Passer } from "../../app/web/injected/audit/passing";
import { isSimulated } from "../../visit/stops";
import type { Item, Sweep } from "../sweep";
import { recorderIn } from "./noting";
import type { TourStop } from "./tour";

/** A page with fewer controls gains nothing. */
const LEAST_CONTROLS = 40;
const RUN = { least: 4, most: 100 };
/** As far ahead as the rest after an action looks. */
const HORIZON_MS = 50;
const ROLES = /^(?:link|button|checkbox|combo box|slider|spin button|.* field)$/;

/** Gives the stops that it passed, with focus on the last, or nothing if focus could not be put back there. */
export type Pass = (from: TourStop) => Promise<Omit<TourStop, "position">[] | undefined>;

/** Call it before any key is pressed. */
export async function preparePassing(sweep: Sweep): Promise<Pass | undefined> {
  const { visit } = sweep;
  const { reader } = visit;
  const { page, time } = reader.tabs;
  const controls = isSimulated(visit) ? await sweep.items({ word: "control" }) : [];
  const enabled = controls.filter(
    ({ subject, isPresentable }) => isPresentable && !subject.states.includes("disabled"),
  );
  if (enabled.length < LEAST_CONTROLS) return undefined;
  const frame = page.mainFrame();
  const spots = await Promise.all(enabled.map((each) => (isPlain(each) ? each.spot() : undefined)));
  const byElement = new Map(
    spots.flatMap((spot, at) => (spot?.frame === frame ? [[spot.id, enabled[at] as Item]] : [])),
  );
  const indexes = new Map(enabled.map(({ focusId }, index) => [focusId, index]));
  const given = { ids: [...byElement.keys()], recorder: await recorderIn(sweep, frame) };
  const passer: JSHandle<Passer> = await sweep.answer(frame.evaluateHandle(createPasser, given));
  /** Runs grow while they go well, and a page that keeps halting them is asked less and less often. */
  let [length, halts, toWait] = [RUN.least, 0, 0];

  return async (from) => {
    const next = (indexes.get(from.id) ?? enabled.length) + 1;
    const ahead = spots.slice(next, next + length);
    const count = [...ahead, undefined].findIndex((spot) => spot?.frame !== frame);
    if (toWait-- > 0 || count < RUN.least || from.at?.frame !== frame) return [];

    const question = { action: time.action, ownSince: time.ownSince, scope: "soon", horizon: HORIZON_MS } as const;
    await sweep.answer(passer.evaluate((each, terms) => each.begin(terms), question));
    const send = (): Promise<unknown> =>
      Promise.all(Array.from({ length: count }).flatMap(() => [page.keyboard.down("Tab"), page.keyboard.up("Tab")]));
    const end = (): Promise<ReturnType<Passer["end"]>> => sweep.answer(passer.evaluate((each) => each.end()));
    const passed = await reader.during(() => sweep.answer(send()).then(end));
    if (passed.length === count) [length, halts] = [Math.min(2 * length, RUN.most), 0];
    else [length, toWait] = [RUN.least, 2 ** halts++];

    const stops = passed.map((facts) => {
      const { focusId, announcement, text } = byElement.get(facts.id) as Item;
      const at = { ...facts, frame };
      return {
        id: focusId as string,
        speech: [announcement],
        text,
        at,
        spot: async () => at,
        isPastTrap: from.isPastTrap,
      };
    });
    // What halted the run is come to again, by a press that is listened to.
    const last = stops.at(-1) ?? from;
    await visit.rest("after action");
    if ((await reader.focusId()) !== last.id && last.at) await sweep.focus(last.at);
    return (await reader.focusId()) === last.id ? stops : undefined;
  };
}

function isPlain({ subject, announcement }: Item): boolean {
  return ROLES.test(subject.role) && announcement.subjects.length === 1;
}
