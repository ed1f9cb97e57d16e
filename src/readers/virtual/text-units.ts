// Characters, words and lines, and how each is said by itself.
import type { TextMove } from "../reader";

export interface Unit {
  start: number;
  text: string;
}

/** NVDA's default for the longest line in browse mode. */
const LINE = /\S(?:[^\n]{0,99}(?=\s|$)|[^\n]{0,99})/gu;
const graphemes = new Intl.Segmenter("en", { granularity: "grapheme" });
const words = new Intl.Segmenter("en", { granularity: "word" });
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

export function unitsOf(text: string, unit: TextMove["unit"]): Unit[] {
  if (unit === "line" || (unit === "word" && !UNSPACED.test(text))) {
    return [...text.matchAll(unit === "line" ? LINE : /\S+/g)].map((match) => ({
      start: match.index,
      text: match[0].trim(),
    }));
  }
  const segments = [...(unit === "word" ? words : graphemes).segment(text)];
  return segments.flatMap(({ index, segment }) =>
    unit === "word" && !segment.trim() ? [] : { start: index, text: segment },
  );
}

/** The unit that holds a place in the text or, between two words, the next. */
export function unitAt(text: string, at: number, unit: "character" | "word"): string {
  const from = text.lastIndexOf("\n", Math.max(0, at - 1)) + 1;
  const line = text.slice(Math.min(from, at)).split("\n", 1)[0] ?? "";
  return unitsOf(line, unit).find((each) => each.start + each.text.length > at - Math.min(from, at))?.text ?? "";
}

export function spell(text: string): string {
  return text.trim() || (/^[^\S\n]$/.test(text) ? "space" : "blank");
}
