// Writes what is made from src/actions: the step reference, and the parameter types in a form that editors can read.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PARAMETER_TYPES } from "../src/actions/inputs";
import { stepsAsMarkdown } from "../src/cucumber/step-reference";

const definitions = Object.entries(PARAMETER_TYPES).map(
  ([name, { pattern }]) => `defineParameterType({
  name: "${name}",
  regexp:${pattern.length > 107 ? "\n    " : " "}/${pattern}/,
  transformer: PARAMETER_TYPES.${name}.read,
  useForSnippets: false,
});
`,
);

writeFileSync(join(__dirname, "..", "docs", "steps.md"), stepsAsMarkdown());
writeFileSync(
  join(__dirname, "..", "support", "parameter-types.ts"),
  `// Written by \`npm run docs\` from src/actions/inputs.ts. Editors complete steps only from literal patterns.
import { defineParameterType } from "@cucumber/cucumber";
import { PARAMETER_TYPES } from "../src/actions/inputs";

${definitions.join("\n")}`,
);
