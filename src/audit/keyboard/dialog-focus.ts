import { enclosing } from "../../app/web/injected/audit/elements";
import { bestFit } from "../../speech/names";
import { describeNearest } from "../../visit/finding";
import { describeTarget, type Target, targetJudge } from "../../visit/target";
import type { Check } from "../check";
import type { Spot, Sweep } from "../sweep";
import { noteFocus } from "./noting";
import { DIALOG, type TourStop, tour } from "./tour";

/** Gives nothing when the reader announces the dialog, but cannot tell its element, and no dialog has focus. */
async function findDialog(sweep: Sweep, target: Target): Promise<Spot | undefined> {
  const { visit } = sweep;
  const restore = await visit.reader.bookmark();
  const dialogs = await sweep.items(target.role);
  const judge = targetJudge(target);
  const dialog = bestFit(dialogs, ({ announcement }) => judge([announcement]));
  if (!dialog) {
    throw visit.wrongSpeech(
      `Expected to find ${describeTarget(target)}, but the reader did not announce it.`,
      dialogs.length ? describeNearest(target.name, dialogs) : "It announced no dialog at all.",
    );
  }
  const spot = await dialog.spot();
  await restore();
  if (spot) return spot;
  sweep.notes.add("This reader cannot tell which element it read, so the dialog that had focus was checked.");
  const focus = await noteFocus(sweep);
  const id = focus && (await sweep.answer(focus.frame.evaluate(enclosing, [focus.id, DIALOG] as [number, string])));
  return focus && id ? { frame: focus.frame, id } : undefined;
}

/** The stops at which Tab and Shift+Tab first take focus from `start` out of the dialog. */
export async function leaksFrom(sweep: Sweep, dialog: Spot, start: Spot): Promise<{ keys: string; stop: TourStop }[]> {
  const leaks: { keys: string; stop: TourStop }[] = [];
  for (const keys of ["Tab", "Shift+Tab"] as const) {
    const isOut = async ({ at }: TourStop): Promise<boolean> => !!at && !(await sweep.isInside(at, [dialog]));
    const { stops } = await tour(sweep, { keys, begin: () => sweep.focus(start), triesEscape: false, endsAt: isOut });
    const stop = stops.at(-1);
    if (stop && (await isOut(stop))) leaks.push({ keys, stop });
  }
  return leaks;
}

/** Focus may pass through the browser's own controls, as it does from a native modal dialog. */
export function focusStaysIn(name: string): Check {
  const target: Target = { name, role: { word: "dialog" } };
  return {
    expectation: `focus to stay inside ${describeTarget(target)}`,
    subject: "tab stop in it",
    async run(sweep) {
      const { reader, secrets } = sweep.visit;
      const dialog = await findDialog(sweep, target);
      const start = await noteFocus(sweep);
      if (!start || !dialog || !(await sweep.isInside(start, [dialog]))) {
        const text = (await reader.describeFocus()).map((each) => secrets.maskSpeech(each).text).join(", ");
        const about = { text, position: "body", spot: async () => start };
        await sweep.report("dialog-takes-focus", "Focus is not in the dialog to begin with.", about);
        return 1;
      }
      for (const { keys, stop } of await leaksFrom(sweep, dialog, start)) {
        await sweep.report("dialog-holds-focus", `${keys} takes focus out of the dialog.`, stop);
      }
      return 1;
    },
  };
}
