// Finds the numbers that take several words, so that a match cannot begin or end inside one.

/** `loose` is in doubt: "1 250" with an ordinary space may be one number or two. */
export type Bond = "firm" | "loose";

const N = String.raw`\p{Nd}`;
const STARTS = String.raw`(?<![\p{sc=Latin}${N}]|${N}[.,:/])`;
const NO_BREAK = String.raw`[\u00a0\u2007\u2009\u202f]`;
const HAN_DIGITS = "〇零一二三四五六七八九";
const HAN_POWERS = "十百千万萬億亿兆";

/** Each matches one whole number. Where two overlap, the later one decides. */
const NUMBERS: [Bond, RegExp][] = (
  [
    ["loose", String.raw`${STARTS}(?!0)${N}{1,3}(?:\s${N}{3})+(?!${N})`],
    ["firm", `${STARTS}${N}{1,3}(?:${NO_BREAK}${N}{3})+(?!${N})`],
    // Not a date, as "3/15/90" and "12/2027" are.
    ["loose", String.raw`${STARTS}(?:${N}+\s(?=${N}{1,2}/))?${N}{1,3}/${N}{1,3}(?!/?${N})`],
    ["firm", String.raw`${STARTS}(?:${N}+\s)?${N}+⁄${N}+`],
    ["loose", String.raw`(?<![\p{L}${N}+])\+\p{Sc}?${N}`],
    ["firm", String.raw`(?<![\p{sc=Latin}${N}.])-(?:[a-z]{0,3}\p{Sc}\s?|[a-z]{3}\s)\.?${N}`],
    ["firm", `(?:(?<!${N})${N}+(?=[${HAN_POWERS}]))?(?:[${HAN_DIGITS}]|[${HAN_POWERS}]${N}*)+`],
  ] as const
).map(([bond, source]) => [bond, new RegExp(source, "gu")]);

/** Text without one of these is not searched, so a new pattern above needs its sign here. */
const IN_EVERY_NUMBER = new RegExp(String.raw`${N}[\s/⁄]${N}|[-+]\S|[${HAN_DIGITS}${HAN_POWERS}]`, "u");

const ISO_DATE = /(?<![\p{Nd}-])(\d{4})-(0[1-9]|1[0-2]|w\d\d)(?:-([0-3]\d)(?:t(?=\d)|(?!\d))|(?!\d))(?![\p{L}-])/gu;
const DAY_FIRST_DATE = /(?<![\p{Nd}.-])([0-3]?\d)([.-])([0-3]?\d)\2(\d{4})(?![.-]?\d)/gu;

/** The positions in folded text at which a word would go on with a number. */
export function bondNumbers(text: string): Map<number, Bond> | undefined {
  if (!IN_EVERY_NUMBER.test(text)) return undefined;
  const bonds = new Map<number, Bond>();
  for (const [bond, pattern] of NUMBERS) {
    for (const { 0: number, index } of text.matchAll(pattern)) {
      for (let at = index + 1; at < index + number.length; at++) bonds.set(at, bond);
    }
  }
  return bonds;
}

/** A date is three numbers, and each can be expected by itself. */
export function separateDates(text: string): string {
  if (!/\d[.-][\dw]/.test(text)) return text;
  return text
    .replace(ISO_DATE, (_, ...parts) => `${parts.slice(0, 3).filter(Boolean).join(" - ")} `)
    .replace(DAY_FIRST_DATE, "$1 $2 $3 $2 $4");
}
