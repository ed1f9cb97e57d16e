import { test } from "node:test";
import { expect } from "chai";
import fc from "fast-check";
import { compare } from "../../src/reporting/comparing/comparison";
import { renderReport } from "../../src/reporting/html/document";
import { renderMarkdown } from "../../src/reporting/markdown";
import { RunReader } from "../../src/reporting/run-reader";
import { said, savedRun } from "../support/runs";

const ONE = "Feature: F\nScenario: One\nWhen I look\nThen I judge\n";
const outline = (...rows) =>
  `Feature: F\nScenario Outline: Pages\nWhen I open <path> for <title>\nExamples:\n|path|title|\n${rows.map((row) => `|${row}|\n`).join("")}`;

function runsOf(...streams) {
  return streams.map((stream, index) => {
    const reader = new RunReader();
    for (const line of stream.trim().split("\n")) reader.take(JSON.parse(line));
    return reader.run(["before", "after"][index]);
  });
}

const failing = (pattern, rest = {}) => ({
  play: (step) => pattern.test(step) && { message: "Expected more.", ...rest },
});
const hearing = (reader, ...speech) => savedRun(ONE, { reader, play: (step) => step === "I look" && { speech } });
const marksOf = (...streams) =>
  Object.fromEntries(compare(runsOf(...streams)).map(({ scenario, marks }) => [scenario.name, marks.join()]));
/** What each run lacked. */
const remarksOf = (...streams) => {
  const [{ rows }] = compare(runsOf(...streams));
  return streams.map((_, run) => rows.flatMap(({ remarks }) => remarks[run]));
};

test("an outline's rows are paired by their values, however they are moved, added or edited", () => {
  const before = savedRun(outline("/a|A", "/b|B"));
  expect(marksOf(before, savedRun(outline("/new|N", "/a|A", "/b|B"), failing(/\/b/)))).to.eql({
    "Pages (/a, A)": "same",
    "Pages (/b, B)": "now-fails",
    "Pages (/new, N)": "missing",
  });
  expect(marksOf(before, savedRun(outline("/b|Edited", "/a|A"), failing(/Edited/)))).to.eql({
    "Pages (/a, A)": "same",
    "Pages (/b, Edited)": "now-fails",
  });
  expect(marksOf(savedRun(outline("••••|A"), failing(/A/)), savedRun(outline("word|A")))).to.eql({
    "Pages (word, A)": "now-passes",
  });
  const rows = ["/a|A", "/b|A", "/c|C", "/a|D", "/e|E"];
  const property = fc.property(
    fc.shuffledSubarray(rows, { minLength: 5 }),
    fc.constantFrom(...rows),
    (order, broken) => {
      const [path, title] = broken.split("|");
      const marks = marksOf(
        savedRun(outline(...rows)),
        savedRun(outline(...order), failing(RegExp(`${path} for ${title}`))),
      );
      expect(Object.entries(marks).filter(([, mark]) => mark !== "same")).to.eql([
        [`Pages (${path}, ${title})`, "now-fails"],
      ]);
    },
  );
  fc.assert(property, { seed: 7, numRuns: 30 });
});

test("scenarios that fail in both runs are counted, also when they fail differently", () => {
  const fault = (place) => ({ problem: "No name.", heard: "", place, criterion: { number: "4.1.2", name: "Name" } });
  const audit = (reader, places) =>
    savedRun(ONE, { reader, ...failing(/judge/, { failure: { findings: [...places].map(fault) } }) });
  expect(marksOf(audit("virtual", "a"), audit("virtual", "a"))).to.eql({ One: "never" });
  expect(marksOf(audit("virtual", "a"), audit("virtual", "abcde"))).to.eql({ One: "otherwise,never" });
  expect(remarksOf(audit("virtual", "a"), audit("virtual", "b"))[0]).to.eql([
    'Run "before" did not find this fault: No name. (b).',
  ]);
  expect(remarksOf(audit("virtual", "ab"), audit("orca", "1"))).to.eql([
    [],
    ["Orca found 1 fault against WCAG 4.1.2, not 2."],
  ]);
  const rows = outline("/a|A", "/b|B", "/c|C");
  const runs = runsOf(savedRun(rows, failing(/./)), savedRun(rows, failing(/./, { speech: [said("New")] })));
  expect(renderReport(runs)).to.include("<b>3</b> <span>Passed in no run");
  expect(renderMarkdown(runs)).to.include("### Passed in no run: 3");
});

