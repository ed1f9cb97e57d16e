// The baseline: what a competent engineer writes without Earshot. One browser, a fresh context for each
// scenario, one round trip for each step, and no sleeps.
const assert = require("node:assert");
const { readFileSync } = require("node:fs");
const { After, AfterAll, Before, BeforeAll, Given, Then, When, setDefaultTimeout } = require("@cucumber/cucumber");
const { chromium } = require("playwright");

setDefaultTimeout(600_000);
const READER = readFileSync(require.resolve("@guidepup/virtual-screen-reader/browser.js"), "utf8");
let browser;

BeforeAll(async () => {
  browser = await chromium.launch({ executablePath: process.env.EARSHOT_BROWSER_PATH });
});
AfterAll(() => browser.close());

Before(async function () {
  this.context = await browser.newContext();
  this.page = await this.context.newPage();
});
After(function () {
  return this.context.close();
});

Given("I am on {string}", async function (path) {
  await this.page.goto(new URL(path, process.env.EARSHOT_BASE_URL).href);
  // The site under test does not serve the reader, so it is injected.
  await this.page.evaluate(async (source) => {
    const { virtual } = await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    await virtual.start({ container: document.body });
    const find = async (name, role) => {
      for (let phrase = ""; phrase !== "end of document"; phrase = await virtual.lastSpokenPhrase()) {
        if (phrase.startsWith(`${role}, ${name}`)) return phrase;
        await virtual.next();
      }
      throw new Error(`No ${role} named ${name}`);
    };
    Object.assign(window, { virtual, find });
  }, READER);
});

When("I move through the page", async function () {
  this.heard = await this.page.evaluate(async () => {
    while ((await window.virtual.lastSpokenPhrase()) !== "end of document") await window.virtual.next();
    return window.virtual.spokenPhraseLog();
  });
  this.log(this.heard.join("\n"));
});

When("I move the cursor to the {string} field", async function (name) {
  this.heard = [await this.page.evaluate((wanted) => window.find(wanted, "textbox"), name)];
  this.log(this.heard[0]);
});

When("I activate the {string} button", async function (name) {
  this.heard = await this.page.evaluate(async (wanted) => {
    await window.find(wanted, "button");
    await window.virtual.clearSpokenPhraseLog();
    await window.virtual.act();
    return window.virtual.spokenPhraseLog();
  }, name);
  this.log(this.heard.join("\n"));
});

When("I type {string} into the {string} field", function (text, name) {
  return this.page.getByLabel(name).pressSequentially(text);
});

Then("the announcement should include {string}", function (text) {
  assert.ok(this.heard.join("\n").includes(text), `Did not hear ${text}`);
});

Then("{string} should be announced", function (text) {
  return this.page.waitForFunction(
    async (wanted) => (await window.virtual.spokenPhraseLog()).join().includes(wanted),
    text,
  );
});
