import { spawn } from "node:child_process";
import { test } from "node:test";
import { expect } from "chai";
import { chromium } from "playwright";
import { findBrowser } from "../../src/app/web/find";
import { resolveSettings } from "../../src/settings/settings";
import { runFeature, scratch } from "../support/cucumber";

const found = findBrowser(resolveSettings());
const FEATURE = `Feature: f
  Scenario: Live speech
    Given I am on "/loans"
    When I activate the "Renew the step ladder" button
    Then "Renewed for one more week" should be announced
  Scenario: Content that is not drawn
    Given I am on a page containing:
      """
      <div style="height:9000px"></div><div style="content-visibility:auto"><h2>Far below</h2></div>
      """
    When I move through the page
    Then the announcement should include "Far below"`;

const failuresOn = async (endpoint) =>
  (await runFeature(FEATURE, { env: { EARSHOT_BROWSER_ENDPOINT: endpoint } })).scenarios.map(
    ({ failure }) => failure?.message,
  );

test("a Playwright server", async (context) => {
  const server = await chromium.launchServer({ ...found, host: "127.0.0.1" });
  context.after(() => server.close());
  expect(await failuresOn(server.wsEndpoint())).to.eql([undefined, undefined]);
});

test("a CDP endpoint, which is left running", async (context) => {
  const args = ["--headless", "--no-sandbox", "--remote-debugging-port=0", "--disable-background-networking"];
  const browser = spawn(found.executablePath ?? chromium.executablePath(), [...args, `--user-data-dir=${scratch()}`], {
    detached: true,
  });
  context.after(() => process.kill(-browser.pid, "SIGKILL"));
  const socket = await new Promise((resolve) =>
    browser.stderr.on("data", (chunk) => /ws:\S+/.test(chunk) && resolve(/ws:\S+/.exec(chunk)[0])),
  );
  expect(await failuresOn(socket)).to.eql([undefined, undefined]);
  expect(await failuresOn(`http://${new URL(socket).host}`)).to.eql([undefined, undefined]);
});

test("an endpoint that is not there is reported without its token", async () => {
  const server = await chromium.launchServer({ ...found, host: "127.0.0.1" });
  await server.close();
  const [message] = await failuresOn(`${server.wsEndpoint()}?token=hush`);
  expect(message).to.include("Could not connect to a browser at 127.0.0.1").and.not.include("hush");
});
