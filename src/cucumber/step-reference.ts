// The actions as people read of them: searched by a word, or whole as docs/steps.md.
import { TOPICS } from "../actions";
import { type Action, PLACEHOLDER, wordingsOf } from "../actions/action";
import { ROLE_WORDS } from "../speech/roles";

export interface StepEntry {
  group: string;
  wordings: string[];
  meaning: string;
  example: string[];
}

/** An action's wordings as a person would write them down. */
function spellWordings(action: Action): string[] {
  const spell = (_: string, name: string): string => {
    const kind = action.inputs?.[name]?.kind;
    return kind === "text" || kind === "file" ? `"<${name}>"` : `<${name}>`;
  };
  return wordingsOf(action).map(({ text }) => text.replace(PLACEHOLDER, spell).replace("(VoiceOver )", ""));
}

/** The steps whose wording or meaning has the word. */
export function findSteps(word = ""): StepEntry[] {
  const has = (text: string): boolean => text.toLowerCase().includes(word.trim().toLowerCase());
  return Object.entries(TOPICS)
    .flatMap(([group, actions]) =>
      Object.values(actions).map((action) => {
        const { meaning, example } = action;
        return { group, wordings: spellWordings(action), meaning, example };
      }),
    )
    .filter(({ wordings, meaning }) => [...wordings, meaning].some(has));
}

/** What the words in angle brackets stand for. */
export const LEGEND = {
  "<target>":
    'is `the "<name>" <role>`, such as `the "Save" button`. Give the whole name, with `{*}` for a part that varies. Where a name is shared, add a number or a scope: `the 2nd "Remove" button`, `the "Remove" button in the "Invoice 2" row`.',
  "<role>":
    `is one of: ${ROLE_WORDS.join(", ")}, or a heading with its level, such as level 2 heading. ` +
    "A field is any control that holds a value, and a control is anything operable.",
  "<language>": "is an English name, such as French, or a tag, such as fr-CA.",
};

function entryAsMarkdown({ group, wordings, meaning, example }: StepEntry, index: number, all: StepEntry[]): string[] {
  const [first, ...others] = wordings.map((wording) => `\`${wording}\``);
  return [
    ...(group === all[index - 1]?.group ? [] : [`## ${group}`]),
    `### ${first}`,
    ...(others.length ? [`Also ${others.join(", ")}.`] : []),
    meaning,
    ["```gherkin", ...example, "```"].join("\n"),
  ];
}

export function stepsAsMarkdown(): string {
  const blocks = [
    "<!-- Written by `npm run docs` from src/actions. -->",
    "# Steps",
    "Every step, with an example that the tests run on the demo site in `features/site`. " +
      "[Writing scenarios](writing-scenarios.md) says how speech is matched, and [Checks](checks.md) what each check allows.",
    [
      ...Object.entries(LEGEND).map(([placeholder, meaning]) => `- \`${placeholder}\` ${meaning}`),
      '- Text may be in straight or curly quotes, and "the cursor" may be written "the VoiceOver cursor".',
    ].join("\n"),
    ...findSteps().flatMap(entryAsMarkdown),
  ];
  return `${blocks.join("\n\n")}\n`;
}
