import { test } from "node:test";
import { expect } from "chai";
import { chromium } from "playwright";
import { findBrowser } from "../../src/app/web/find";
import { CHROMIUM_ARGUMENTS, launchBrowser } from "../../src/app/web/launch";
import { resolveSettings } from "../../src/settings/settings";

test("our list of disabled features holds all of Playwright's, which it replaces", async () => {
  const disabled = (args) => args.find((arg) => arg.startsWith("--disable-features=")).split(/[=,]/);
  const server = await chromium.launchServer({ ...findBrowser(resolveSettings()), host: "127.0.0.1" });
  const { spawnargs } = server.process();
  await server.close();
  expect(disabled(CHROMIUM_ARGUMENTS)).to.include.members(disabled(spawnargs));
});

test("the Playwright that users get is of the one minor version whose internals these tests run on", () => {
  const [major, minor] = require("playwright/package.json").version.split(".");
  expect(require("../../package.json").dependencies.playwright).to.match(new RegExp(`^~${major}\\.${minor}\\.\\d+$`));
});

test("a browser that is missing, or will not start, is reported with the remedy", async () => {
  const failure = (browserPath) =>
    launchBrowser({ browser: "chromium", headed: false, browserPath }).catch((error) => error);
  expect((await failure("/no/such/browser")).message).to.include("Correct EARSHOT_BROWSER_PATH");
  const { message, cause } = await failure(process.execPath);
  expect(message).to.include("did not start").and.include("npx earshot doctor --install");
  expect(cause).to.be.an("error");
});
