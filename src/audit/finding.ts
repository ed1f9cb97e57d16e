// What a check finds, and the failure that lists it.
import { WrongSpeech } from "../errors";
import type { Criterion, Level } from "./rules/criteria";
import type { Topic } from "./rules/rule";

/** One offender, whether it fails the check or is advice. Every text in it has the visit's secrets masked. */
export interface Finding {
  /** The same on every run, and on every page that shares the element. */
  id: string;
  rule: string;
  /** The rule's topic. */
  check: Topic;
  /** A sentence that says what is wrong. */
  problem: string;
  /** The element's name or text, or else its tag. */
  item: string;
  /** The reader's own words. Empty when it said nothing. */
  heard: string;
  /** `heard` is empty only because the reader cannot tell what it said of this element. */
  isSpeechUnknown?: true;
  /** A CSS path, with ">>" on entering a frame or shadow root. On a reader that cannot tell, a position in speech. */
  place: string;
  criterion: Criterion;
  level: Level;
  hurts: string;
  remedy: string;
  /** The steps that show the fault, from the state in which the audit began. */
  steps?: string[];
}

/** Its message lists the findings too, so a report may show either. */
export class FaultsFound extends WrongSpeech {
  constructor(
    message: string,
    readonly findings: Finding[],
  ) {
    super(message);
  }
}

export function describeCriterion({ number, name }: Criterion): string {
  return `WCAG ${number} ${name}`;
}

export function describeFinding({ problem, heard, isSpeechUnknown, place, criterion, rule, steps }: Finding): string {
  return [
    problem,
    !isSpeechUnknown && `Heard ${heard ? `"${heard}"` : "nothing"}.`,
    `Place: ${place}.`,
    `${describeCriterion(criterion)}.`,
    `Rule: ${rule}.`,
    steps && `Steps: ${steps.join("; ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
