// Writes docs/steps.md from the step guide.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { stepsAsMarkdown } from "../src/cucumber/step-reference";

writeFileSync(join(__dirname, "..", "docs", "steps.md"), stepsAsMarkdown());
