// What one real run leaves in each format.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { expect } from "chai";
import { unzipSync } from "fflate";
import { PNG } from "pngjs";
import { RECORD_TYPE } from "../../src/reporting/record";
import { loadRuns } from "../../src/reporting/saved-runs";
import { ROOT, runFeature, scratch } from "../support/cucumber";
import { readXml } from "./xml";

const page = (markup) => `Given I am on a page containing:\n"""\n${markup}\n"""`;

const FEATURE = `Feature: Evidence
Scenario: Passes
  Given NVDA is running
  ${page("<p>]]&gt; &lt;b&gt; &#27;[2J</p>")}
  When I move through the page
Scenario: Far down
  ${page('<h1>Top</h1><button style="margin-top: 3000px; width: 200px; height: 50px">Save</button>')}
  When I move the cursor to the "Save" button
  Then the announcement should include "Send"
Scenario: Alert
  ${page("<button onclick=\"alert('Stop')\">Go</button>")}
  When I activate the "Go" button
  Then the announcement should include "Gone"
Scenario: Stuck
  ${page("<h1>Top</h1>")}
  When my step hangs the page and throws
Scenario: Closed
  ${page("<h1>Top</h1>")}
  When my step closes the page and throws
Scenario: Bad key
  ${page("<h1>Top</h1>")}
  When I press "Nonsense"
Scenario: Audit
  ${page("<button></button>")}
  Then every button should have a name
Scenario: Captures
  ${page("<button onclick=\"this.textContent = 'Done'\">Go</button>")}
  When I capture the screen as "a"
  And I activate the "Go" button
  And I capture the screen as "b"
  Then the "a" and "b" captures should look the same
`;

const STEPS = `const { When } = require(${JSON.stringify(join(ROOT, "node_modules/@cucumber/cucumber"))});
When("my step hangs the page and throws", async function () {
  const page = await this.page();
  const hung = page.waitForEvent("console");
  page.evaluate(() => { console.log("now"); for (;;); }).catch(() => {});
  await hung;
  throw new Error("My own fault");
});
When("my step closes the page and throws", async function () {
  await (await this.page()).close();
  throw new Error("My own fault");
});`;

const folder = scratch({ "steps.js": STEPS, "job.md": "Earlier\n" });
let result = {};
let scenarios = {};
before(async () => {
  const env = {
    EARSHOT_TIMEOUT: "300",
    EARSHOT_TRACE: "1",
    EARSHOT_CONSOLE: "steps",
    GITHUB_STEP_SUMMARY: join(folder, "job.md"),
  };
  result = await runFeature(FEATURE, { args: ["--require", join(folder, "steps.js")], env });
  const [run] = await loadRuns([result.reports]);
  scenarios = Object.fromEntries(
    run.scenarios.map((each) => [each.name, { ...each, last: each.steps.findLast((step) => !step.isHook) }]),
  );
});

test("the screenshot outlines the cursor, also far down the page", () => {
  const { data, width } = PNG.sync.read(Buffer.from(scenarios["Far down"].last.pictures[0].base64, "base64"));
  const outline = [];
  for (let at = 0; at < data.length; at += 4) if (data.readUIntBE(at, 3) === 0xd60078) outline.push(at / 4);
  const [first, last] = [outline[0], outline.at(-1)];
  expect((last % width) - (first % width)).to.be.within(200, 215);
  expect(Math.floor(last / width) - Math.floor(first / width)).to.be.within(50, 65);
});

test("a page that cannot be pictured keeps its real failure", () => {
  const failures = { Alert: 'Expected to hear "Gone"', Stuck: "My own fault", Closed: "My own fault" };
  for (const [name, message] of Object.entries(failures)) {
    expect(scenarios[name].last.problem.message).to.include(message);
    expect(scenarios[name].last.notes.join()).to.include("There is no screenshot.");
  }
});

