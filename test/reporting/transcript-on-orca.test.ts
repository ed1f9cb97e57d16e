import { join } from "node:path";
import { test } from "node:test";
import { expect } from "chai";
import { serveFolder } from "../../src/app/web/serve";
import { compare } from "../../src/reporting/comparing/comparison";
import { loadRuns } from "../../src/reporting/saved-runs";
import { runFeature } from "../support/cucumber";
import { NEEDS_ORCA, runCucumberOnOrca, runFeatureOnOrca } from "../support/orca";
import { exampleReports } from "./examples";

test("the report passes its own feature on Orca", NEEDS_ORCA, async () => {
  const site = await serveFolder(await exampleReports());
  const { code, output } = await runCucumberOnOrca([join(__dirname, "transcript.feature")], {
    EARSHOT_BASE_URL: site.url,
  });
  site.close();
  expect(code, output).to.equal(0);
});

const TABS = `Feature: F
Scenario: Alike
  Given I am on a page containing:
    """
    <title>Shed</title><main><h1>Tools</h1><p>Lent for a week.</p><label><input type="checkbox"> Rake</label><button>Book</button></main>
    """
  When I move through the page
  And I tab to the "Rake" checkbox
  And I press "Space"
Scenario: Tabs
  Given I am on a page containing:
    """
    <title>Shed</title><div role="tablist" aria-label="Loans"><button role="tab" aria-selected="true">Past</button></div>
    """
  When I tab to the "Past" tab
`;

test(
  "beside the virtual reader, Orca's wording is no difference and a state that it leaves out is",
  NEEDS_ORCA,
  async () => {
    const runs = [await runFeature(TABS), await runFeatureOnOrca(TABS)];
    const [alike, tabs] = compare(await loadRuns(runs.map(({ reports }) => reports)));
    expect(alike.rows.flatMap(({ remarks }) => remarks.flat())).to.eql([]);
    expect(alike.marks).to.eql(["same"]);
    expect(tabs.rows.at(-1).remarks).to.eql([[], ['Orca did not say "selected" for "Past".']]);
  },
);
