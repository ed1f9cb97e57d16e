import { fitsRole } from "../../speech/roles";
import { subjectsOf } from "../../visit/stops";
import type { Check } from "../check";
import { faultInName } from "../reading/names";
import type { RuleId } from "../rules/catalogue";
import type { Sweep } from "../sweep";
import { type TourStop, tourFromTop } from "./tour";

type Fault = [rule: RuleId, problem: string];

async function faultIn(sweep: Sweep, { speech, at }: TourStop, judgesNames: boolean): Promise<Fault | undefined> {
  // Chromium lifts aria-hidden from what has focus, so a real reader on it may speak where others are silent.
  if (at && (at.isHidden || (await sweep.isWithin(await sweep.ownerOf(at.frame), "[aria-hidden=true i]")))) {
    return ["tab-stop-silent", "The tab stop is under aria-hidden."];
  }
  if (!speech.length) return ["tab-stop-silent", "The tab stop is not announced."];
  const unnamed = subjectsOf(speech).find((subject) => fitsRole(subject, { word: "control" }) && faultInName(subject));
  if (unnamed) {
    return judgesNames ? ["tab-stop-name", `The tab stop's ${unnamed.role} ${faultInName(unnamed)}.`] : undefined;
  }
  // A box has to take focus to be scrolled by keyboard, and there is no role for that.
  if (at?.scrolls) return undefined;
  // A container that takes focus is read from its first item, so speech alone does not tell whose role was said.
  const own = subjectsOf(speech.slice(-1));
  if (at?.isPlain || (own.every(({ role }) => role === "text") && !at?.isContainer)) {
    return ["tab-stop-role", "The tab stop has no role."];
  }
  const isNamed = own.some(({ name, role }) => name.trim() || /^(cell|audio|video)$/.test(role));
  return isNamed ? undefined : ["tab-stop-name", "The tab stop has no name."];
}

/** `judgesNames` is off where the check of names runs too. */
export function tabStopSpeech(judgesNames = true): Check {
  return {
    expectation: "every tab stop to be announced",
    subject: "tab stop",
    async run(sweep) {
      const { stops } = await sweep.once(tourFromTop);
      for (const stop of stops) {
        const fault = await faultIn(sweep, stop, judgesNames);
        // Text may take focus only to show its tooltip, or to be scrolled to.
        const isHarmless = fault?.[0] === "tab-stop-role" && stop.at?.seemsInert;
        if (fault) await sweep.report(...fault, stop, isHarmless ? { kind: "advice" } : {});
      }
      return stops.length;
    },
  };
}
