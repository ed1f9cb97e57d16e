// Splits speech into the words that matching compares.
import { type Bond, bondNumbers, separateDates } from "./numbers";

export interface Word {
  text: string;
  /** A comma or full stop stood before it. */
  afterPause: boolean;
  /** It goes on with the number that the word before is part of. */
  bond?: Bond;
  /** A footnote or trade mark sign, which expected text may leave out. */
  isMark?: true;
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}\u30fc`;
const RAISED = "⁰¹²³⁴-⁹";
const LETTER = String.raw`(?:\p{Nd}|(?![${UNSPACED}${RAISED}])[\p{L}\p{N}\p{M}])`;
// These stay inside a word, so that "12.50", "1,250", "10:30", "can't", "non-refundable" and "-5" are each one.
const JOINER = String.raw`(?:['_-]|(?<=\p{Nd})[.,:\u066b\u066c](?=\p{Nd}))`;
const AT_START = String.raw`(?<!${LETTER}|\.)`;
const SIGN = String.raw`(?:${AT_START}(?:-\.?|\.)(?=\p{Nd}))?`;
/** As in "-$5" and "-CHF 5". */
const SIGNED_CURRENCY = String.raw`${AT_START}-(?:[a-z]{0,3}\p{Sc}(?=\s?\.?\p{Nd})|[a-z]{3}(?=\s\p{Nd}))`;
const MARK = String.raw`[${RAISED}]+|[™℠®©]|(?<=\S)[*†‡]`;
const TOKEN = new RegExp(`(${MARK})|${SIGNED_CURRENCY}|${SIGN}${LETTER}+(?:${JOINER}${LETTER}+)*|\\S`, "gu");
/** NFKC would turn "Acme™" into "AcmeTM" and "20¹" into "201", and hide which spaces group digits. */
const TO_NORMALISE = new RegExp(String.raw`[^\s${RAISED}™℠]+`, "gu");
/** ASCII without quotation marks, which needs no folding but of its case. */
const PLAIN = /^[ !#-_a-~]*$/;
const PAUSES = new Set([",", ".", "、", "。", "،"]);

/** Without case, and without the characters that are never drawn. */
export function foldLetters(text: string): string {
  return text
    .toLowerCase()
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/ß/g, "ss")
    .replace(/ς/g, "σ")
    .replace(/i\u0307/g, "i");
}

function fold(text: string): string {
  if (PLAIN.test(text)) return text.toLowerCase();
  const normal = text
    .replace(/[‘’‚‛ʼ`´]/g, "'")
    .replace(/(?<=\p{Nd})(?=[¼-¾⅐-⅞])/gu, "\u00a0")
    .replace(TO_NORMALISE, (part) => part.normalize("NFKC"));
  return foldLetters(normal)
    .replace(/[“”„‟«»‹›"]/g, "'")
    .replace(/(?<!\p{Nd}\s?)−\s(?=[\p{Nd}\p{Sc}])/gu, "-")
    .replace(/[‐‑‒−]|(?<=\p{Nd}|^|[\s(:])–(?=\p{Sc}?\p{Nd})/gu, "-")
    .replace(/[–—]/g, " - ");
}

export function toWords(text: string): Word[] {
  const folded = separateDates(fold(text));
  const bonds = bondNumbers(folded);
  const words: Word[] = [];
  let afterPause = false;
  for (const { 0: token, 1: mark, index } of folded.matchAll(TOKEN)) {
    const word: Word = { text: token === "⁄" ? "/" : token, afterPause };
    afterPause = PAUSES.has(token);
    if (afterPause) continue;
    if (bonds?.has(index)) word.bond = bonds.get(index);
    if (mark) word.isMark = true;
    words.push(word);
  }
  return words;
}

/** Runs of white space as one space, and none at the ends. */
export function tidy(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
