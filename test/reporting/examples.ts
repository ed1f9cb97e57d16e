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

const FOUND = ["1 tool found", "21 tool found", "1 saw, and no tool found"];
const TOOLS = `Feature: Tools\n${FOUND.map((_, index) => `Scenario: S\nWhen ${index}\n`).join("")}`;
const walk = (last) => [...Array(60).fill(said("Rake")), said(last)];

/** A folder with failing.html, passing.html, comparison.html, large.html, silent.html and tools.html. */
export async function exampleReports() {
  const folder = scratch({
    "before.ndjson": savedRun(FEATURE, { play: (step) => PASSING[step] }),
    "large.ndjson": savedRun(FEATURE + "Scenario: More\nWhen I wait\n".repeat(200), { play: (step) => PASSING[step] }),
    "tools.ndjson": savedRun(TOOLS, { play: (step) => ({ speech: walk(FOUND[step]) }) }),
    "silent.ndjson": savedRun(FEATURE, {
      play: () => ({ message: 'Expected to hear "Sent".\nHeard nothing in 5 s.' }),
    }),
    "after.ndjson": savedRun(FEATURE, { play: (step) => FAILING[step] }),
  });
  const [before, after] = ["before", "after"].map((name) => join(folder, `${name}.ndjson`));
  for (const [name, runs] of Object.entries({ passing: [before], failing: [after], comparison: [before, after] })) {
    await writeReport(runs, join(folder, `${name}.html`));
  }
  for (const name of ["large", "silent", "tools"]) {
    await writeReport([join(folder, `${name}.ndjson`)], join(folder, `${name}.html`));
  }
  return folder;
}
