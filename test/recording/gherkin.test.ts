import { test } from "node:test";
import { generateMessages } from "@cucumber/gherkin";
import { IdGenerator, SourceMediaType } from "@cucumber/messages";
import { expect } from "chai";
import fc from "fast-check";
import { docString, quotablePieces, quoted, table } from "../../src/recording/gherkin";

const AWKWARD = ['"', "'", "\\", "|", "“", "”", "»", "n", "a", " ", "#", "@", "<b>", "😀"];
const textOf = (...more) => fc.string({ unit: fc.constantFrom(...AWKWARD, ...more), minLength: 1, maxLength: 12 });
const check = (text, holds) => fc.assert(fc.property(text, holds), { seed: 6, numRuns: 1000 });

function argumentOf(lines) {
  const options = { includePickles: true, newId: IdGenerator.incrementing() };
  const source = ["Feature: F", "Scenario: S", "Given a step", ...lines].join("\n");
  const [{ pickle }] = generateMessages(source, "a.feature", SourceMediaType.TEXT_X_CUCUMBER_GHERKIN_PLAIN, options);
  return pickle.steps[0].argument;
}

test("the steps read any quoted text back unchanged", () => {
  const { supportCodeLibraryBuilder } = require("@cucumber/cucumber");
  supportCodeLibraryBuilder.reset(".", IdGenerator.incrementing());
  require("../../support/parameter-types");
  supportCodeLibraryBuilder.methods.When("I type {quoted}", () => {});
  const [{ expression }] = supportCodeLibraryBuilder.finalize().stepDefinitions;
  check(textOf(), (text) => {
    const read = quotablePieces(text).map((piece) => expression.match(`I type ${quoted(piece)}`)[0].getValue(null));
    expect(read.join("")).to.equal(text);
  });
});

test("Gherkin reads any table cell back unchanged", () => {
  check(textOf("\n"), (inner) => {
    const text = `a${inner}\\`;
    expect(argumentOf(table([text])).dataTable.rows[0].cells).to.eql([{ value: text }]);
  });
});

test("Gherkin reads any doc string back unchanged", () => {
  check(textOf("\n", '"""', "```", '\\"\\"\\"'), (text) => {
    expect(argumentOf(docString(text)).docString.content).to.equal(text);
  });
});