test("could not test, the wrong speech and a team's error are told apart", () => {
  const kinds = ["Bad key", "Far down", "Closed"].map((name) => [
    scenarios[name].outcome,
    scenarios[name].last.problem.kind,
  ]);
  expect(kinds).to.deep.equal([
    ["untested", "could not test"],
    ["failed", "wrong speech"],
    ["failed", "error"],
  ]);
});

test("findings and compared captures reach the report", () => {
  expect(scenarios.Audit.last.problem.findings[0].criterion.number).to.equal("4.1.2");
  expect(scenarios.Captures.last.pictures).to.have.length(4);
  expect(result.report("transcript.html")).to.include("WCAG 4.1.2").and.to.include("Their difference");
});

test("JSON holds the announcements as data, and JUnit and HTML the transcript", () => {
  const { embeddings } = JSON.parse(result.report("cucumber.json"))[0].elements[1].steps.find(({ name }) =>
    name?.startsWith("I move"),
  );
  const record = JSON.parse(atob(embeddings.find(({ mime_type }) => mime_type === RECORD_TYPE).data));
  expect(record.version).to.equal(1);
  expect(record.announcements[0]).to.include({ text: "Save, button", cause: "cursor" });
  expect(readXml(result.report("junit.xml")).text).to.include('Transcript so far:\n  "Untitled"\n  "Save, button"');
  expect(result.report("cucumber.html")).to.include("Transcript so far").and.to.include("screenshot-1.png");
});

test("each scenario names its trace, also on a page that is blocked", () => {
  for (const name of ["Passes", "Alert", "Stuck"]) {
    const [, file] = /show-trace "(.*)"/.exec(scenarios[name].steps.at(-1).notes.join());
    expect(Object.keys(unzipSync(readFileSync(file)))).to.include("trace.trace");
  }
});

test("the console has a line for each step, and no page can steer it", () => {
  expect(result.stdout).to.include(
    '  PASS  When I move the cursor to the "Save" button\n        -> "Save, button"\n  FAIL  Then',
  );
  expect(result.stdout).to.include('  ERROR When I press "Nonsense"').and.to.include("]]> <b> \\u001b[2J");
  expect(result.output).not.to.include("\u001b[2J");
});

test("the summary is added to the job's, and both reports name the stand-in", () => {
  expect(readFileSync(join(folder, "job.md"), "utf8")).to.equal(`Earlier\n${result.report("summary.md")}\n`);
  for (const name of ["summary.md", "transcript.html"]) expect(result.report(name)).to.include("stood in for NVDA");
});

test("a run that never started does not read as passed", async () => {
  const hook = STEPS.replace("{ When }", "{ When, BeforeAll }").concat(
    'BeforeAll(() => { throw new Error("No database"); });',
  );
  const args = ["--require", join(scratch({ "hook.js": hook }), "hook.js")];
  const runs = {
    "No database": await runFeature(FEATURE, { args }),
    "No scenario was run": await runFeature('Feature: F\nScenario: S\nthen I press "Tab"\n'),
    "expected: #EOF": await runFeature("Nonsense\n"),
  };
  for (const [cause, { code, report }] of Object.entries(runs)) {
    expect(code).to.equal(1);
    expect(readXml(report("junit.xml")).elements.slice(0, 3)).to.eql(["testsuite", "testcase", "error"]);
    expect(report("transcript.html")).to.include("<h1>The run did not complete").and.to.include(cause);
  }
});

test("an unwritable reports folder is reported before any scenario runs", async () => {
  const blocked = scratch({ file: "", "reports/junit.xml/in the way": "", "reports/run.ndjson": "kept" });
  for (const reports of ["file/reports", "reports"]) {
    const { code, stdout, output } = await runFeature(FEATURE, { env: { EARSHOT_REPORTS: join(blocked, reports) } });
    expect([code, stdout]).to.deep.equal([1, ""]);
    expect(output).to.match(
      /^Earshot cannot start. Reports cannot be written to .*EARSHOT_REPORTS.*\nCause: E\w+.*\n$/,
    );
  }
  expect(readFileSync(join(blocked, "reports/run.ndjson"), "utf8")).to.equal("kept");
});
