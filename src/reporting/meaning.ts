// What speech tells a listener, apart from the words that a reader chose for it.
import type { Announcement, State, Subject } from "../speech/announcement";
import { fitsRole, type Role, type RoleWord } from "../speech/roles";
import { toWords } from "../speech/words";

/** The kinds of thing that every reader names, narrowest first. */
const KINDS: RoleWord[] = [
  ...(["heading", "link", "button", "checkbox", "radio button", "switch", "combo box", "slider"] as const),
  ...(["field", "option", "tab", "menu item", "image", "dialog"] as const),
];
/** Their words count, whatever a reader calls the thing itself. */
const CONTENT: Role[] = [
  ...(["text", "document", "cell", "column header", "row header", "list item"] as const),
  ...(["group", "radio group", "alert", "status", "tooltip", "progress bar", "meter", "tree item", "math"] as const),
];
/** Readers differ on whether they say these at all. */
const OPTIONAL_STATES: State[] = ["selected", "not selected", "busy"];

/** Everything that was said, in order. Two runs on one reader should agree on all of it. */
export function fullMeaning(speech: Announcement[]): string[] {
  return speech.map(({ neutral, politeness, passages = [] }) => {
    const languages = new Set(passages.map(({ language }) => language.toLowerCase()));
    return [wordsOf(neutral).join(" "), politeness, ...languages].join("|");
  });
}

/**
 * The names, kinds, levels and states that were said. It leaves out order, repeats, hints, positions and the
 * landmarks, lists and tables that were entered, which are each reader's own habit.
 */
export function sharedMeaning(speech: Announcement[]): string[] {
  const facts = speech.flatMap(({ cause, subjects, neutral }) => {
    if (cause === "page load" || cause === "live region") return wordsOf(neutral);
    if (cause !== "change") return subjects.flatMap(factsOf);
    // Some readers say the whole item again, and others only what changed.
    const parts = neutral.split(", ");
    const states = subjects.flatMap((subject) => subject.states).filter((state) => parts.includes(state));
    const values = subjects.flatMap(({ value }) => (value && neutral.includes(value) ? wordsOf(value) : []));
    return states.length || values.length ? [...states, ...values] : wordsOf(neutral);
  });
  return [...new Set(facts)];
}

function factsOf(subject: Subject): string[] {
  const { role, name, value = "", description = "", level, states } = subject;
  const kind = KINDS.find((word) => fitsRole(subject, { word }));
  if (!kind && !CONTENT.includes(role)) return [];
  const facts = [
    kind === "heading" ? `heading level ${level}` : kind,
    ...states.filter((state) => !OPTIONAL_STATES.includes(state)),
  ];
  return [
    ...wordsOf(`${name} ${value} ${description}`),
    ...facts.flatMap((fact) => (fact ? `${fact}${name && ` (${wordsOf(name).join(" ")})`}` : [])),
  ];
}

function wordsOf(text: string): string[] {
  return toWords(text).flatMap((word) => (/[\p{L}\p{N}]/u.test(word.text) ? word.text : []));
}
