// The audits on a real reader, which cannot tell which element it read.
import { test } from "node:test";
import { expect } from "chai";
import { NEEDS_ORCA, runFeatureOnOrca } from "../support/orca";

const scenario = (markup, step) => `
  Scenario: ${step}
    Given I am on a page containing:
      """
      <main><h1>Plots</h1>${markup}</main>
      """
    Then ${step}`;

test("Orca runs the screen reader audit, and refuses to operate controls", NEEDS_ORCA, async () => {
  const faulty = `<p><label>Day <input type=date></label><p><b role=button>Buy</b><p><a href="/r">Rota</a>`;
  const { scenarios, output } = await runFeatureOnOrca(`Feature: Audits
    ${scenario(faulty, "the page should pass the screen reader audit")}
    ${scenario("<button>Book</button>", "the page should pass the full audit")}`);
  const [reading, full] = scenarios.map(({ steps }) => steps.at(-1).message);
  expect(reading, output)
    .to.include("found 1 fault")
    .and.to.match(/Tab does not reach the control. Heard "Buy/);
  expect(full).to.include("Orca cannot run the rules that operate each control");
});
