// transcript.html in a real browser.
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { expect } from "chai";
import { launchBrowser } from "../../src/app/web/launch";
import { serveFolder } from "../../src/app/web/serve";
import { resolveSettings } from "../../src/settings/settings";
import { runCucumber } from "../support/cucumber";
import { exampleReports, HOSTILE } from "./examples";

const folder = exampleReports();
const browser = launchBrowser(resolveSettings());
after(async () => (await browser).close());

async function open(name, options = {}, prepare = () => {}) {
  const page = await (await browser).newPage({ offline: true, ...options });
  await page.addInitScript(prepare);
  await page.goto(pathToFileURL(join(await folder, `${name}.html`)).href);
  return page;
}

const shown = (page) => page.locator("h3:visible .name").allTextContents();

test("axe-core finds nothing, and nothing overflows, in light and dark and at 768 and 320 pixels", async () => {
  for (const name of ["failing", "passing", "comparison"]) {
    for (const [colorScheme, width] of [
      ["light", 1280],
      ["light", 768],
      ["dark", 320],
    ]) {
      const page = await open(name, { colorScheme, viewport: { width, height: 800 } });
      await page.locator("details").evaluateAll((all) => all.map((each) => each.setAttribute("open", "")));
      await page.evaluate(axe.source);
      const { violations, passes } = await page.evaluate("axe.run()");
      expect(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        `${name}, ${colorScheme}`,
      ).to.deep.equal([]);
      expect(passes.map(({ id }) => id)).to.include("color-contrast");
      expect(await page.evaluate(() => document.documentElement.scrollWidth), name).to.equal(width);
      await page.close();
    }
  }
});

test("page text stays text", async () => {
  const page = await open("failing");
  expect((await page.locator("q, .note").allTextContents()).filter((text) => text === HOSTILE)).to.have.length(3);
  expect(await page.locator("img").count()).to.equal(1);
});

test("without scripts, failures come first and open, the rest unfold, and no dead control shows", async () => {
  const page = await open("failing", { javaScriptEnabled: false });
  expect(await shown(page)).to.deep.equal(["Signing in", "Auditing", "Paying", "Browsing"]);
  expect(await page.locator("details[open]").count()).to.equal(3);
  expect(await page.locator(":is(button, input, select):visible").count()).to.equal(0);
  await page.locator("summary").last().click();
  expect(await page.getByText("I browse").isVisible()).to.equal(true);
});

test("a print holds the folded scenarios too", async () => {
  const page = await open("passing");
  const isDrawn = () => page.getByText("I browse").evaluate((step) => step.checkVisibility());
  expect(await isDrawn()).to.equal(false);
  await page.emulateMedia({ media: "print" });
  expect(await isDrawn()).to.equal(true);
});

test("a large report, whose steps are built on demand, can be searched, unfolded and printed", async () => {
  const page = await open("large");
  expect(await page.locator(".steps").count()).to.equal(0);
  await page.getByLabel("Search steps").fill("<img src=x");
  await page.getByText("Showing 1 of 204").waitFor();
  expect(await page.locator("q").textContent()).to.equal(HOSTILE);
  await page.getByLabel("Search steps").fill("");
  await page.getByText("Showing 204 of 204").waitFor();
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  expect(await page.locator(".steps").count()).to.equal(204);
  expect(await (await open("large", { javaScriptEnabled: false })).locator(".steps").count()).to.equal(204);
});

test("filters by tag, status and text work together", async () => {
  const page = await open("failing");
  const expectShown = async (...names) => {
    await page.getByText(`Showing ${names.length} of 4`).waitFor();
    expect(await shown(page)).to.deep.equal(names);
  };
  await page.getByLabel("Tag").selectOption("@account");
  await expectShown("Signing in", "Paying");
  await page.getByLabel("Status").selectOption("Could not test");
  await expectShown("Paying");
  await page.getByLabel("Search steps").fill("BONJOUR");
  await expectShown();
  await page.getByLabel("Status").selectOption("All");
  await expectShown("Signing in");
});

test("the button hands each passage of one run to the browser's voices, in its language", async () => {
  const page = await open("comparison", {}, () => {
    window.spoken = [];
    speechSynthesis.speak = (utterance) => {
      window.spoken.push([utterance.text, utterance.lang]);
      setTimeout(() => utterance.dispatchEvent(new Event("end")));
    };
  });
  await page.getByRole("button", { name: /Speak transcript\s+of Signing in in after/ }).click();
  await page.waitForFunction(() => !document.querySelector(".playing"));
  expect(await page.evaluate("spoken")).to.deep.equal([
    ["Saved", ""],
    ["Say ", "en"],
    ["bonjour", "fr"],
  ]);
});

