import { test } from "node:test";
import { expect } from "chai";
import fc from "fast-check";
import { ACTIONS } from "../../src/actions";
import { wordingsOf } from "../../src/actions/action";
import { readStep } from "../../src/cucumber/declared-steps";
import { nearestStep } from "../../src/cucumber/nearest-step";
import { stepFor } from "../../src/recording/step-text";

const SOURCES = ACTIONS.flatMap(wordingsOf).map(({ expression }) => expression);
const EXAMPLES = ACTIONS.flatMap(({ example }) => example)
  .filter((line) => /^\w/.test(line))
  .map((line) => line.replace(/^\w+ /, ""));

test("a mistyped step is answered with the one that was meant, ready to copy", () => {
  const meant = {
    'I click on the "Save" button': 'I activate the "Save" button',
    'I press the "Save" button': 'I activate the "Save" button',
    'I activate the "Home" lnk': 'I activate the "Home" link',
    'I activate "Save"': 'I activate the "Save" button',
    'I activate the 2nd "Open" buton within the "Invoice 2" row':
      'I activate the 2nd "Open" button in the "Invoice 2" row',
    'I enter "Sam" in the "Name" textbox': 'I type "Sam" into the "Name" field',
    "I select 'Oak' from the 'Wood' dropdown": "I choose 'Oak' from the 'Wood' field",
    'I upload "a.pdf" to the "Plan" field': 'I attach "a.pdf" to the "Plan" field',
    'I should hear "Saved"': '"Saved" should be announced',
    'I should not hear "Error"': '"Error" should not be announced',
    '"Error" shouldn\'t be anounced': '"Error" should not be announced',
    'the "Name" field should have focus': 'focus should be on the "Name" field',
    'the "Terms" checkbox should be "checked"': 'the "Terms" checkbox should be announced as "checked"',
    "I move to the next heading": "I move the cursor to the next heading",
    "I wait for 2 secs": "I wait 2 seconds",
    "there should be no more than 3 announcements": "there should be at most 3 announcements",
    'I visit "/home"': 'I am on "/home"',
  };
  const answers = Object.keys(meant).map((typed) => [typed, nearestStep(typed, SOURCES).step]);
  expect(Object.fromEntries(answers)).to.eql(meant);
});

test("a step with a letter left out leads back to its action", () => {
  const property = fc.property(fc.constantFrom(...EXAMPLES), fc.nat(), (step, at) => {
    const letters = [...step.replace(/"[^"]*"/g, (text) => " ".repeat(text.length)).matchAll(/[a-z]/g)];
    const { index } = letters[at % letters.length];
    const { step: nearest } = nearestStep(step.slice(0, index) + step.slice(index + 1), SOURCES);
    expect(readStep(nearest.replace("<language>", "French"))?.action, nearest).to.equal(readStep(step).action);
  });
  fc.assert(property, { seed: 18, numRuns: 300 });
});

test("every example step is written back as a step that makes the same call", () => {
  for (const step of EXAMPLES.filter((each) => !each.endsWith(":"))) {
    const call = readStep(step);
    expect(readStep(stepFor(call, process.cwd())[0]), step).to.eql(call);
  }
});
