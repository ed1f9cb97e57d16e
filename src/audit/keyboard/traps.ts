import type { Check } from "../check";
import { wayOutOf } from "./leaving-dialog";
import { rushBack } from "./rush-back";
import { type Hold, type TourStop, tour, tourFromTop } from "./tour";

export const traps: Check = {
  expectation: "no keyboard trap",
  subject: "tab stop",
  async run(sweep) {
    const forwards = await sweep.once(tourFromTop);
    const order = new Map(forwards.stops.map(({ id }, index) => [id, index]));
    const focusStop = async (stop: TourStop | undefined): Promise<boolean> => {
      if (stop?.at) await sweep.focus(stop.at);
      return !!stop?.at;
    };
    const skip = (trap: TourStop[]): Promise<boolean> =>
      focusStop(forwards.stops[Math.min(...trap.map(({ id }) => order.get(id) ?? 0)) - 1]);
    const start = (await focusStop(forwards.stops.at(-1))) ? await rushBack(sweep, forwards.stops) : undefined;
    const begin = (): Promise<boolean> => focusStop(start);
    const backwards = start
      ? await tour(sweep, {
          keys: "Shift+Tab",
          begin,
          skip,
          known: forwards.stops,
          crossed: forwards.stops.slice(forwards.stops.indexOf(start) + 1),
        })
      : undefined;

    const idsOf = (holds: Hold[] = []): Set<string> => new Set(holds.flatMap(({ stops }) => stops.map(({ id }) => id)));
    const [heldForwards, heldBackwards] = [idsOf(forwards.holds), idsOf(backwards?.holds)];
    const onlyBackwards = backwards?.holds.filter(({ stops }) => !stops.some(({ id }) => heldForwards.has(id))) ?? [];
    for (const hold of [...forwards.holds, ...onlyBackwards]) {
      if (hold.isInDialog && (await wayOutOf(sweep, hold))) continue;
      const holds = (ids: Set<string>): boolean => hold.stops.some(({ id }) => ids.has(id));
      const keys = [holds(heldForwards) && "Tab", holds(heldBackwards) && "Shift+Tab"].filter(Boolean).join(" or ");
      const where = hold.stops.length > 1 ? `a loop of ${hold.stops.length} stops that starts here` : "this stop";
      const problem = `Focus does not leave ${where} with ${keys}, even after Escape.`;
      await sweep.report("keyboard-trap", problem, hold.stops[0] as TourStop);
    }
    return forwards.stops.length;
  },
};
