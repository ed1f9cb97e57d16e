import { CouldNotTest } from "../errors";
import type { Announcement, State } from "./announcement";
import { fitsRole } from "./roles";
import { isSameSign } from "./signs";
import { toWords, type Word } from "./words";

/** Expected text that is one of these is matched against states. */
const STATES = new Set<string>([
  ...(["checked", "not checked", "mixed", "pressed", "not pressed", "selected", "not selected"] as const),
  ...(["expanded", "collapsed", "disabled", "required", "invalid", "read only", "busy"] as const),
  ...(["current", "current page", "current step", "current location", "current date", "current time"] as const),
  ...(["current item", "sorted", "sorted ascending", "sorted descending"] as const),
] satisfies (State | "current")[]);
const NEGATIONS = new Set(["not", "half", "partially"]);

/** Doubt counts against the page: what may have been said satisfies no expectation, and fails a check for absence. */
type Certainty = "surely" | "perhaps";

/** Expected text, matched by whole words as docs/writing-scenarios.md describes. */
export class Phrase {
  private readonly words: string[];
  private readonly isState: boolean;

  constructor(readonly text: string) {
    this.words = toWords(text).map((word) => word.text);
    this.isState = STATES.has(this.words.join(" "));
    if (!this.words.length && !isSameSign(text, text)) {
      throw new CouldNotTest(`"${text}" has no words to listen for. Put the expected speech between the quotes.`);
    }
  }

  static list(texts: string[]): Phrase[] {
    if (!texts.length) throw new CouldNotTest("The list of expected speech is empty. Give at least one row.");
    return texts.map((text) => new Phrase(text));
  }

  /** Looks at words alone, so it takes a state for a word like any other. */
  isIn(text: string): boolean {
    return this.count(text, "surely") > 0;
  }

  /** `isIn` for a check for absence. */
  mayBeIn(text: string): boolean {
    return this.count(text, "perhaps") > 0 || (!this.words.length && text.includes(this.text.trim()));
  }

  equals(text: string): boolean {
    const spoken = toWords(text);
    const end = this.endOfMatchAt(spoken, 0, "surely");
    return isSameSign(this.text, text) || (end !== undefined && spoken.slice(end).every(({ isMark }) => isMark));
  }

  isHeardIn(announcement: Announcement): boolean {
    const { text, neutral } = announcement;
    const isSaid = this.isIn(text) || (neutral !== text && this.isIn(neutral));
    return isSaid && (!this.isState || this.timesStatedIn(announcement) > 0);
  }

  /** `isHeardIn` for a check for absence. A state's word counts in a message or a hint, but not in a control's name. */
  mayBeHeardIn(announcement: Announcement): boolean {
    const { text, neutral, subjects, cause } = announcement;
    if (!this.isState || cause === "live region") return this.mayBeIn(text) || this.mayBeIn(neutral);
    const names = subjects.flatMap((subject) => (fitsRole(subject, { word: "control" }) ? subject.name : []));
    const besideNames = (said: string): string => names.reduce((rest, name) => rest.replace(name, name && ", "), said);
    return this.isHeardIn(announcement) || [text, neutral].some((said) => this.mayBeIn(besideNames(said)));
  }

  timesHeardIn(announcement: Announcement): number {
    const times = Math.max(this.count(announcement.text, "perhaps"), this.count(announcement.neutral, "perhaps"));
    return this.isState ? Math.min(times, this.timesStatedIn(announcement)) : times;
  }

  /** Why the text was not heard, when its words are in the speech. */
  explainNearMiss(speech: Announcement[]): string | undefined {
    if (speech.some((announcement) => this.isHeardIn(announcement))) return undefined;
    if (this.isState && speech.some(({ text }) => this.isIn(text))) {
      return `"${this.text}" is a state, and was heard only as a word in other text. To expect that text, give more of it.`;
    }
    const unbonded = (text: string): Word[] => toWords(text).map((word) => ({ ...word, bond: undefined }));
    if (!speech.some(({ text }) => this.findEnd(unbonded(text), 0, "surely") !== undefined)) return undefined;
    return `"${this.text}" begins or ends inside what was heard as one number. Give the whole number.`;
  }

