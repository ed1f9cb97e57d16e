import { tidy } from "../words";

/** A reader splits long text into lines, so this many words need only be somewhere in it. */
const LINE_WORDS = 4;

const key = (text: string): string => tidy(text).replace(/[.,;]+$/, "");

/**
 * The texts and labels of a page. Speech alone cannot tell the words "Save button" from a button called "Save".
 * This can only take a role or a state away, never add one.
 */
export class PageText {
  private readonly texts: Set<string>;
  private readonly whole: string;

  constructor(texts: Iterable<string>) {
    this.texts = new Set([...texts].map(key));
    this.whole = [...this.texts].join("\n");
  }

  /** Two texts that were run together, where the whole is not itself a text. */
  split(spoken: string): [string, string] | undefined {
    if (this.texts.has(key(spoken))) return undefined;
    for (const { index } of spoken.matchAll(/ /g)) {
      const halves: [string, string] = [key(spoken.slice(0, index)), spoken.slice(index + 1)];
      if (halves.every((half) => this.texts.has(key(half)))) return halves;
    }
    return undefined;
  }

  mentions(words: string): boolean {
    return this.whole.includes(words);
  }

  has(spoken: string): boolean {
    const text = key(spoken);
    return this.texts.has(text) || (text.split(" ").length >= LINE_WORDS && this.whole.includes(text));
  }
}
