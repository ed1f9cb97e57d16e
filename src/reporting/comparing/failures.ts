// How the failures of one step differ between two runs.

import { groupBy } from "../../group-by";
import type { SavedFinding } from "../record";
import { countOf, type Step } from "../run";

/** The port of a served folder, and the last line, which names the reader and the browser. */
const INCIDENTAL = /(?<=\/\/(?:127\.0\.0\.1|localhost)):\d+|\n[\w-]+ [^,\n]+, \w+ \d+, \w+ [^,\n]+$/g;

/** What `other` found that `own` did not. Each text completes the run's name. */
export function compareFindings(own: Step, other: Step, isOneReader: boolean): string[] {
  // Between readers, what was heard and even the place are worded differently.
  const keyOf = ({ criterion, problem, place }: SavedFinding): string =>
    isOneReader ? `${problem} ${place}` : criterion.number;
  const ours = groupBy(own.problem?.findings ?? [], keyOf);
  return [...groupBy(other.problem?.findings ?? [], keyOf)].flatMap(([key, theirs]) => {
    const { length } = ours.get(key) ?? [];
    if (length && !isOneReader && length < theirs.length) {
      return `found ${countOf(length, "fault")} against WCAG ${key}, not ${theirs.length}`;
    }
    return theirs.slice(length).map(({ problem, place }) => `did not find this fault: ${problem} (${place})`);
  });
}

export function failsForAnotherReason({ problem: own }: Step, { problem: other }: Step): boolean {
  if (!own || !other || own.findings.length || other.findings.length) return false;
  return own.message.replace(INCIDENTAL, "") !== other.message.replace(INCIDENTAL, "");
}
