import { findSteps, LEGEND } from "../cucumber/step-reference";
import { EXIT, print, printJson, warn } from "./output";

export function run(words: string[], flags: { json?: boolean }): number {
  const word = words.join(" ");
  const steps = findSteps(word);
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
  let shown = steps.flatMap(({ wordings }) => wordings).join();
  for (const [placeholder, meaning] of Object.entries(LEGEND)) {
    if (!shown.includes(placeholder)) continue;
    print(`A ${placeholder} ${meaning.replaceAll("`", "")}`);
    shown += meaning;
  }
  return EXIT.ok;
}
