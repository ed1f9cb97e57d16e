// The real step that someone most likely meant, written out with their own words and numbers.
import { distance } from "fastest-levenshtein";
import { ROLE_PATTERN, ROLE_WORDS } from "../speech/roles";

export const QUOTED = /("(?:[^"\\]|\\.)*"|[“„«][^“”»]*[”“»]|‘[^‘]*’(?!\p{L})|(?<!\p{L})'[^']*'(?!\p{L}))/u;

/** Words from other tools' steps and from everyday speech, and ours for them. */
const SYNONYMS: [RegExp, string][] = [
  [/^i (?:(?:click|tap)(?: on)?|toggle|(?:un)?(?:check|tick)|expand|follow|press(?= the ""))\b/, "i activate"],
  [/^i (?:enter|fill in|write)(?= "")/, "i type"],
  [/^i (?:select|pick)\b/, "i choose"],
  [/^i upload\b/, "i attach"],
  [/^i (?:visit|open|go to|navigate to)(?= ""$)/, "i am on"],
  [/^i (?:go|move|navigate|jump) to\b/, "i move the cursor to"],
  [/^i (?:should )?(?:hear|see) ""$/, '"" should be announced'],
  [/^i (?:should not|shouldn't|do not|don't) (?:hear|see) ""$/, '"" should not be announced'],
  [/^(the .*) should (?:have|get) (?:the )?focus$/, "focus should be on $1"],
  [/\bshouldn't\b/, "should not"],
  [/\b(?:contains?|says?)\b/, "include"],
  [/\b(?:spoken|read out)\b/, "announced"],
  [/\b(?:text ?box|input|drop-?down|text field)\b/, "field"],
];

/** The text with nothing between its quotes. */
function outline(text: string): string {
  return text.replace(new RegExp(QUOTED, "gu"), '""').toLowerCase().replace(/\s+/g, " ").trim();
}

/** `sources` are Cucumber expressions. `likeness` is from 0 to 1, and takes no synonym into account. */
export function nearestStep(text: string, sources: string[]): { step: string; likeness: number } | undefined {
  const typed = outline(text.slice(0, 2000)).slice(0, 300);
  const meant = SYNONYMS.reduce((each, [theirs, ours]) => each.replace(theirs, ours), typed);
  const likeness = (one: string, other: string): number =>
    1 - distance(one, other) / Math.max(one.length, other.length);
  const quotes = text.split(QUOTED).filter((_, index) => index % 2);
  const [best] = sources
    .map((source) => fillIn(source, meant))
    .map((known) => ({ known, score: likeness(meant, known.toLowerCase()) }))
    .sort((a, b) => b.score - a.score);
  if (!best) return undefined;
  const step = best.known.replaceAll('""', () => quotes.shift() ?? '"…"');
  return { step, likeness: likeness(typed, best.known.toLowerCase()) };
}

/** The expression as a step with empty quotes, and with the roles and numbers of the text. */
function fillIn(source: string, text: string): string {
  const pieces = text.split('""');
  const numbers = text.match(/(?<!\w)\d+(?:\.\d+)?(?![\w.])/g) ?? ([] as string[]);
  let spare = pieces.length - 1 - (source.match(/\{(?:quoted|string|spokenTarget)\}/g)?.length ?? 0);
  let used = 0;
  const target = (): string => {
    const number = /\b\d+(?:st|nd|rd|th) $/.exec(pieces[used] ?? "")?.[0] ?? "";
    const own = `the ${number}"" ${roleIn(pieces[++used] ?? "", /type|choose|attach/.test(source) ? "field" : "button")}`;
    if (spare < 1 || !/\b(?:in|inside|within|of|on)\b/.test(pieces[used] ?? "")) return own;
    spare--;
    return `${own} in ${target()}`;
  };
  const values: Record<string, () => string> = {
    quoted() {
      used++;
      return '""';
    },
    spokenTarget: target,
    spokenRole: () => roleIn(text, "<role>"),
    spokenLanguage: () =>
      /(?<= [in]{1,2} )\S+$/.exec(text)?.[0].replace(/^./, (first) => first.toUpperCase()) ?? "<language>",
    int: () => numbers.shift() ?? "<number>",
  };
  const alike: Record<string, string> = { string: "quoted", float: "int" };
  return source
    .replace(/(\{\w+\} \w+)\((e?s)\)/g, numbers.includes("1") ? "$1" : "$1$2")
    .replace(/\(.*?\)|\/\w+/g, "")
    .replace(
      /\{(\w*)\}/g,
      (_, type: string) => values[alike[type] ?? type]?.() ?? `<${type.replace("spoken", "").toLowerCase()}>`,
    );
}

/** The role that the words name, or that one of them is a slip for. */
function roleIn(words: string, otherwise: string): string {
  const named = new RegExp(String.raw`\b(?:${ROLE_PATTERN})\b`).exec(words)?.[0];
  const isSlipFor = (role: string): boolean => words.split(" ").some((word) => distance(word, role) <= role.length / 3);
  return named ?? ROLE_WORDS.find((role) => role.length > 3 && isSlipFor(role)) ?? otherwise;
}
