import { subjectsOf } from "../visit/finding";
import type { Check } from "./check";
import { WCAG } from "./criteria";
import type { Sweep } from "./sweep";
import { type Hold, type TourStop, tour, tourFromTop } from "./tour";

const CLOSES =
  /^(?:[x×✕✖]$|(?:close|cancel|dismiss|reject|decline|not now|no,? thanks|fermer|annuler|schließen|abbrechen|cerrar|cancelar)\b)/i;

/** Escape is the last resort, because it leaves the dialog closed. */
async function canLeaveDialog(sweep: Sweep, { stops }: Hold): Promise<boolean> {
  const { reader } = sweep.visit;
  const closer = subjectsOf(stops.flatMap(({ speech }) => speech)).find(
    ({ role, name, states }) =>
      (role === "button" || role === "link") && CLOSES.test(name) && !states.includes("disabled"),
  );
  if (closer) {
    sweep.notes.add(`Focus is kept in a dialog. Its "${closer.name}" ${closer.role} was taken as the way out.`);
    return true;
  }
  const inside = new Set<string | undefined>(stops.map(({ id }) => id));
  if (stops[0]?.handle) await sweep.focus(stops[0].handle);
  await sweep.press("Escape");
  if (inside.has(await reader.focusId())) await sweep.press("Tab");
  if (inside.has(await reader.focusId())) return false;
  sweep.notes.add("Focus was kept in a dialog until the check pressed Escape. The dialog was not opened again.");
  return true;
}

export const traps: Check = {
  expectation: "no keyboard trap",
  subject: "tab stop",
  async run(sweep) {
    const forwards = await sweep.once(tourFromTop);
    const order = new Map(forwards.stops.map(({ id }, index) => [id, index]));
    const focusStop = async (stop: TourStop | undefined): Promise<boolean> => {
      if (stop?.handle) await sweep.focus(stop.handle);
      return !!stop?.handle;
    };
    const skip = (trap: TourStop[]): Promise<boolean> =>
      focusStop(forwards.stops[Math.min(...trap.map(({ id }) => order.get(id) ?? 0)) - 1]);
    const backwards = (await focusStop(forwards.stops.at(-1)))
      ? await tour(sweep, { keys: "Shift+Tab", skip })
      : undefined;

    const idsOf = (holds: Hold[] = []): Set<string> => new Set(holds.flatMap(({ stops }) => stops.map(({ id }) => id)));
    const [heldForwards, heldBackwards] = [idsOf(forwards.holds), idsOf(backwards?.holds)];
    const onlyBackwards = backwards?.holds.filter(({ stops }) => !stops.some(({ id }) => heldForwards.has(id))) ?? [];
    for (const hold of [...forwards.holds, ...onlyBackwards]) {
      if (hold.isInDialog && (await canLeaveDialog(sweep, hold))) continue;
      const holds = (ids: Set<string>): boolean => hold.stops.some(({ id }) => ids.has(id));
      const keys = [holds(heldForwards) && "Tab", holds(heldBackwards) && "Shift+Tab"].filter(Boolean).join(" or ");
      const where = hold.stops.length > 1 ? `a loop of ${hold.stops.length} stops that starts here` : "this stop";
      const problem = `Focus does not leave ${where} with ${keys}, even after Escape.`;
      await sweep.report({ check: "keyboard trap", problem, criterion: WCAG.noTrap }, hold.stops[0] as TourStop);
    }
    return forwards.stops.length;
  },
};
