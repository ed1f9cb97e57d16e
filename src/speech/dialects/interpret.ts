// Turns what a reader said into an announcement.
import type { Announcement, Cause } from "../announcement";
import { joinParts, wordSubjects } from "../wording";
import { tidy } from "../words";
import type { Dialect } from "./dialect";
import { assignFacts, demoteByPage, demoteByPlace, demoteMisplacedRoles, demoteNames } from "./disambiguate";
import type { PageText } from "./page-text";
import { fill, toSubjects } from "./subjects";
import { type Part, tokenise, tokeniseParts } from "./tokens";

/** What a driver may know beyond the words. Each clue keeps names from being taken for roles. */
export interface Clues {
  /** The same speech in the parts that the reader made it of. */
  parts?: Part[];
  page?: PageText;
  /** Whether names come before roles, for a reader that uses both orders. By default they do, except for the cursor. */
  nameFirst?: boolean;
}

/** Longer speech is a passage of text. The limit keeps the cost of interpreting it small. */
const LONGEST_ITEM = 5_000;

export function withoutHints({ hints }: Dialect, text: string): string {
  return hints ? text.replace(hints, "") : text;
}

function plain(text: string, words: string, cause: Cause): Announcement {
  const name = tidy(words);
  return { text, neutral: name, cause, subjects: name ? [{ role: "text", name, states: [] }] : [] };
}

/** `neutral` is empty, and there are no subjects, when the speech told nothing of any item: "leaving list". */
export function interpret(dialect: Dialect, text: string, cause: Cause, clues: Clues = {}): Announcement {
  if (cause === "page load") return plain(text, text, cause);
  if (cause === "live region")
    return plain(text, dialect.liveMarks ? text.replace(dialect.liveMarks, "") : text, cause);
  const { page, nameFirst = cause !== "cursor" } = clues;
  const isWhole = !clues.parts || clues.parts.length === 1;
  const isText = isWhole && (text.length > LONGEST_ITEM || (cause === "cursor" && page?.has(text)));
  if (isText) return plain(text, text, cause);

  const spoken = withoutHints(dialect, text);
  const parts = clues.parts ?? (dialect.roleOpens && spoken.split(", "));
  const tokens = parts ? tokeniseParts(dialect, parts) : tokenise(dialect, spoken);
  if (dialect.roleOpens) demoteByPlace(tokens);
  else {
    if (!parts && page) demoteByPage(tokens, page);
    if (!parts) demoteMisplacedRoles(tokens);
    demoteNames(tokens, nameFirst);
  }
  const owners = assignFacts(dialect, tokens, cause !== "cursor");
  const subjects = toSubjects(dialect, tokens, owners, nameFirst);
  for (const subject of dialect.nameRunsOn ? subjects : []) {
    const halves = subject.role !== "text" && !subject.description && page?.split(subject.name);
    if (halves) [subject.name, subject.description] = halves;
  }
  const places = tokens.map((token) => token.term?.meaning.place && fill(token.term.meaning.place, token));
  return { text, neutral: joinParts([wordSubjects(subjects), ...places]), cause, subjects };
}
