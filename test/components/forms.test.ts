import { rejects } from "node:assert/strict";
import { test } from "node:test";
import { expect } from "chai";
import { spokenLines } from "../../src/visit/output";
import { useVisits } from "../support/visits";
import { runSteps, testCases } from "../visit/cases";
import { FORMS } from "./forms";

const { start } = useVisits(FORMS);
const heard = (text) => `"${text}" should be announced`;

const select = (field) => ({
  "a select": [
    `I choose "Oak veneer" from ${field("Wood")}`,
    `I choose "Oak" from ${field("Wood")}`,
    `focus should be on ${field("Wood")}`,
    'the announcement should not include "veneer"',
    heard("Oak"),
  ],
  "a disabled option": [`I choose "Elm" from ${field("Wood")}`, "that option is disabled"],
  "a disabled select": [`I choose "Oak" from ${field("Finish")}`, "it is disabled"],
});
const FORM = {
  "an autocomplete": [
    'I type "ven" into the "Handle" field',
    'I choose "Oak {*}" from the "Handle" field',
    heard("Handle is Oak veneer"),
  ],
  "a required field": ['I type "a@b" into the "Email" field', heard("Email a@b")],
  "a date": ['I type "1990-03-31" into the "Day" field', heard("Day is 1990-03-31")],
  "a date that does not exist": ['I type "2023-02-29" into the "Day" field', "A date field cannot take"],
  "an upload": ['I attach "cases.ts" to the "Upload" button', heard("cases.ts added")],
  "a button in a row": ['I activate the "Remove" button in the "Invoice 1" row', heard("Invoice 1 removed")],
};

const LIBRARIES = {
  mui: {
    ...select((name) => `the "${name}" field`),
    ...FORM,
    "a button in a list item": ['I activate the "Pay" button in the "Invoice 1" list item', heard("Invoice 1 paid")],
  },
  radix: select((name) => `the "${name}" field`),
  aria: {
    ...select((name) => `the "{*} ${name}" button`),
    ...FORM,
    "a select that is called a field": ['I choose "Oak" from the "Wood" field', 'write the "{*} Wood" button'],
    "a date in German order": ['I type "2024-02-29" into the "Tag" field', heard("Tag is 2024-02-29")],
    "a time": [
      'I type "14:05" into the "Start" field',
      heard("Hour is 14:05:00"),
      'I type "00:30" into the "Start" group',
      heard("Hour is 00:30:00"),
    ],
    "a day of a calendar": ['I activate the "{*} March 15, 2031" cell', heard("Delivery is 2031-03-15")],
    "a day that is not available": ['I activate the "{*} March 16, 2031" cell', "it is disabled"],
  },
};

for (const [library, all] of Object.entries(LIBRARIES)) {
  // A case ends with what is heard, or else with part of its failure.
  const cases = Object.entries(all).map(([title, lines]) => {
    const fails = !lines.at(-1).endsWith("should be announced");
    return [
      title,
      ["", [`I am on "/${library}"`, ...(fails ? lines.slice(0, -1) : lines)], fails ? lines.at(-1) : undefined],
    ];
  });
  testCases(Object.fromEntries(cases), () => start(), { prefix: `${library} ` });
}

test("no part of a secret date is given away, and a field that would say it in words does not get it", async (context) => {
  process.env.TEST_BORN = "1987-06-23";
  context.after(() => delete process.env.TEST_BORN);
  const typing = 'I type the secret "TEST_BORN" into the "Day" field';
  const visit = await start();
  await runSteps(visit, ['I am on "/mui"', typing, "I tab through the page"]);
  const parts = /1987|, 0?6\b|, 23\b|-06|-23/;
  expect(visit.log.all.filter(({ text }) => parts.test(text))).to.have.lengthOf.above(3);
  expect(spokenLines(visit, visit.log.all).filter((line) => parts.test(line))).to.eql([]);
  await rejects(runSteps(visit, ['I am on "/aria"', typing]), /could not be masked/);
});
