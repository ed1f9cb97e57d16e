import { test } from "node:test";
import { expect } from "chai";
import { loadRuns } from "../../src/reporting/saved-runs";
import { runFeature } from "../support/cucumber";

const MATRIX = /virtual \d+\.\d+\.\d+, Chromium \d+, \w+ \d+\.\d+/;

test("a run says what was heard, why it failed, what stood in and what was skipped", async () => {
  const run = await runFeature(
    `Feature: f
      Scenario: Silent
        Given VoiceOver is running
        And I am on a page containing:
          """
          <title>Form &lt;b&gt;</title><button onclick="n.textContent = 'There is a problem'">Sign in</button><p id="n"></p>
          """
        When I activate the "Sign in" button
        Then the announcement should include "There is a problem"

      Scenario: Missing
        Given I am on "/nowhere"

      @nvda
      Scenario: Tagged
        Given I am on "/"`,
    { env: { EARSHOT_TIMEOUT: "300" } },
  );
  const [silent, missing, tagged] = run.scenarios;
  expect(run.code).to.equal(1);
  expect(silent.steps[0].log).to.match(MATRIX).and.include("The virtual reader stood in for VoiceOver");
  expect(silent.steps[1].log).to.equal("Form <b>");
  const lines = silent.failure.message.split("\n");
  expect(lines.slice(0, -1)).to.eql([
    'Expected to hear "There is a problem" after activating the "Sign in" button.',
    'Heard nothing in 0.3 s. Focus stayed on "Sign in, button".',
    '"There is a problem" appeared on the page, but it is in no live region and focus did not move to it.',
  ]);
  expect(lines.at(-1)).to.match(MATRIX);
  expect(missing.failure.message).to.match(/^Could not test: .* answered with status 404/);
  expect(tagged.steps[0].status).to.equal("skipped");
  expect(run.report("cucumber.html")).to.include("tagged for NVDA");
  expect(run.report("junit.xml")).to.include("Heard nothing in 0.3 s");
  expect(run.output).to.include("stood in for VoiceOver").and.include(run.reports);
});

test("a bad setting is reported before any scenario, with what is allowed", async () => {
  const run = await runFeature('Feature: f\nScenario: a\nGiven I am on "/"', { env: { EARSHOT_READER: "jaws" } });
  expect([run.code, run.scenarios]).to.eql([1, []]);
  expect(run.output).to.include('EARSHOT_READER is "jaws", but it must be one of virtual, guidepup-virtual');
  expect(run.report("junit.xml")).to.include('errors="1"').and.include("EARSHOT_READER is");
});

test("speech that is cut off after its own step has ended says so in every report", async () => {
  const { report, reports, scenarios } = await runFeature(`Feature: f
    Scenario: a
      Given I am on a page containing:
        """
        <button onclick="n.textContent = 'All of the changes that you made to your account have been saved';
          setTimeout(() => location = '/', 700)">Save</button><p id="n" role="status"></p>
        """
      When I activate the "Save" button
      Then "Deleted" should not be announced
      And nothing should be announced`);
  const [run] = await loadRuns([reports]);
  const [{ cutOffBy }] = run.scenarios[0].steps[1].speech;
  expect(cutOffBy).to.be.a("string");
  for (const text of [report("transcript.html"), report("junit.xml"), scenarios[0].steps[2].log]) {
    expect(text).to.include(`cut off by ${cutOffBy}`);
  }
});
