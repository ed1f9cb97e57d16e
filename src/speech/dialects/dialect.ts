// The shape of a reader's table of words.
import type { State } from "../announcement";
import type { Role } from "../roles";

/** What one of the reader's own terms tells. */
export interface Meaning {
  role?: Role;
  /** The role is spoken before the name. By default it is spoken after. */
  leads?: "always" | "sometimes";
  /** States that mean something else on this role. `null` is one that means nothing. */
  renames?: Partial<Record<State, State | null>>;
  /** A state that the reader conveys by saying none of the renamed ones. */
  otherwise?: State;
  state?: State;
  /** The term is the reader's own only beside one of these roles. */
  on?: readonly Role[];
  /** Neutral words for further facts. `$1` is the pattern's first group. */
  details?: string[];
  /** Neutral words for a place, such as a row or the end of a list, which belongs to no subject. */
  place?: string;
  /** Says nothing about the item: a mode, a hint, the end of a container. */
  noise?: true;
  /** It may stand between a field's value and its name, with no pause on either side. */
  endsValue?: true;
}

/**
 * A pattern and its meaning. Patterns are case-sensitive: readers say their own words in lower case, which is
 * often all that tells a role from a name. The groups `level`, `index`, `size` and `value` are read.
 */
export type Terms = Record<string, Meaning>;

export interface Dialect {
  terms: Terms;
  /** Coaching that follows an item. */
  hints?: RegExp;
  /** What the reader puts around the text of a live region. */
  liveMarks?: RegExp;
  /** An utterance is one item: a role, the page's words, then the reader's, with commas between all of them. */
  roleOpens?: true;
  /** A field's value, and states, may be spoken before its name. */
  valueLeads?: true;
  /** A description follows the name with no pause, before the role. */
  nameRunsOn?: true;
}

export const NOISE: Meaning = { noise: true };
export const POSITION: Terms = { "\\(?(?<index>\\d+) of (?<size>\\d+)\\)?": {} };

/** Terms for states that a reader calls by their neutral names. */
export function plainStates(...states: State[]): Terms {
  return Object.fromEntries(states.map((state) => [state, { state }]));
}

export const CURRENT = plainStates("current page", "current step", "current location", "current date", "current time");

/** In a text field, "selected" is said of the text. */
export const TEXT_SELECTION = { selected: null } as const;
export const SELECTED_IS_CHECKED = { selected: "checked", "not selected": "not checked" } as const;
