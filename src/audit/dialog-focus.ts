import { focusedElement } from "../app/web/focus";
import { describeNearest, describeTarget, type Target, targetJudge } from "../visit/finding";
import type { Check } from "./check";
import { WCAG } from "./criteria";
import type { Handle, Heard, Sweep } from "./sweep";
import { DIALOG, tour } from "./tour";

/** Gives nothing when the reader announces the dialog, but cannot tell its element, and no dialog has focus. */
async function findDialog(sweep: Sweep, target: Target): Promise<Handle | undefined> {
  const { visit } = sweep;
  const restore = await visit.reader.bookmark();
  const dialogs = await sweep.items(target.role);
  const judge = targetJudge(target);
  const fitting = (fit: string) => dialogs.find(({ announcement }) => judge([announcement]) === fit);
  const dialog = fitting("exact") ?? fitting("partial");
  if (!dialog) {
    throw visit.wrongSpeech(
      `Expected to find ${describeTarget(target)}, but the reader did not announce it.`,
      dialogs.length ? describeNearest(target.name, dialogs) : "It announced no dialog at all.",
    );
  }
  const element = await dialog.element();
  await restore();
  if (element) return element;
  sweep.notes.add("This reader cannot tell which element it read, so the dialog that had focus was checked.");
  const focus = await focusedElement(visit.reader.tabs);
  if (!focus) return undefined;
  const given = { dom: await sweep.domOf(await sweep.frameOf(focus)), selector: DIALOG };
  const around = await sweep.answer(
    focus.evaluateHandle((each, { dom, selector }) => dom.closest(each, selector), given),
  );
  return (around.asElement() as Handle | null) ?? undefined;
}

/** Focus may pass through the browser's own controls, as it does from a native modal dialog. */
export function focusStaysIn(name: string): Check {
  const target: Target = { name, role: { word: "dialog" } };
  return {
    expectation: `focus to stay inside ${describeTarget(target)}`,
    subject: "tab stop in it",
    async run(sweep) {
      const { reader } = sweep.visit;
      const dialog = await findDialog(sweep, target);
      const isInside = async (): Promise<boolean> =>
        !!dialog && sweep.ask(dialog, (each, { dom }) => dom.lineage(dom.focused()).includes(each));
      const report = (problem: string, about: Heard): Promise<void> =>
        sweep.report({ check: "dialog focus", problem, criterion: WCAG.focusOrder }, about);

      const start = await focusedElement(reader.tabs);
      if (!start || !(await isInside())) {
        const text = (await reader.describeFocus()).map((each) => sweep.visit.secrets.maskSpeech(each).text).join(", ");
        await report("Focus is not in the dialog to begin with.", {
          text,
          position: "body",
          element: async () => start,
        });
        return 1;
      }
      for (const keys of ["Tab", "Shift+Tab"] as const) {
        let wasInside = true;
        await sweep.focus(start);
        await tour(sweep, {
          keys,
          triesEscape: false,
          async onStop(stop) {
            const inside = await isInside();
            if (wasInside && !inside) await report(`${keys} takes focus out of the dialog.`, stop);
            wasInside = inside;
          },
        });
      }
      return 1;
    },
  };
}
