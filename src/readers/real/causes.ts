// No reader says why it spoke. Where that cannot be seen, it is told from what the application did meanwhile.
import type { Cause } from "../../speech/announcement";
import { toWords } from "../../speech/words";

export interface Signs {
  isNewPage: boolean;
  hasFocusMoved: boolean;
  liveTexts: string[];
}

const wordsOf = (text: string): string =>
  ` ${toWords(text)
    .map((word) => word.text)
    .join(" ")} `;

export function isLive(words: string, liveTexts: string[]): boolean {
  const sought = wordsOf(words);
  return !!sought.trim() && liveTexts.map(wordsOf).join("").includes(sought);
}

export function guessCause(words: string, { isNewPage, hasFocusMoved, liveTexts }: Signs): Cause {
  if (isLive(words, liveTexts)) return "live region";
  if (hasFocusMoved) return "focus";
  return isNewPage ? "page load" : "change";
}
