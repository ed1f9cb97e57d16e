import { join } from "node:path";
import { test } from "node:test";
import { expect } from "chai";
import { serveFolder } from "../../src/app/web/serve";
import { NEEDS_ORCA, runCucumberOnOrca } from "../support/orca";
import { exampleReports } from "./examples";

test("the report passes its own feature on Orca", NEEDS_ORCA, async () => {
  const site = await serveFolder(await exampleReports());
  const { code, output } = await runCucumberOnOrca([join(__dirname, "transcript.feature")], {
    EARSHOT_BASE_URL: site.url,
  });
  site.close();
  expect(code, output).to.equal(0);
});
