// The step guide as people read it: searched by a word, or whole as docs/steps.md.
import { ROLE_WORDS } from "../speech/roles";
import { STEP_GUIDE, type StepGroup } from "./step-guide";
import type { StepEntry } from "./step-guide/entry";

const PLACEHOLDERS: Record<string, string> = {
  "{quoted}": '"<text>"',
  "{spokenRole}": "<role>",
  "{spokenLanguage}": "<Language>",
  "{int}": "<number>",
  "{float}": "<number>",
  "(VoiceOver )": "",
};

/** A Cucumber expression as a person would write it down. */
export function spellPattern(pattern: string): string {
  return pattern.replace(/\{\w+\}|\(VoiceOver \)/g, (found) => PLACEHOLDERS[found] ?? found);
}

/** The groups, with only the steps whose wording or meaning has the word. */
export function findSteps(word = ""): StepGroup[] {
  const has = ({ patterns, meaning }: StepEntry): boolean =>
    [...patterns.map(spellPattern), meaning].some((text) => text.toLowerCase().includes(word.trim().toLowerCase()));
  const groups = STEP_GUIDE.map(({ title, entries }) => ({ title, entries: entries.filter(has) }));
  return groups.filter(({ entries }) => entries.length);
}

function entryAsMarkdown({ patterns, meaning, example }: StepEntry): string[] {
  const [first, ...others] = patterns.map((pattern) => `\`${spellPattern(pattern)}\``);
  const also = others.length ? [`Also ${others.join(", ")}.`] : [];
  return [`### ${first}`, ...also, meaning, ["```gherkin", ...example, "```"].join("\n")];
}

export function stepsAsMarkdown(): string {
  const blocks = [
    "<!-- Written by `npm run docs` from src/cucumber/step-guide. -->",
    "# Steps",
    "Every step, with an example that the tests run on the demo site in `features/site`. " +
      "[Writing scenarios](writing-scenarios.md) says how speech is matched, and [Checks](checks.md) what each check allows.",
    [
      `- \`<role>\` is one of: ${ROLE_WORDS.join(", ")}, or a heading with its level, such as level 2 heading. ` +
        "A field is any control that holds a value, and a control is anything operable.",
      "- `<Language>` is an English name, such as French, or a tag, such as fr-CA.",
      '- Text may be in straight or curly quotes, and "the cursor" may be written "the VoiceOver cursor".',
    ].join("\n"),
    ...STEP_GUIDE.flatMap(({ title, entries }) => [`## ${title}`, ...entries.flatMap(entryAsMarkdown)]),
  ];
  return `${blocks.join("\n\n")}\n`;
}
