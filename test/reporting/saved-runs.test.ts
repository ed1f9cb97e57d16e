import { rejects } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { expect } from "chai";
import fc from "fast-check";
import { compare } from "../../src/reporting/comparison";
import { markdownSummary, writeReport } from "../../src/reporting/report";
import { verdictOf } from "../../src/reporting/run";
import { loadRuns } from "../../src/reporting/saved-runs";
import { scratch } from "../support/cucumber";
import { said, savedRun } from "../support/runs";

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
const hearing = (reader, ...speech) => savedRun(FEATURE, { reader, play: (step) => step === "I look" && { speech } });
const differenceOf = async (...streams) => compare(await load(...streams))[0].difference;

test("shards merge in any order, and a repeat of them is a second run", async () => {
  const shards = [1, 0].map((shard) => savedRun(FEATURE, { only: (_, index) => index % 2 === shard }));
  const runs = await load(...shards, ...shards);
  expect(runs.map(({ label }) => label)).to.deep.equal(["r0 + r1", "r2 + r3"]);
  expect(runs[0].scenarios.map(({ name }) => name)).to.deep.equal(["One", "Twin (a)", "Twin (b)"]);
  expect(await load(shards.join(""))).to.have.length(1);
});

test("different readers are never merged", async () => {
  const part = (reader, wanted) => savedRun(FEATURE, { reader, only: ({ name }) => name === wanted });
  const differences = compare(await load(part("virtual", "One"), part("orca", "Twin")));
  expect(differences.map(({ difference }) => difference)).to.deep.equal(["missing", "missing", "missing"]);
});

test("wording is no difference, but a state, a name, a level or silence is", async () => {
  const email = { role: "email field", name: "Email", states: ["required"] };
  const virtual = hearing(
    "virtual",
    said("main landmark", { role: "main landmark" }),
    said("Email, email field, required", email),
  );
  const orca = (subject) => hearing("orca", said("Email entry.", { ...email, role: "text field", ...subject }));
  expect(await differenceOf(virtual, orca({}))).to.equal("same");
  expect(await differenceOf(virtual, orca({ name: "Mail" }))).to.equal("meaning");
  expect(await differenceOf(virtual, hearing("orca"))).to.equal("meaning");
  const heading = (reader, level) => hearing(reader, said("Prices", { role: "heading", level }));
  expect(await differenceOf(heading("virtual", 2), heading("orca", 3))).to.equal("meaning");
  const [{ rows }] = compare(await load(virtual, orca({ states: [] })));
  expect(rows[0].extras).to.deep.equal([["required (email)"], []]);
});

test("a page's title is compared by its words, whether or not a reader gives it a subject", async () => {
  const title = (text, rest) => said(text, {}, { cause: "page load", ...rest });
  const virtual = hearing("virtual", title("Home", { subjects: [] }));
  expect(await differenceOf(virtual, hearing("orca", title("Home")))).to.equal("same");
  expect(await differenceOf(virtual, hearing("orca", title("Away")))).to.equal("meaning");
});

test("on one reader, order and politeness are meaning too", async () => {
  const [a, b] = [said("Saved"), said("Sent")];
  expect(await differenceOf(hearing("virtual", a, b), hearing("virtual", a, b))).to.equal("same");
  expect(await differenceOf(hearing("virtual", a, b), hearing("virtual", b, a))).to.equal("meaning");
  expect(await differenceOf(hearing("virtual", a), hearing("virtual", { ...a, politeness: "assertive" }))).to.equal(
    "meaning",
  );
});

test("steps stay side by side when one is added above them", async () => {
  const after = savedRun(FEATURE.replace("When I look\n", "Given I wait\n    When I look\n"), {
    play: (step) => step === "I judge" && { message: "Expected more." },
  });
  const paths = save(savedRun(FEATURE), after);
  const [one, twin] = compare(await loadRuns(paths));
  expect(one.rows.map(({ step, difference }) => `${step.text}: ${difference}`)).to.deep.equal([
    "I wait: missing",
    "I look: same",
    "I judge: verdict",
  ]);
  expect(twin.difference).to.equal("same");
  expect(await markdownSummary(paths)).to.include("| One | Verdicts differ | I judge | Passed | Failed |");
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
