import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { expect } from "chai";
import { ACTIONS } from "../../src/actions";
import { wordingsOf } from "../../src/actions/action";
import { PARAMETER_TYPES } from "../../src/actions/inputs";
import { findSteps, stepsAsMarkdown } from "../../src/cucumber/step-reference";
import { LIMITS } from "../../src/limits";
import { DEFINITIONS } from "../../src/settings/settings";
import { ROOT, runCucumber, scratch } from "../support/cucumber";

const doc = (name) => readFileSync(join(ROOT, "docs", name), "utf8").replaceAll("\r\n", "\n");
const entries = ACTIONS.map((action) => ({
  example: action.isOffSite ? undefined : action.example,
  patterns: wordingsOf(action).map(({ expression }) => expression),
}));

test("docs/steps.md is up to date", () => {
  expect(doc("steps.md"), 'Run "npm run docs"').to.equal(stepsAsMarkdown());
});

test("support/parameter-types.ts is up to date", () => {
  const source = readFileSync(join(ROOT, "support", "parameter-types.ts"), "utf8");
  for (const { pattern } of Object.values(PARAMETER_TYPES))
    expect(source, 'Run "npm run docs"').to.include(`/${pattern}/`);
});

test("docs/settings.md has every setting and every limit", () => {
  const variables = Object.values(DEFINITIONS).flatMap(({ variable }) => variable ?? []);
  const names = [...Object.keys(DEFINITIONS), ...variables, ...Object.keys(LIMITS)];
  expect(names.filter((name) => !doc("settings.md").includes(`\`${name}\``))).to.eql([]);
});

test("a word finds the steps that speak of it", () => {
  expect(findSteps("TRAP").flatMap(({ wordings }) => wordings)).to.include("there should be no keyboard trap");
  expect(findSteps("zebra")).to.eql([]);
});

test("the guide has every defined step, and each example uses its steps and passes", async () => {
  const messages = join(scratch(), "messages.ndjson");
  const runnable = entries.filter(({ example }) => example);
  const scenarios = runnable.map(({ example }, index) => `Scenario: ${index}\n${example.join("\n")}`);
  const folder = scratch({ "a.feature": `Feature: Examples\n${scenarios.join("\n")}`, "site/map.svg": "<svg/>" });
  const { code, output } = await runCucumber([join(folder, "a.feature"), "--format", `"message":"${messages}"`], {
    EARSHOT_UPDATE: "1",
    MEMBER_PASSWORD: "spirit-level-9",
  });
  expect(code, output).to.equal(0);
  expect(output).to.include(`${runnable.length} scenarios (${runnable.length} passed)`);

  const envelopes = readFileSync(messages, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const defined = new Map(
    envelopes.flatMap(({ stepDefinition: step }) => (step ? [[step.id, step.pattern.source]] : [])),
  );
  expect(entries.flatMap(({ patterns }) => patterns)).to.have.members([...defined.values()]);
  for (const [index, { testSteps }] of envelopes.flatMap(({ testCase }) => testCase ?? []).entries()) {
    const used = testSteps.flatMap(({ stepDefinitionIds = [] }) => stepDefinitionIds.map((id) => defined.get(id)));
    expect(used).to.include.members(runnable[index].patterns);
  }
});
