import { join } from "node:path";
import { test } from "node:test";
import { expect } from "chai";
import { runCucumber, runFeature, scratch } from "../support/cucumber";

const DRY = ["--dry-run"];
const STEP = 'Given I am on "/"';

/** A feature's body, the line at fault, and part of the remedy. */
const FAULTS = {
  lowercase: [`Scenario: a\ngiven I am on "/"\n${STEP}`, 3, 'Start it with "Given"'],
  misspelt: [`Scenario: a\nGvien I am on "/"\n${STEP}`, 3, "was read as description"],
  "after-prose": [`Scenario: a\nSome prose.\n\nThne nothing should be announced\n${STEP}`, 5, 'Start it with "Then"'],
  "misspelt-twice": [`Scenario: a\nthen the anouncement should includ "x"\n${STEP}`, 3, "was read as description"],
  "own-step": [`Scenario: a\ngiven I have a basket\n${STEP}`, 3, "was read as description"],
  "no-keyword": [`Scenario: a\nI am on "/"\n${STEP}`, 3, "Start it with Given, When"],
  colon: [`Scenario: a\nGiven: I am on "/"\n${STEP}`, 3, "was read as description"],
  "no-break-space": [`Scenario: a\nGiven\u00a0I am on "/"\n${STEP}`, 3, "an ordinary space"],
  background: [`Background:\ngiven I am on "/"\nScenario: a\n${STEP}`, 3, "was read as description"],
  "no-colon": [`Scenario a\n${STEP}\nScenario: b\n${STEP}`, 2, 'Start the line with "Scenario:"'],
  "lowercase-heading": [
    `scenario outline: a\n${STEP}\nScenario: b\n${STEP}`,
    2,
    'Start the line with "Scenario Outline:"',
  ],
  "misspelt-heading": [`Rule: r\nSenario: a\n${STEP}\nScenario: b\n${STEP}`, 3, 'Start the line with "Scenario:"'],
  "no-heading": [`${STEP}\nScenario: b\n${STEP}`, 2, "outside any scenario"],
  "no-steps": [`Background:\n${STEP}\nScenario: a`, 4, "has no steps"],
  "no-rows": [`Scenario Outline: a\n${STEP}\nExamples:\n| x |`, 4, "have no rows"],
  placeholder: [
    `Scenario Outline: a\nThen "<mesage>" should not be announced\nExamples:\n| message |\n| a |`,
    3,
    "<message>?",
  ],
  "placeholder-in-table": [
    `Scenario Outline: a\nThen I should hear, in order:\n| <X> |\nExamples:\n| x |\n| a |`,
    4,
    "<x>?",
  ],
  "placeholder-in-page": [
    `Scenario Outline: a\nGiven I am on a page containing:\n"""\n<p><mesage><br>\n"""\nExamples:\n| message |\n| a |`,
    4,
    "<message>?",
  ],
  "placeholder-in-one-table": [
    `Scenario Outline: a\nGiven I am on "<x>"\nExamples:\n| x |\n| a |\nExamples:\n| y |\n| a |`,
    3,
    "<x> is not",
  ],
  "no-examples": [`Scenario Outline: a\nThen "<x>" should not be announced`, 3, 'Add "Examples:"'],
  "unknown-reader": [`@known-issue-on:jaws\nScenario: a\n${STEP}`, 2, "names no reader"],
  "no-table": ["Scenario: a\nThen I should hear, in order:", 3, "table"],
  "stray-table": [`Background:\n${STEP}\n| a |\nScenario: a\n${STEP}`, 3, "table"],
  "no-scenario": ["Only prose.", 1, "no scenario under this line"],
};

test("each slip that would leave something untested fails the run, with file, line and remedy", async () => {
  const files = Object.entries(FAULTS).map(([name, [body]]) => [`${name}.feature`, `Feature: f\n${body}\n`]);
  const french = `# language: fr\nFonctionnalité: f\nScénario: a\nsoit I am on "/"\nSoit I am on "/"`;
  const latin1 = Buffer.from(`Feature: f\nScenario: a\nGiven I am on "/café"`, "latin1");
  const run = await runCucumber([
    scratch({ ...Object.fromEntries(files), "french.feature": french, "latin1.feature": latin1 }),
  ]);
  expect(run.code).to.equal(1);
  expect(run.scenarios).to.eql([]);
  const lineFor = (place) => run.output.split("\n").find((line) => line.includes(`/${place}: `));
  for (const [name, [, line, remedy]] of Object.entries(FAULTS))
    expect(lineFor(`${name}.feature:${line}`), name).to.include(remedy);
  expect(lineFor("french.feature:4")).to.include('Start it with "Soit"');
  expect(run.report("junit.xml")).to.include('tests="1" skipped="0" failures="0" errors="1"');
  expect(lineFor("latin1.feature:3")).to.include("Save it as UTF-8");
});

