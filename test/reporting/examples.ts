import { join } from "node:path";
import { PNG } from "pngjs";
import { writeReport } from "../../src/reporting/report";
import { scratch } from "../support/cucumber";
import { said, savedRun } from "../support/runs";

export const HOSTILE = `</q></noscript></script><img src=x onerror="document.title='run'"><!-- ${"w".repeat(90)}`;

const FEATURE = `Feature: Shop
  Scenario: Browsing
    When I browse
  @account
  Scenario: Signing in
    When I look
    Then I judge
  Scenario: Auditing
    Then I audit
  @account
  Scenario: Paying
    When I pay
`;

const passages = [
  { text: "Say ", language: "en" },
  { text: "bonjour", language: "fr" },
];
const criterion = { number: "4.1.2", name: "Name, Role, Value" };
const PASSING = {
  "I browse": { speech: [said(HOSTILE, {}, { passages: [{ text: HOSTILE, language: '"><b>' }] })], note: HOSTILE },
  "I look": {
    speech: [said("Saved", {}, { cause: "live region", politeness: "polite" }), said("Say bonjour", {}, { passages })],
  },
};
const FAILING = {
  ...PASSING,
  "I judge": {
    message: 'Expected to hear "Sent".\nHeard "Saved".\nIt is hidden.\nvirtual 1.0, Chromium 156, Linux 6.1',
    png: PNG.sync.write(new PNG({ width: 1280, height: 20 })).toString("base64"),
  },
  "I audit": {
    message: "Expected every button to have a name, but found 1 fault.",
    failure: { findings: [{ check: "names", problem: "No name.", heard: HOSTILE, place: "body > button", criterion }] },
  },
  "I pay": { message: "Could not test: The site is down.", failure: { kind: "could not test" } },
};

/** A folder with failing.html, passing.html, comparison.html and large.html. */
export async function exampleReports() {
  const folder = scratch({
    "before.ndjson": savedRun(FEATURE, { play: (step) => PASSING[step] }),
    "large.ndjson": savedRun(FEATURE + "Scenario: More\nWhen I wait\n".repeat(200), { play: (step) => PASSING[step] }),
    "after.ndjson": savedRun(FEATURE, { play: (step) => FAILING[step] }),
  });
  const [before, after] = ["before", "after"].map((name) => join(folder, `${name}.ndjson`));
  for (const [name, runs] of Object.entries({ passing: [before], failing: [after], comparison: [before, after] })) {
    await writeReport(runs, join(folder, `${name}.html`));
  }
  await writeReport([join(folder, "large.ndjson")], join(folder, "large.html"));
  return folder;
}
