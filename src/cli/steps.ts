import { findSteps, spellPattern } from "../cucumber/step-reference";
import { ROLE_WORDS } from "../speech/roles";
import { EXIT, print, printJson, warn } from "./output";

export function run(words: string[], flags: { json?: boolean }): number {
  const word = words.join(" ");
  const steps = findSteps(word).flatMap(({ title, entries }) =>
    entries.map(({ patterns, meaning, example }) => ({
      group: title,
      wordings: patterns.map(spellPattern),
      meaning,
      example,
    })),
  );
  if (flags.json) printJson({ steps });
  if (!steps.length) {
    warn(`No step has "${word}" in its wording or meaning. Run "npx earshot steps" for all of them.`);
    return EXIT.faults;
  }
  if (flags.json) return EXIT.ok;
  for (const [index, { group, wordings, meaning, example }] of steps.entries()) {
    if (group !== steps[index - 1]?.group) print([`${group}:`, ""]);
    print([...wordings, `  ${meaning.replaceAll("`", "")}`, "  Example:", ...example.map((line) => `    ${line}`), ""]);
  }
  const hasRole = steps.some(({ wordings }) => wordings.join().includes("<role>"));
  if (hasRole) print(`A <role> is one of: ${ROLE_WORDS.join(", ")}, or a heading with its level.`);
  return EXIT.ok;
}