  /** The index after the first match in one wording of an announcement that starts at word `from` or later. */
  endAfter(announcement: Announcement, wording: string, spoken: Word[], from: number): number | undefined {
    if (isSameSign(this.text, wording)) return from ? undefined : Number.POSITIVE_INFINITY;
    if (!this.isState) return this.findEnd(spoken, from, "surely");
    if (!this.timesStatedIn(announcement)) return undefined;
    // The same word in the name would come first.
    const stated = spoken.findIndex((word, at) => at >= from && word.afterPause && word.text === this.words[0]);
    return this.findEnd(spoken, Math.max(from, stated), "surely");
  }

  private findEnd(spoken: Word[], from: number, certainty: Certainty): number | undefined {
    for (let start = from; start + this.words.length <= spoken.length; start++) {
      const end = this.endOfMatchAt(spoken, start, certainty);
      if (end !== undefined) return end;
    }
    return undefined;
  }

  private endOfMatchAt(spoken: Word[], start: number, certainty: Certainty): number | undefined {
    let at = start;
    for (const word of this.words) {
      while (at > start && spoken[at]?.isMark && spoken[at]?.text !== word) at++;
      if (spoken[at++]?.text !== word) return undefined;
    }
    const cutsNumber = [spoken[start], spoken[at]].some(
      (word) => word?.bond === "firm" || (word?.bond && certainty === "surely"),
    );
    return at === start || cutsNumber || isNegatedState(spoken, start) ? undefined : at;
  }

  private count(text: string, certainty: Certainty): number {
    if (isSameSign(this.text, text)) return 1;
    const spoken = toWords(text);
    let times = 0;
    for (let end = this.findEnd(spoken, 0, certainty); end; end = this.findEnd(spoken, end, certainty)) times++;
    return times;
  }

  /** A state may also stand by itself after the subjects' own texts: a cell's does, and one that a message gives. */
  private timesStatedIn({ subjects, neutral, cause }: Announcement): number {
    const isIt = (text: string): boolean => this.isIn(text) && STATES.has(wordsOf(text));
    const stated = subjects.filter(({ states }) => states.some(isIt)).length;
    if (stated) return stated;
    const own = cause === "live region" ? [] : subjects.flatMap((each) => [each.name, each.value, each.description]);
    const ends = own.map((text) => (text && neutral.includes(text) ? neutral.lastIndexOf(text) + text.length : 0));
    return neutral
      .slice(Math.max(0, ...ends))
      .split(/[,.]/)
      .filter(isIt).length;
  }
}

function wordsOf(text: string): string {
  return toWords(text)
    .map((word) => word.text)
    .join(" ");
}

function isNegatedState(spoken: Word[], index: number): boolean {
  const word = spoken[index];
  return !!word && STATES.has(word.text) && !word.afterPause && NEGATIONS.has(spoken[index - 1]?.text ?? "");
}

/** How many of the phrases, from the first, were heard one after another. Several may share an announcement. */
export function countHeardInOrder(phrases: Phrase[], speech: Announcement[]): number {
  let heard = 0;
  for (const announcement of speech) {
    if (heard === phrases.length) break;
    const wordings = [...new Set([announcement.text, announcement.neutral])];
    heard = Math.max(...wordings.map((wording) => advance(phrases, heard, announcement, wording)));
  }
  return heard;
}

function advance(phrases: Phrase[], heard: number, announcement: Announcement, wording: string): number {
  const spoken = toWords(wording);
  let [next, end]: [number, number | undefined] = [heard, 0];
  for (; end !== undefined; next++) end = phrases[next]?.endAfter(announcement, wording, spoken, end);
  return next - 1;
}
