import { test } from "node:test";
import { expect } from "chai";
import { chromium } from "playwright";
import { findBrowser } from "../../src/browser/find";
import { CHROMIUM_ARGUMENTS, LEAN_ARGUMENTS, launchBrowser } from "../../src/browser/launch";
import { resolveSettings } from "../../src/settings/settings";

test("our lists of features hold all of Playwright's, which they replace", async () => {
  const features = (kind, args) => args.find((arg) => arg.startsWith(`--${kind}-features=`)).split(/[=,]/);
  const server = await chromium.launchServer({ ...findBrowser(resolveSettings()), host: "127.0.0.1" });
  const { spawnargs } = server.process();
  await server.close();
  expect(features("disable", CHROMIUM_ARGUMENTS)).to.include.members(features("disable", spawnargs));
  expect(features("enable", LEAN_ARGUMENTS)).to.include.members(features("enable", spawnargs));
});

test("a browser that is missing, or will not start, is reported with the remedy", async () => {
  const failure = (browserPath) =>
    launchBrowser({ browser: "chromium", headed: false, browserPath }).catch((error) => error);
  expect((await failure("/no/such/browser")).message).to.include("Correct EARSHOT_BROWSER_PATH");
  const { message, cause } = await failure(process.execPath);
  expect(message).to.include("did not start").and.include("npx playwright install");
  expect(cause).to.be.an("error");
});