test("a sign or a currency is a difference, on one reader and between two", () => {
  const [minus, euro] = ["Balance -$50", "Balance €50"].map((text) => said(text));
  expect(remarksOf(hearing("virtual", minus), hearing("virtual", euro))).to.eql([
    ['Run "before" did not say "Balance €50".'],
    ['Run "after" did not say "Balance -$50".'],
  ]);
  expect(remarksOf(hearing("virtual", minus), hearing("orca", said("Balance $50")))[1]).to.eql([
    'Orca did not say "Balance -$50".',
  ]);
});

test("a leading zero in a part of a date is a reader's habit", () => {
  expect(remarksOf(hearing("virtual", said("3")), hearing("orca", said("03"))).flat()).to.eql([]);
  expect(remarksOf(hearing("virtual", said("3")), hearing("orca", said("30")))[1]).to.eql(['Orca did not say "3".']);
});

test("between readers, wording is no difference, but a state, a name, a level or silence is", () => {
  const email = { role: "email field", name: "Email", states: ["required"] };
  const load = (text) => said(text, {}, { cause: "page load" });
  const virtual = hearing(
    "virtual",
    load("Home"),
    said("main landmark", { role: "main landmark" }),
    said("Email, email field, required", email),
  );
  const orca = (...speech) =>
    remarksOf(virtual, hearing("orca", load("Finished loading Home."), load("Skip link."), ...speech));
  const field = (rest) => said("entry", { ...email, role: "text field", ...rest });
  expect(orca(field({}))).to.eql([[], []]);
  expect(orca(said("Email."), field({ name: "" }))).to.eql([[], []]);
  expect(orca(field({ states: [] }))).to.eql([[], ['Orca did not say "required" for "Email".']]);
  expect(orca()).to.eql([[], ['Orca did not say "Email, email field, required".']]);
  const heading = (reader, level) => hearing(reader, said("Prices", { role: "heading", level }));
  expect(remarksOf(heading("virtual", 2), heading("orca", 3))[1]).to.eql([
    'Orca did not say "heading level 2" for "Prices".',
  ]);
  expect(remarksOf(hearing("virtual", load("Home")), hearing("orca", load("Away")))[1]).to.eql([
    'Orca did not say "Home".',
  ]);
});

test("on one reader, order, repeats and politeness count, and the step in which speech arrived does not", () => {
  const [a, b] = ["Saved", "Sent"].map((text) => said(text, {}, { politeness: "polite" }));
  const after = (...speech) => remarksOf(hearing("virtual", a, b), hearing("virtual", ...speech)).flat();
  expect(after(a, b)).to.eql([]);
  expect(after(b, a)).to.eql(['Run "after" said "Sent" sooner.']);
  expect(after(a, a, b)).to.eql(['Run "before" said "Saved" once, not twice.']);
  expect(after(a, { ...b, politeness: "assertive" })).to.eql([
    'Run "after" said "Sent" assertively, and the other run politely.',
  ]);
  const late = savedRun(ONE, { play: (step) => ({ speech: [step === "I look" ? a : b] }) });
  expect(marksOf(hearing("virtual", a, b), late)).to.eql({ One: "same" });
});

test("steps stay side by side when one is added above them, and the summary opens with what changed", () => {
  const runs = runsOf(savedRun(ONE), savedRun(ONE.replace("When", "Given I sit\nWhen"), failing(/judge/)));
  const [{ rows }] = compare(runs);
  expect(rows.map(({ step, mark }) => `${step.text}: ${mark}`)).to.eql([
    "I sit: missing",
    "I look: same",
    "I judge: now-fails",
  ]);
  expect(renderMarkdown(runs)).to.match(
    /^## .*\n\n### Now fails: 1\n[\s\S]*\| One \| Expected more\. \| Passed \| Failed \|/,
  );
  const untested = savedRun(ONE, failing(/judge/, { failure: { kind: "could not test" } }));
  expect(marksOf(savedRun(ONE), untested)).to.eql({ One: "now-untested" });
  expect(marksOf(savedRun(ONE, failing(/judge/)), savedRun(ONE))).to.eql({ One: "now-passes" });
});