test("the Speak button becomes Stop while it speaks", async () => {
  const page = await open("failing", {}, () => {
    speechSynthesis.speak = () => {};
  });
  await page.getByRole("button", { name: /^Speak/ }).click();
  await page.getByRole("button", { name: /^Stop/ }).click();
  expect(await page.getByRole("button", { name: /^Speak/ }).count()).to.equal(1);
});

test("a search is for a phrase, and opens its scenario at the hit", async () => {
  const page = await open("tools");
  await page.getByLabel("Search steps").fill("1 Tool found");
  await page.getByText("Showing 1 of 3").waitFor();
  expect(await page.locator(".hit:visible").allTextContents()).to.eql(["1 tool found"]);
  await page.keyboard.press("Enter");
  const isInWindow = (hit) => hit === document.activeElement && hit.getBoundingClientRect().bottom < innerHeight;
  expect(await page.locator(".hit").evaluate(isInWindow)).to.equal(true);
  await page.getByRole("button", { name: "Clear filters" }).click();
  await page.getByText("Showing 3 of 3").waitFor();
  expect([await page.locator("details[open], .hit").count(), new URL(page.url()).hash]).to.eql([0, ""]);
});

test("the address holds the filters, so the form and the list agree after Back and on opening a link", async () => {
  const page = await open("failing");
  await page.getByRole("link", { name: "1 Could not test" }).click();
  await page.getByText("Showing 1 of 4").waitFor();
  await page.getByLabel("Search steps").fill("pay");
  await page.waitForURL(/#text=pay&status=untested$/);
  await page.goto(page.url().replace("failing", "passing").split("#")[0]);
  for (const visit of [() => page.goBack(), () => page.reload()]) {
    await visit();
    await page.getByText("Showing 1 of 4").waitFor();
    const values = await Promise.all(["#text", "#status"].map((field) => page.inputValue(field)));
    expect([values, await shown(page)]).to.eql([["pay", "untested"], ["Paying"]]);
  }
});

test("a title unfolds its scenario, whose link opens it in a later run's report too", async () => {
  const page = await open("passing");
  await page.getByRole("heading", { name: "Browsing" }).click();
  const link = await page.getByRole("link", { name: "Link to Browsing" }).getAttribute("href");
  await page.goto(page.url().replace("passing", "large") + link);
  await page.getByText("I browse").waitFor();
  expect(await page.locator(":focus").textContent()).to.include("Browsing");
});

test("a failure is copied as text for a ticket, with the step's own line", async () => {
  const page = await open("failing", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByRole("button", { name: /Copy failure\s+of Signing in/ }).click();
  await page.getByRole("button", { name: /^Copied/ }).waitFor();
  expect((await page.evaluate(() => navigator.clipboard.readText())).split(/\r?\n/)).to.eql([
    ...[
      "Failed: Signing in",
      "Feature: Shop",
      "Where: a.feature:7",
      "Tested with: virtual 1.0, Chromium 156, Linux 6.1",
    ],
    ...["Tags: @account", "", 'Expected to hear "Sent".', 'Heard "Saved".', "It is hidden.", "", "Steps:"],
    ...["1. When I look", '   Heard "Saved"', '   Heard "Say bonjour"', "2. Then I judge"],
  ]);
});

test("a picture opens at its own size, and Escape gives focus back", async () => {
  const page = await open("failing", { viewport: { width: 768, height: 800 } });
  await page.getByRole("button", { name: "Enlarge" }).click();
  expect((await page.getByRole("dialog").locator("img").boundingBox()).width).to.be.at.least(1280);
  await page.keyboard.press("Escape");
  expect(await page.locator(":focus").textContent()).to.include("Enlarge");
});

test("at 768 pixels a finding has the width of the page, and silence is not called the wrong thing", async () => {
  const page = await open("failing", { viewport: { width: 768, height: 800 } });
  expect((await page.locator(".findings td").first().boundingBox()).width).to.be.above(600);
  expect(await (await open("silent")).locator(".kind").first().textContent()).to.equal("Heard nothing");
});

test("the report passes its own feature on the virtual reader", async () => {
  const site = await serveFolder(await folder);
  const { code, output } = await runCucumber([join(__dirname, "transcript.feature")], { EARSHOT_BASE_URL: site.url });
  site.close();
  expect(code, output).to.equal(0);
});
