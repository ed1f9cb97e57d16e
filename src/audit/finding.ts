// What a whole-page check finds, and the failure that lists it.
import { WrongSpeech } from "../errors";

/** A success criterion of WCAG 2.2. */
export interface Criterion {
  /** "4.1.2" */
  number: string;
  /** "Name, Role, Value" */
  name: string;
}

export type CheckName =
  | "title"
  | "language"
  | "headings"
  | "names"
  | "links"
  | "landmarks"
  | "count"
  | "keyboard reach"
  | "keyboard trap"
  | "dialog focus"
  | "tab stop speech"
  | "focus indicator";

/** One offender. Every text in it has the visit's secrets masked. */
export interface Finding {
  check: CheckName;
  /** A sentence that says what is wrong. */
  problem: string;
  /** The reader's own words. Empty when it said nothing. */
  heard: string;
  /** A CSS path, with ">>" on entering a frame or shadow root. On a reader that cannot tell, a position in speech. */
  place: string;
  criterion: Criterion;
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

export function describeFinding({ problem, heard, place, criterion }: Finding): string {
  return `${problem} Heard ${heard ? `"${heard}"` : "nothing"}. Place: ${place}. ${describeCriterion(criterion)}.`;
}
