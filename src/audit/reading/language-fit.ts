// Tells when words are plainly not in the language that is declared for them. In doubt, it says nothing.

/** Languages that the detector mixes up, or knows under one code. The first of each is a code that it has. */
const KIN = [
  ["no", "nb", "nn", "da"],
  ["hr", "sr", "bs", "sl", "cnr"],
  ["ms", "id"],
  ["tl", "fil"],
  ["nl", "af", "fy"],
  ["de", "gsw", "lb"],
  ["zh", "yue", "cmn"],
];
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}]/gu;

/** With at least so many words, the best language must beat the declared one by so much. Scores run from 0 to 1. */
const MARGINS = [
  { words: 25, margin: 0.06 },
  { words: 10, margin: 0.12 },
  { words: 5, margin: 0.2 },
];
/** Words that are marked as foreign but read as the page's own language need less evidence. */
const STRAY_MARGINS = [
  { words: 5, margin: 0.12 },
  { words: 3, margin: 0.2 },
  { words: 2, margin: 0.35 },
];
const LEAST_SCORE = 0.72;

/** Takes primary language codes, and gives the code of the language that the text is plainly in instead. */
export type Misfit = (text: string, declared: string, pageLanguage: string) => string | undefined;

export async function loadMisfit(): Promise<Misfit> {
  const { eld } = await import("eld/extrasmall");
  const known = new Set(Object.values(eld.info().Languages));
  const kinOf = (code: string): string[] => KIN.find((kin) => kin.includes(code)) ?? [code];

  return (text, declared, pageLanguage) => {
    // Addresses, identifiers, numbers and rows of letters are in no language.
    const words = text
      .replace(/(?<!\S)(?:\p{sc=Latin}\s+){3,}\p{sc=Latin}(?!\S)/gu, "")
      .split(/\s+/)
      .filter((word) => /\p{L}/u.test(word) && !/[\d_@/=]|\w[.(]\w|\p{Ll}\p{Lu}/u.test(word));
    const unspaced = (text.match(UNSPACED)?.length ?? 0) / 2;
    if (words.length + unspaced < 2) return undefined;
    const result = eld.detect(unspaced ? text : words.join(" "));
    const { language } = result;
    const scores = result.getScores();
    const best = scores[language] ?? 0;
    const kin = kinOf(declared);
    // Japanese can be written in Chinese characters alone.
    if (best < LEAST_SCORE || kin.includes(language) || (language === "zh" && declared === "ja")) return undefined;

    // A voice for the Latin alphabet cannot say another script at all.
    const isLatin = new Intl.Locale(declared).maximize().script === "Latn";
    if (isLatin && !/\p{sc=Latin}/u.test(text) && (unspaced || /\p{L}{4}/u.test(text))) return language;

    const isStray = kinOf(pageLanguage).includes(language);
    // Names keep their language wherever they stand, so they are no evidence of an unmarked passage.
    const evidence = unspaced + (isStray ? words : words.filter((word) => !/^\P{L}*\p{Lu}\p{Ll}/u.test(word))).length;
    if (!kin.some((code) => known.has(code))) {
      // The detector takes a language that it lacks for the nearest that it has.
      return isStray && evidence >= 4 && result.isReliable() ? language : undefined;
    }
    const size = evidence >= 3 ? words.length + unspaced : evidence;
    const needed = (isStray ? STRAY_MARGINS : MARGINS).find((each) => size >= each.words)?.margin ?? 1;
    return best - Math.max(...kin.map((code) => scores[code] ?? 0)) >= needed ? language : undefined;
  };
}
