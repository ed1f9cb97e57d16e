// What one reader told a listener and another did not. Wording, order, repeats, hints, positions and the landmarks,
// lists and tables that were entered are each reader's own habit.

import { groupBy } from "../../group-by";
import type { State, Subject } from "../../speech/announcement";
import { fitsRole, type Role, type RoleWord } from "../../speech/roles";
import { wordSubject } from "../../speech/wording";
import { toWords } from "../../speech/words";
import { inQuotes, type Remark, type Said } from "./remark";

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
/** Silence says these too. */
const IMPLIED_STATES: State[] = ["not selected", "busy"];
/** A reader's own words, where its dialect leaves them in a name. */
const HABIT =
  /^(?:finished loading|loading(?: please wait| document| page)?|caption|clickable|document|web content|blank)$/;
const POSITION = /\b(?:\d+ of \d+|(?:row|column|level) \d+|\d+ (?:item|row|column)s?)\b/gi;
/** In words. Of a longer text, only the stretch that was not said is quoted. */
const MOST_QUOTED_WHOLE = 8;

/** A kind or a state, and the words of the name that it was said with. Without a name, it may be any item's. */
interface Trait {
  word: string;
  name: string;
}

/** What `other` told that `own` did not. */
export function compareBetweenReaders(own: Said[], other: Said[]): Remark[] {
  const heard = new Heard(own);
  // After a page's title, some readers go on to read its first line.
  const title = other.find(({ cause, neutral }) => cause === "page load" && !HABIT.test(wordsOf(neutral)));
  return other.flatMap((said, index) => {
    if (said.cause === "page load" && said !== title) return [];
    const isPlain = said.cause === "page load" || said.cause === "live region";
    const lacks = isPlain
      ? heard.lacking(said.neutral).map(inQuotes)
      : subjectsOf(said, other[index - 1]).flatMap((subject) => lacking(subject, heard));
    return lacks.map((what) => ({ row: said.row, text: `did not say ${what}` }));
  });
}

function lacking(subject: Subject, heard: Heard): string[] {
  const { role, name, value = "", description = "" } = subject;
  if (!kindOf(subject) && !CONTENT.includes(role)) return [];
  const [ofName = [], ...others] = [name, value, description].map((text) => heard.lacking(text));
  if (wordsOf(name) && wordsOf(ofName.join(" ")) === wordsOf(name)) {
    return [inQuotes(wordSubject({ ...subject, position: undefined, details: undefined }))];
  }
  const about = name && ` for ${inQuotes(name)}`;
  const traits = traitsOf(subject).filter((trait) => !heard.has(trait));
  return [
    ...ofName.map(inQuotes),
    ...[...traits.map(({ word }) => word), ...others.flat()].map((each) => inQuotes(each) + about),
  ];
}

/** Only as much of them as was said. `before` may be the label of a field that has no name of its own in speech. */
function subjectsOf({ cause, subjects, neutral }: Said, before: Said | undefined): Subject[] {
  const label = before?.subjects.at(-1);
  const parts = neutral.split(", ");
  return subjects.map((subject): Subject => {
    const { name, value, states } = subject;
    if (cause !== "change") {
      const isLabelled = !name && label?.role === "text" && fitsRole(subject, { word: "field" });
      return isLabelled ? { ...subject, name: label.name } : subject;
    }
    // Some readers say the whole item again, and others only what changed.
    const changed = states.filter((state) => parts.includes(state));
    const words = value && neutral.includes(value) ? value : changed.length ? "" : neutral;
    return { role: "text", name: words, states: changed };
  });
}

function kindOf(subject: Subject): string | undefined {
  const kind = KINDS.find((word) => fitsRole(subject, { word }));
  return kind === "heading" && subject.level ? `heading level ${subject.level}` : kind;
}

function traitsOf(subject: Subject): Trait[] {
  const words = [kindOf(subject) ?? [], subject.states.filter((state) => !IMPLIED_STATES.includes(state))].flat();
  return words.map((word) => ({ word, name: wordsOf(subject.name) }));
}

/** All that one reader said. */
class Heard {
  private readonly texts: Set<string>;
  private readonly words: Set<string>;
  private readonly traits: Map<string, Set<string>>;

  constructor(speech: Said[]) {
    const subjects = speech.flatMap((said, index) => subjectsOf(said, speech[index - 1]));
    const texts = subjects.flatMap(({ name, value = "", description = "" }) => [name, value, description]);
    const wordings = speech.flatMap(({ text, neutral }) => [text, neutral]);
    this.texts = new Set([...texts, ...wordings].map(wordsOf));
    const told = [...texts, ...wordings.map((text) => text.replace(POSITION, " "))];
    this.words = new Set(told.flatMap((text) => wordsOf(text).split(" ")));
    const traits = groupBy(subjects.flatMap(traitsOf), ({ word }) => word);
    this.traits = new Map([...traits].map(([word, all]) => [word, new Set(all.map(({ name }) => name))]));
  }

  /** One reader may put more into a name than another. */
  has({ word, name }: Trait): boolean {
    const names = this.traits.get(word);
    const overlaps = (other: string): boolean =>
      ` ${name} `.includes(` ${other} `) || ` ${other} `.includes(` ${name} `);
    return !!names && (!name || names.has(name) || names.has("") || [...names].some(overlaps));
  }

  /** The stretches of the text that were not said. Readers break text up in different places, so it goes by words. */
  lacking(text: string): string[] {
    if (this.texts.has(wordsOf(text))) return [];
    const stretches: string[][] = [[]];
    for (const chunk of text.split(/\s+/)) {
      const words = wordsOf(chunk);
      if (words !== "" && words.split(" ").every((word) => this.words.has(word))) stretches.push([]);
      else stretches.at(-1)?.push(chunk);
    }
    const isHabit = (stretch: string): boolean => !wordsOf(stretch) || HABIT.test(wordsOf(stretch));
    const missing = stretches.map((chunks) => chunks.join(" ").replace(/[,.]$/, "")).filter((each) => !isHabit(each));
    const isShort = text.split(/\s+/).length <= MOST_QUOTED_WHOLE;
    return missing.length > 1 || (missing.length && isShort) ? [text.replace(/\.$/, "")] : missing;
  }
}

/** Words, numbers and the signs that change what they mean. Readers differ on other punctuation, and on "03" or "3". */
function wordsOf(text: string): string {
  return toWords(text)
    .flatMap((word) => (!word.isMark && /[\p{L}\p{N}\p{Sc}%]/u.test(word.text) ? word.text : []))
    .map((word) => word.replace(/^0(?=\d$)/, ""))
    .join(" ");
}
