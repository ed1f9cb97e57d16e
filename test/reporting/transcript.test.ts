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

const shown = (page) => page.locator("h3:visible > :last-child").allTextContents();

test("axe-core finds nothing, and nothing overflows, in light and dark and at 320 pixels", async () => {
  for (const name of ["failing", "passing", "comparison"]) {
    for (const [colorScheme, width] of [
      ["light", 1280],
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
  await page.locator("summary").first().click();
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
  await page.waitForFunction(() => !document.querySelector("[aria-pressed=true]"));
  expect(await page.evaluate("spoken")).to.deep.equal([
    ["Saved", ""],
    ["Say ", "en"],
    ["bonjour", "fr"],
  ]);
});

test("the report passes its own feature on the virtual reader", async () => {
  const site = await serveFolder(await folder);
  const { code, output } = await runCucumber([join(__dirname, "transcript.feature")], { EARSHOT_BASE_URL: site.url });
  site.close();
  expect(code, output).to.equal(0);
});
