import { CouldNotTest } from "../errors";
import type { Announcement } from "./announcement";
import { toWords, type Word } from "./words";

const STATE_WORDS = new Set([
  "checked",
  "pressed",
  "selected",
  "expanded",
  "required",
  "disabled",
  "invalid",
  "sorted",
]);
const NEGATIONS = new Set(["not", "half", "partially"]);

/** Expected text, matched by whole words as docs/writing-scenarios.md describes. */
export class Phrase {
  private readonly words: string[];

  constructor(readonly text: string) {
    this.words = toWords(text).map((word) => word.text);
    if (!this.words.length) {
      throw new CouldNotTest(`"${text}" has no words to listen for. Put the expected speech between the quotes.`);
    }
  }

  static list(texts: string[]): Phrase[] {
    if (!texts.length) throw new CouldNotTest("The list of expected speech is empty. Give at least one row.");
    return texts.map((text) => new Phrase(text));
  }

  isIn(text: string): boolean {
    return this.endAfter(toWords(text), 0) !== undefined;
  }

  equals(text: string): boolean {
    const words = toWords(text);
    return words.length === this.words.length && this.endAfter(words, 0) !== undefined;
  }

  isHeardIn({ text, neutral }: Announcement): boolean {
    return this.isIn(text) || (neutral !== text && this.isIn(neutral));
  }

  timesHeardIn({ text, neutral }: Announcement): number {
    return Math.max(this.count(text), this.count(neutral));
  }

  /** The index after the first match that starts at `from` or later. */
  endAfter(spoken: Word[], from: number): number | undefined {
    for (let start = from; start + this.words.length <= spoken.length; start++) {
      const matches = this.words.every((word, offset) => spoken[start + offset]?.text === word);
      if (matches && !isNegatedState(spoken, start)) return start + this.words.length;
    }
    return undefined;
  }

  private count(text: string): number {
    const spoken = toWords(text);
    let times = 0;
    for (let end = this.endAfter(spoken, 0); end !== undefined; end = this.endAfter(spoken, end)) times++;
    return times;
  }
}

function isNegatedState(spoken: Word[], index: number): boolean {
  const word = spoken[index];
  return !!word && STATE_WORDS.has(word.text) && !word.afterPause && NEGATIONS.has(spoken[index - 1]?.text ?? "");
}

/** How many of the phrases, from the first, were heard one after another. Several may share an announcement. */
export function countHeardInOrder(phrases: Phrase[], speech: Announcement[]): number {
  let heard = 0;
  for (const { text, neutral } of speech) {
    if (heard === phrases.length) break;
    heard = Math.max(...[...new Set([text, neutral])].map((form) => advance(phrases, heard, toWords(form))));
  }
  return heard;
}

function advance(phrases: Phrase[], heard: number, spoken: Word[]): number {
  let next = heard;
  for (let end = phrases[next]?.endAfter(spoken, 0); end !== undefined; end = phrases[next]?.endAfter(spoken, end)) {
    next++;
  }
  return next;
}
