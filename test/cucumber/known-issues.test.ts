import { test } from "node:test";
import { expect } from "chai";
import { knownIssueIn } from "../../src/cucumber/known-issues";
import { loadRuns } from "../../src/reporting/saved-runs";
import { runFeature } from "../support/cucumber";

const env = { EARSHOT_TIMEOUT: "300" };
const scenario = (tags, name, ...steps) =>
  `${tags}\nScenario: ${name}\nGiven I am on a page containing:\n"""\n<title>Shed</title>\n"""\n${steps.join("\n")}\n`;
const [RIGHT, WRONG] = ["Shed", "Barn"].map((title) => `Then the announcement should include "${title}"`);

test("a tag holds on every reader, unless one names its reader", () => {
  const on = (reader, ...tags) =>
    knownIssueIn(
      tags.map((name) => ({ name })),
      reader,
    );
  expect(on("orca", "@known-issues", "@other")).to.equal(undefined);
  expect(on("orca", "@Known-Issue:AB-1")).to.eql({ tags: ["@Known-Issue:AB-1"], tickets: ["AB-1"] });
  expect(on("virtual", "@known-issue:AB-1", "@known-issue-on:orca")).to.equal(undefined);
  expect(on("orca", "@known-issue:AB-1", "@known-issue-on:Orca", "@known-issue-on:nvda")).to.eql({
    tags: ["@known-issue-on:Orca"],
    tickets: ["AB-1"],
  });
});

test("a known issue keeps the run green, stops nothing, is not retried, and is in every report", async () => {
  const feature = [
    scenario("@known-issue:SHED-7 @smoke", "Ticketed", WRONG, RIGHT),
    scenario("@known-issue-on:virtual", "Here", WRONG),
    scenario("@known-issue-on:orca", "Elsewhere", RIGHT),
  ];
  const args = ["--fail-fast", "--retry", "1"];
  const run = await runFeature(`Feature: F\n${feature.join("")}`, { args, env });
  const { code, output, report, reports } = run;
  expect(code, output).to.equal(0);
  const [{ scenarios }] = await loadRuns([reports]);
  expect(scenarios.map(({ outcome, attempt }) => `${outcome} ${attempt}`)).to.eql(["known 1", "known 1", "passed 1"]);
  expect(output).to.include("Known issue (SHED-7): Ticketed").and.include("3 scenarios (2 known issues, 1 passed)");
  expect(report("transcript.html")).to.include("<h1>1 of 3 scenarios passed, with 2 known issues");
  expect(report("summary.md")).to.match(/### Known issues[\s\S]*Ticketed \| SHED-7 \| Expected to hear.*smoke/);
  expect(report("junit.xml"))
    .to.include('skipped="2" failures="0" errors="0"')
    .and.include('<skipped message="Known issue (SHED-7). Expected to hear')
    .and.include('<property name="tag" value="@smoke"/>');
  expect(report("cucumber.html")).to.include("Known issue (SHED-7). Expected to hear");
  expect(run.scenarios[0].steps[1].log, "cucumber.json").to.include("Known issue (SHED-7). Expected to hear");
});

test("a tag excuses nothing but wrong speech on its reader, and a pass fails the run", async () => {
  const feature = [
    scenario("@known-issue", "Mended", RIGHT),
    scenario("@known-issue", "Untested", 'When I press "Nonsense"'),
    scenario("@known-issue", "Undefined", WRONG, "And no such step"),
    scenario("@known-issue-on:orca", "Elsewhere", WRONG),
  ];
  const { code, output, reports } = await runFeature(`Feature: F\n${feature.join("")}`, { env });
  expect(code).to.equal(1);
  const [{ scenarios }] = await loadRuns([reports]);
  expect(scenarios.map(({ outcome }) => outcome)).to.eql(["failed", "untested", "failed", "failed"]);
  expect(output).to.include("but it passed. Take the tag off: @known-issue");
  expect(output).not.to.match(/node_modules|Earshot: |\n\s+at /);
  expect(output).to.match(/Then the announcement should include "Barn" # .*test\.feature:\d+\n +Expected to hear/);
});
