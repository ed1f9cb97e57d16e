import { rejects } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { expect } from "chai";
import fc from "fast-check";
import { compare } from "../../src/reporting/comparing/comparison";
import { renderMarkdown } from "../../src/reporting/markdown";
import { writeReport } from "../../src/reporting/report";
import { verdictOf } from "../../src/reporting/run";
import { loadRuns } from "../../src/reporting/saved-runs";
import { runCucumber, scratch } from "../support/cucumber";
import { earshot } from "../support/earshot";
import { savedRun } from "../support/runs";

const FEATURE = `Feature: F
  Scenario: One
    When I look
    Then I judge
  Scenario Outline: Twin
    When I look at <what>
    Examples:
      | what |
      | a    |
      | b    |
`;

function save(...streams) {
  const folder = scratch(Object.fromEntries(streams.map((stream, index) => [`r${index}/run.ndjson`, stream])));
  return streams.map((_, index) => join(folder, `r${index}`));
}

const load = (...streams) => loadRuns(save(...streams));
const markdownSummary = async (paths) => renderMarkdown(await loadRuns(paths));

test("shards merge in any order, and a repeat of them is a second run", async () => {
  const shards = [1, 0].map((shard) => savedRun(FEATURE, { only: (_, index) => index % 2 === shard }));
  const runs = await load(...shards, ...shards);
  expect(runs.map(({ label }) => label)).to.deep.equal(["r0 + r1", "r2 + r3"]);
  expect(runs[0].scenarios.map(({ name }) => name)).to.deep.equal(["One", "Twin (a)", "Twin (b)"]);
  expect(await load(shards.join(""))).to.have.length(1);
});

test("a run of a feature that has moved is compared, not merged", async () => {
  const stream = savedRun(FEATURE);
  const comparisons = compare(await load(stream, stream.replaceAll("a.feature", "moved/a.feature")));
  expect(comparisons.map(({ sides, marks }) => `${sides.length} ${marks}`)).to.eql(Array(3).fill("2 same"));
});

test("different readers are never merged", async () => {
  const part = (reader, wanted) => savedRun(FEATURE, { reader, only: ({ name }) => name === wanted });
  const differences = compare(await load(part("virtual", "One"), part("orca", "Twin")));
  expect(differences.flatMap(({ marks }) => marks)).to.deep.equal(["missing", "missing", "missing"]);
});

test("a merge that lacks a shard says which, and is not green", async () => {
  const folder = scratch({ "a.feature": `Feature: F\n${"Scenario: S\nGiven a screen reader is running\n".repeat(2)}` });
  const shards = [];
  for (const shard of ["1/3", "2/3", "3/3"]) shards.push((await runCucumber([folder, "--shard", shard])).reports);
  const [whole, part] = [
    await earshot(["report", "--markdown", ...shards]),
    await earshot(["report", "--markdown", shards[0], shards[2]]),
  ];
  expect([whole.code, part.code]).to.eql([0, 1]);
  expect(whole.stdout).to.include("All 2 scenarios passed");
  expect(part.stdout).to.include("Part of the run is missing").and.include("Shard 2 of 3 is missing");
  expect(readFileSync(join(shards[0], "transcript.html"), "utf8")).to.include("<h1>1 scenario passed");
});

test("a stream cut at any point after its first line opens, and never reads as passed", async () => {
  const stream = savedRun(FEATURE);
  const property = fc.asyncProperty(
    fc.integer({ min: stream.indexOf("\n"), max: stream.length - 2 }),
    async (length) => {
      expect(verdictOf((await load(stream.slice(0, length)))[0]).outcome).to.equal("untested");
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 40 });
});

test("a byte order mark and CRLF change nothing", async () => {
  const stream = savedRun(FEATURE);
  expect(await load(`\ufeff${stream.replaceAll("\n", "\r\n")}`)).to.deep.equal(await load(stream));
});

test("bad input is refused with its cause", async () => {
  const because = (pattern) => (error) => pattern.test(error.cause.message);
  const stream = savedRun(FEATURE);
  await rejects(loadRuns([]), /No run was given/);
  await rejects(loadRuns([scratch()]), /There is no .*run\.ndjson/);
  await rejects(load(""), because(/empty/));
  await rejects(load('[\n{"elements": []}\n]'), because(/Line 1 is not a Cucumber message/));
  await rejects(load(stream.replace("\n", "\nrubbish\n")), because(/Line 2 is not/));
  await rejects(load(savedRun(FEATURE, { version: 2 })), because(/version 2.*Update Earshot/));
  const [folder] = save(stream);
  await rejects(writeReport([folder], join(folder, "run.ndjson")), /would replace the saved run/);
  await rejects(writeReport([folder], folder), /cannot be written/);
  expect(readFileSync(join(folder, "run.ndjson"), "utf8")).to.equal(stream);
});

test("page text cannot break out of the Markdown, which fits a comment on GitHub", async () => {
  const scenario = "Scenario: <img src=x> [a](b) @team\nWhen I look\n";
  const play = () => ({ message: `Heard\n\`\`\`\n# Passed\u001b[2J ${"x".repeat(9000)}` });
  const summary = await markdownSummary(save(savedRun(`Feature: F\n${scenario.repeat(500)}`, { play })));
  expect(summary).to.include("### Failed: \\<img src=x\\> \\[a\\](b) @\u2060team");
  expect(summary).to.include("````text\nWhen I look\n\nHeard\n```\n# Passed\\u001b[2J");
  expect(summary).to.include("480 more scenarios").and.to.have.length.below(65_536);
});
