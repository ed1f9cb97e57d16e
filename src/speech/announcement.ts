import type { Role } from "./roles";

export type State =
  | "checked"
  | "not checked"
  | "mixed"
  | "pressed"
  | "not pressed"
  | "selected"
  | "not selected"
  | "expanded"
  | "collapsed"
  | "disabled"
  | "required"
  | "invalid"
  | "read only"
  | `current ${"page" | "step" | "location" | "date" | "time" | "item"}`
  | "sorted ascending"
  | "sorted descending"
  | "sorted"
  | "busy";

/** Why the reader spoke. `change` is a new state, value or name of the item that it is on. */
export type Cause = "cursor" | "focus" | "change" | "live region" | "page load";
export type Politeness = "polite" | "assertive";

/** One thing on the page, as far as speech told of it. */
export interface Subject {
  role: Role;
  /** Empty when no name was spoken. Plain text has its words here. */
  name: string;
  states: State[];
  level?: number;
  value?: string;
  /** The size is -1 where the page does not know it, as in `aria-setsize`. */
  position?: { index: number; size: number };
  /** Further facts in the order spoken, such as "has menu" or "3 items". */
  details?: string[];
  description?: string;
  /** Where a link leads. It is not spoken, and only some readers know it. */
  url?: string;
  /** What `aria-roledescription` has the reader say in place of the role. */
  roleDescription?: string;
}

export interface Passage {
  text: string;
  /** A BCP 47 tag. Empty when the page declares none. */
  language: string;
}

/** One utterance. */
export interface Announcement {
  /** The reader's own words, untouched. */
  text: string;
  /** The same in the default reader's wording. */
  neutral: string;
  cause: Cause;
  /** What it was about, outermost first: a heading, then the link inside it. */
  subjects: Subject[];
  politeness?: Politeness;
  /** The text, split where the language changes. Absent on readers that do not tell. */
  passages?: Passage[];
  /** What ended it before it had been said. It completes "cut off by …". */
  cutOffBy?: string;
  /** The earlier action that caused it. It completes "after …". */
  belongsTo?: string;
}

/** Such speech satisfies no expectation, and still fails a check for absence. */
export function isInDoubt({ cutOffBy, belongsTo }: Announcement): boolean {
  return !!(cutOffBy ?? belongsTo);
}
