import { test } from "node:test";
import { expect } from "chai";
import { perform } from "../../src/actions/perform";
import { requireStep } from "../../src/cucumber/declared-steps";

/** Runs steps as a feature has them. One with a table is a list: its text, then its rows. */
export async function runSteps(visit, steps) {
  for (const step of steps) {
    const [text, ...rows] = [step].flat();
    const call = requireStep(text, rows.length ? rows.map((row) => row.split(" | ")) : undefined);
    await perform(visit, call, { folder: __dirname, note() {} });
  }
}

/** Each case is a page, its steps and, if the last must fail, part of `<the error's name>: <its message>`. */
export function testCases(cases, visitPage, { prefix = "", options = {} } = {}) {
  for (const [title, [page, steps, failure]] of Object.entries(cases)) {
    test(`${prefix}${failure ? "fails" : "passes"}: ${title}`, options, async () => {
      const visit = await visitPage(page);
      await runSteps(visit, steps.slice(0, -1));
      const outcome = await runSteps(visit, steps.slice(-1)).catch(({ name, message }) => `${name}: ${message}`);
      if (failure) expect(outcome ?? "It passed.", outcome).to.include(failure);
      else expect(outcome).to.equal(undefined, outcome);
    });
  }
}

export const NOTE = '<p id="note" role="status"></p>';
export const says = (text) => `onclick="note.textContent = '${text}'"`;
export const heard = (text) => `"${text}" should be announced`;
