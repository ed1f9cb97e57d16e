// Scores an assertion against verbatim speech. A role or state counts only as a whole part between commas.
import { Phrase } from "../../src/speech/phrase";

type Rule = (speech: Speech, ...captured: string[]) => boolean;

class Speech {
  private readonly parts: string[];

  constructor(readonly utterances: string[]) {
    this.parts = utterances.flatMap((text) => text.toLowerCase().split(", "));
  }

  hasPart(pattern: string): boolean {
    return this.parts.some((part) => new RegExp(`^(?:${pattern})$`).test(part));
  }

  says(text: string): boolean {
    return this.utterances.some((utterance) => new Phrase(text).isIn(utterance));
  }
}

/** ARIA-AT's word, and the parts that must all be heard, where Earshot's word differs. */
const WORDS: Record<string, string[]> = {
  "menu button": ["button", "has menu"],
  "toggle button": ["button", "(not )?pressed"],
  heading: ["heading level \\d"],
  textbox: ["text field"],
  region: ["region landmark"],
  // A radio group is a kind of group.
  group: ["(radio )?group"],
  on: ["checked"],
  off: ["not checked"],
  unchecked: ["not checked"],
  "not valid": ["invalid"],
};

const hasWord: Rule = (speech, word) =>
  (WORDS[word.toLowerCase()] ?? [word.toLowerCase()]).every((part) => speech.hasPart(part));
const says: Rule = (speech, text) => speech.says(text);
const part =
  (pattern: string): Rule =>
  (speech, value) =>
    speech.hasPart(pattern.replace("#", value));

const RULES: [RegExp, Rule][] = [
  [/^(?:Role|State|Change in state|Orientation)\b.*?'(.+)'/, hasWord],
  [/^(.+) boundary is/, (speech, word) => speech.hasPart(`(out of )?(radio )?${word.toLowerCase()}`)],
  [/^Heading level\D+(\d)/, part("heading level #")],
  [/^Position of .*?(\d+)/, part("# of \\d+")],
  [/^Number of (?:items|radio buttons|tabs)\D+(\d+)/, part("\\d+ of #")],
  [/^Number of columns\D+(\d+)/, part("# columns")],
  [/^Number of rows\D+(\d+)/, part("# rows")],
  [/^Column number\D+(\d+)/, part("column #")],
  [/^Row number\D+(\d+)/, part("row #")],
  [/^Minimum value\W+(\d+)'?,? is conveyed/, part("minimum #")],
  [/^Maximum value\W+(\d+)'?,? is conveyed/, part("maximum #")],
  // Silence would prove nothing here.
  [
    /^(?:Minimum|Maximum|Numeric) value\W+([\d.]+).* is not conveyed/,
    (speech, value) => speech.utterances.length > 0 && !speech.hasPart(`(minimum |maximum )?${value}`),
  ],
  [/^Value\W+(\d+)/, part("#")],
  [
    /^(?:The ability to enter or edit text|Support for edit commands)/,
    (speech) => speech.hasPart("(text|number) field|editable"),
  ],
  [
    /^Screen reader cursor is positioned at .*?'(.+)'/,
    (speech, name) => new Phrase(name).isIn(speech.utterances.at(-1) ?? ""),
  ],
  [/^Some or all the answer text, '(\S+ \S+ \S+ \S+ \S+)/, says],
  [/^Dialog description is conveyed as: '(.+)/, says],
  [/^(?:Name|Text|Content|Error message)\b.*?'(.+)'/, says],
];

/** Nothing when no rule covers the statement. */
export function score(statement: string, utterances: string[]): boolean | undefined {
  for (const [pattern, rule] of RULES) {
    const match = pattern.exec(statement);
    if (match) return rule(new Speech(utterances), ...match.slice(1));
  }
  return undefined;
}
