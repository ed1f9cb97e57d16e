import { allRules, rulesNamed } from "../audit/rules/catalogue";
import { print, printJson } from "./output";

export function run(words: string[], { json }: { json?: boolean }): void {
  const rules = words.length ? [...new Set(words.flatMap(rulesNamed))] : allRules();
  if (json) printJson({ rules: rules.map(({ fault: _, ...rule }) => rule) });
  else {
    print(
      rules.map(
        ({ id, title, criteria, level, kind, part, source, remedy }) =>
          `${id}: ${title}. WCAG ${criteria.join(", ")}, level ${level}. ${kind === "advice" ? "Advice" : "A finding"} of the ${part} rules${source === "axe-core" ? ", by axe-core" : ""}. ${remedy}`,
      ),
    );
  }
}
