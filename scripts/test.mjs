// Runs every test file, or those whose paths contain one of the arguments. The example suite runs first.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";

const filters = process.argv.slice(2);
const files = readdirSync("test", { recursive: true })
  .map((file) => join("test", file))
  .filter((file) => file.endsWith(".test.ts") && (!filters.length || filters.some((filter) => file.includes(filter))));
if (!files.length) {
  console.error(`No test file has ${filters.join(" or ")} in its path.`);
  process.exit(1);
}

const node = (...args) => spawnSync(process.execPath, args, { stdio: "inherit" }).status;
const statuses = [
  filters.length ? 0 : node("node_modules/@cucumber/cucumber/bin/cucumber.js"),
  node("--require=./scripts/register.js", "--test", "--test-reporter=spec", "--test-concurrency=2", ...files),
];
process.exit(statuses.every((status) => status === 0) ? 0 : 1);