test("what Gherkin itself rejects gets a remedy", async () => {
  const utf16 = Buffer.from(`\ufeffFeature: f\nScenario: a\n${STEP}`, "utf16le");
  const folder = scratch({ "a.feature": `Feature: f\nScenario: a\n${STEP}\nScenario b\n${STEP}`, "b.feature": utf16 });
  const { code, output } = await runCucumber([folder]);
  expect(code).to.equal(1);
  expect(output)
    .to.match(/a\.feature:4: .*"Scenario:", colon included/)
    .and.match(/b\.feature:1: This file is not UTF-8/);
});

test("a file that is saved under a name or with line ends that Cucumber cannot read", async () => {
  const feature = `Feature: f\nScenario: a\n${STEP}`;
  const folder = scratch({
    "a.feature": feature,
    "b.FEATURE": feature,
    "c.feature.txt": feature,
    "d.feature": feature.replaceAll("\n", "\r"),
  });
  const [inFolder, named] = [await runCucumber([folder]), await runCucumber([join(folder, "b.FEATURE")])];
  expect([inFolder.code, named.code]).to.eql([1, 1]);
  for (const fault of [
    "b.FEATURE: Cucumber reads only",
    "c.feature.txt: Cucumber reads only",
    "d.feature:1: Lines in this file end in CR",
  ]) {
    expect(inFolder.output).to.include(fault);
  }
  expect(named.output).to.include("Rename the file").and.not.include("    at ");
});

test("prose stays legal", async () => {
  const { code, output } = await runFeature(
    `Feature: f
      As a member, I want to hear errors.
      Given the number of forms, this matters.
      Scenario names say what is heard.

      Scenario: a
        The page should say "hello", and
        then it goes quiet, but
        when nobody listens that is fine.
        They said so.
        ${STEP}
        Then "<b>" should not be announced

      Scenario Outline: b
        Given I am on a page containing:
          """
          <label><labels><input></label><br><option><x-labe>
          """
        Then "<b>bold</b>, 1 < 2 > 0, <ann@example.test>" should not be announced
        Examples:
          | labels | inputs |
          | a      | b      |`,
    { args: DRY },
  );
  expect(code, output).to.equal(0);
});

test("a run that matches nothing fails, unless it is a later shard", async () => {
  const folder = scratch({ "a.feature": `Feature: f\nScenario: a\n${STEP}` });
  const outcome = (...args) => runCucumber([...args, ...DRY]);
  for (const args of [
    [folder, "--tags", "@none"],
    [folder, "--tags", "@none", "--shard", "1/2"],
    [join(folder, "a.feature:99")],
  ]) {
    const { code, output } = await outcome(...args);
    expect([code, output.includes("No scenario matched")], args.join(" ")).to.eql([1, true]);
  }
  const missing = await outcome(folder, "nowhere.feature");
  expect([missing.code, missing.output.includes("nowhere.feature: There is no such file")]).to.eql([1, true]);
  expect((await outcome(folder, "--shard", "2/2")).code).to.equal(0);
});

test("steps as people type them give the verdicts of the clean form", async () => {
  const { scenarios } = await runFeature(
    `\ufeffFeature: f
      Scenario: a
        Given voiceover is running.
        And I am on a page containing
          """
          <button onclick="n.textContent='Two  spaces.'">Don't go</button><p id="n" role="status"></p>
          """
        When i  move the\u00a0cursor to a “Don’t go” Button.
        And I activate "Don't go" BUTTON
        Then announcement should include ‘two spaces’
        And I press "ENTER" 1 time
        And "Absent." should be announced.`.replaceAll("\n", "\r\n"),
    { env: { EARSHOT_TIMEOUT: "200" } },
  );
  expect(scenarios[0].steps.map(({ status }) => status)).to.eql([...Array(6).fill("passed"), "failed"]);
});

test("an undefined step names the nearest real one", async () => {
  const { output, report } = await runFeature(`Feature: f\nScenario: a\nThen the announcement should contain "x"`, {
    args: DRY,
  });
  expect(output).to.include('The nearest real step is: the announcement should include "x"');
  expect(report("transcript.html")).to.include("The nearest real step is: the announcement should include");
});
