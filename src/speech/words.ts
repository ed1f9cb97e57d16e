// Splits speech into the words that matching compares.

export interface Word {
  text: string;
  /** A comma or full stop stood before it. */
  afterPause: boolean;
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}\u30fc`;
const LETTER = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])`;
// These stay inside a word, so that "12.50", "1,250", "10:30", "can't", "non-refundable" and "-5" are each one.
const JOINER = String.raw`(?:['_-]|(?<=\d)[.,:](?=\d))`;
const SIGN = String.raw`(?:(?<![\p{L}\p{N}.])(?:-\.?|\.)(?=\d))?`;
const TOKEN = new RegExp(`${SIGN}${LETTER}+(?:${JOINER}${LETTER}+)*|\\S`, "gu");
/** ASCII without quotation marks, which needs no folding but of its case. */
const PLAIN = /^[ !#-_a-~]*$/;
const PAUSES = new Set([",", ".", "、", "。", "،"]);

function fold(text: string): string {
  if (PLAIN.test(text)) return text.toLowerCase();
  return text
    .replace(/[‘’‚‛ʼ`´]/g, "'")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/ß/g, "ss")
    .replace(/ς/g, "σ")
    .replace(/i\u0307/g, "i")
    .replace(/[“”„‟«»‹›"]/g, "'")
    .replace(/[‐‑‒−]/g, "-")
    .replace(/(?<=\d)–(?=\d)/g, "-")
    .replace(/[–—]/g, " - ");
}

export function toWords(text: string): Word[] {
  const words: Word[] = [];
  let afterPause = false;
  for (const token of fold(text).match(TOKEN) ?? []) {
    if (!PAUSES.has(token)) words.push({ text: token, afterPause });
    afterPause = PAUSES.has(token);
  }
  return words;
}

/** Runs of white space as one space, and none at the ends. */
export function tidy(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
