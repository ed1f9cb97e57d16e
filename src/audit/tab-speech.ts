import { fitsRole } from "../speech/roles";
import { subjectsOf } from "../visit/finding";
import type { Check } from "./check";
import { WCAG } from "./criteria";
import { faultInName } from "./names";

import type { Sweep } from "./sweep";
import { type TourStop, tourFromTop } from "./tour";

/** A container that takes focus is read from its first item, so speech alone does not tell whose role was said. */
function inspect(element: Element): Record<"isPlain" | "isContainer" | "scrolls", boolean> {
  return {
    isPlain: element.matches(":is(div,span,p)[tabindex]:not([role],[contenteditable])"),
    isContainer: element.matches(
      "[role]:not([role=none],[role=presentation],[role=generic]),main,nav,aside,article,dialog,figure,table,ul,ol," +
        "audio,video,:is(section,form):is([aria-label],[aria-labelledby])",
    ),
    scrolls:
      /auto|scroll/.test(getComputedStyle(element).overflow) &&
      (element.localName === "pre" ||
        element.scrollHeight > element.clientHeight ||
        element.scrollWidth > element.clientWidth),
  };
}

async function faultIn(sweep: Sweep, { speech, handle }: TourStop, judgesNames: boolean): Promise<string | undefined> {
  // Chromium lifts aria-hidden from what has focus, so a real reader on it may speak where others are silent.
  if (await sweep.isWithin(handle, "[aria-hidden=true i]")) return "The tab stop is under aria-hidden.";
  if (!speech.length) return "The tab stop is not announced.";
  const unnamed = subjectsOf(speech).find((subject) => fitsRole(subject, { word: "control" }) && faultInName(subject));
  if (unnamed) return judgesNames ? `The tab stop's ${unnamed.role} ${faultInName(unnamed)}.` : undefined;
  const facts = handle && (await sweep.ask(handle, inspect));
  // A box has to take focus to be scrolled by keyboard, and there is no role for that.
  if (facts?.scrolls) return undefined;
  const own = subjectsOf(speech.slice(-1));
  if (facts?.isPlain || (own.every(({ role }) => role === "text") && !facts?.isContainer)) {
    return "The tab stop has no role.";
  }
  const isNamed = own.some(({ name, role }) => name.trim() || /^(cell|audio|video)$/.test(role));
  return isNamed ? undefined : "The tab stop has no name.";
}

/** `judgesNames` is off where the check of names runs too. */
export function tabStopSpeech(judgesNames = true): Check {
  return {
    expectation: "every tab stop to be announced",
    subject: "tab stop",
    async run(sweep) {
      const { stops } = await sweep.once(tourFromTop);
      for (const stop of stops) {
        const problem = await faultIn(sweep, stop, judgesNames);
        if (problem) await sweep.report({ check: "tab stop speech", problem, criterion: WCAG.nameRoleValue }, stop);
      }
      return stops.length;
    },
  };
}
