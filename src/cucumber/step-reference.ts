// The actions as people read of them: searched by a word, or whole as docs/steps.md.
import { TOPICS } from "../actions";
import { type Action, PLACEHOLDER, wordingsOf } from "../actions/action";
import { ROLE_WORDS } from "../speech/roles";
import { readStep } from "./declared-steps";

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

/** The first step of the example that shows how the action's inputs are written, with what stands under it. */
function sampleOf(action: Action): string | undefined {
  const steps = action.example.join("\n").split(/\n(?! )/);
  const sample = steps.find((step) => {
    const [line = "", under] = step.split("\n");
    const call = readStep(line.replace(/^\w+ /, ""));
    const isWritten = (name: string): boolean => action.inputs?.[name]?.kind !== "fixed";
    return call?.action === action && (under !== undefined || Object.keys(call.given).some(isWritten));
  });
  return sample && ["```gherkin", sample, "```"].join("\n");
}

function actionAsMarkdown(action: Action): string {
  const wordings = spellWordings(action);
  const plain = wordings.filter((wording) => !wording.endsWith(", except:"));
  const [first, ...others] = plain.map((wording) => `\`${wording}\``);
  const blocks = [
    `### ${first}`,
    others.length > 0 && `Also ${others.join(", ")}.`,
    action.meaning,
    plain.length < wordings.length &&
      "Each may end with `, except:` and [a table](audits.md#a-part-of-a-page-and-exceptions).",
    sampleOf(action),
  ];
  return blocks.filter(Boolean).join("\n\n");
}

export function stepsAsMarkdown(): string {
  const blocks = [
    "<!-- Written by `npm run docs` from src/actions. -->",
    "# Steps",
    "Start each step with Given, When, Then or And. `npx earshot steps <word>` finds a step, and shows it in a whole " +
      "scenario. [Writing scenarios](writing-scenarios.md) says how names and speech are matched.",
    [
      ...Object.entries(LEGEND).map(([placeholder, meaning]) => `- \`${placeholder}\` ${meaning}`),
      '- Text may be in straight or curly quotes, and "the cursor" may be written "the VoiceOver cursor".',
    ].join("\n"),
    ...Object.entries(TOPICS).flatMap(([topic, actions]) => [
      `## ${topic}`,
      ...Object.values(actions).map(actionAsMarkdown),
    ]),
  ];
  return `${blocks.join("\n\n")}\n`;
}
