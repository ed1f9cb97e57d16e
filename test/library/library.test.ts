import { rejects } from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { expect } from "chai";
import { launchBrowser } from "../../src/app/web/launch";
import {
  attach,
  CouldNotTest,
  expectAnnouncement,
  open,
  openHtml,
  readAnnouncements,
  WrongSpeech,
} from "../../src/library";
import { resolveSettings } from "../../src/settings/settings";
import { launch, ROOT } from "../support/cucumber";
import { marked, NEEDS_PROC } from "../support/marked";
import { NEEDS_ORCA } from "../support/orca";
import { html, serve } from "../support/server";

const QUICK = { timeout: 500 };
const CHANNELS = '<div role="group" aria-label="Channels"><button aria-pressed="true">Email</button></div>';
const FORM = `<h1>Join</h1><label>Password <input type="password" id="word"></label>
  <label>Size <select><option>Small<option>Large</select></label>
  <button onclick="note.textContent = 'Saved ' + word.value">Save</button><p id="note" role="status"></p>`;

test("expectAnnouncement passes on the whole reading, and on nothing less unless asked", async () => {
  const matrix = await expectAnnouncement(CHANNELS, ["Channels, group", "Email, button, pressed"]);
  expect(matrix).to.include({ reader: "virtual", browser: "Chromium" });
  await rejects(expectAnnouncement(CHANNELS, ["Channels, group", "Email, button"], QUICK), WrongSpeech);
  await expectAnnouncement({ outerHTML: CHANNELS }, ["Channels", "pressed"], {
    exact: false,
    reader: "guidepup-virtual",
  });
  await rejects(expectAnnouncement(CHANNELS, ["pressed", "Channels"], { exact: false, ...QUICK }), WrongSpeech);
  await rejects(expectAnnouncement(CHANNELS, []), /empty/);
});

test("an address or a path is opened", async () => {
  const { url } = await serve({ "/": html("Home", "<h1>Tools</h1>") });
  expect((await readAnnouncements(new URL(url))).announcements).to.eql(["heading level 1, Tools"]);
  await rejects(open("/missing", { baseUrl: url }), /404/);
});

test("a reader moves, acts and expects, and gives no password away", async () => {
  await using reader = await openHtml(FORM, QUICK);
  expect(await reader.next("heading")).to.eql(["heading level 1, Join"]);
  expect(await reader.next("heading")).to.eql([]);
  await reader.choose("Large", "Size");
  await reader.type("hunter2!x", "Password");
  await reader.activate("Save", "button");
  await reader.expectAnnouncement("Saved", { once: true, politeness: "polite" });
  await reader.expectFocusOn("Save");
  await rejects(reader.expectAnnouncement("Saved", { politeness: "assertive" }), WrongSpeech);
  await rejects(reader.expectNoAnnouncement(), /Saved ••••/);
  expect(reader.transcript).to.include("Saved ••••");
  expect((await reader.audit()).checked).to.be.above(0);
});

test("an audit that is expected to pass throws on a finding, unless its rule is skipped", async () => {
  const reader = await openHtml("<title>Plots</title><h1>Plots</h1><img src='data:,'>", QUICK);
  await rejects(reader.expectAuditToPass(), { name: "WrongSpeech", message: /Rule: image-alt/ });
  await reader.expectAuditToPass({ skip: ["names"] });
  await reader.close();
});

test("a reader does all that a step can, and names an item by its number or scope", async () => {
  const row = (name) =>
    `<tr><th scope="row">${name}<td><button onclick="note.textContent = '${name} gone'">Remove</button>`;
  const page = `<h1>Bills</h1><table><tr><th>Bill<th>Action${row("One")}${row("Two")}</table><p id="note" role="status"></p>
    <input type="file" aria-label="Plan" onchange="note.textContent = files[0].name"><a href="/next">On</a>`;
  const { url } = await serve({ "/": html("Bills", page), "/next": html("Next", "<p>Next") });
  await using reader = await open(url, QUICK);
  expect(await reader.activate({ name: "Remove", in: { name: "Two", role: "row" } })).to.eql(["Two gone"]);
  await reader.expectFocusOn({ name: "Remove", number: 2 });
  await reader.attachFile(__filename, "Plan");
  expect(await reader.wait(0)).to.include("library.test.ts");
  await reader.expectAnnouncedAs("On", "link");
  await reader.expectHeadings([[1, "Bills"]]);
  await reader.expectTabOrder(["Remove", "Remove", "Plan", "On, link"]);
  await reader.step('When I activate the "On" link');
  await reader.step("I should hear exactly:", [["Next"]]);
  expect(await reader.back()).to.include("Bills");
  expect(await reader.reload()).to.eql(["Bills"]);
  await rejects(reader.step("I move the cursor to the previous heading"), WrongSpeech);
  expect(await reader.readText("next", "character")).to.have.lengthOf(1);
  await rejects(reader.passTime(1, "minute"), /"minute" is not one of seconds, minutes, hours/);
  await rejects(reader.step("the headings should be:"), /needs a table/);
  await rejects(reader.step('I click the "On" link'), /I activate the "On" link/);
  await rejects(reader.activate({ name: "Remove", within: "Two" }), /has no "within"/);
  await rejects(reader.activate({ name: "Remove", in: { name: "Two" } }), /Give the role of "Two"/);
});

test("misuse fails, and never passes", async () => {
  const reader = await openHtml(FORM, QUICK);
  await rejects(reader.next("headline"), /"headline" is not a role/);
  await rejects(reader.expectAnnouncement("Untitled", { assertive: true }), /cannot be checked/);
  const unawaited = reader.activate("Save");
  await rejects(reader.expectNoAnnouncement("Saved"), /await/);
  await unawaited;
  await reader.close();
  await rejects(reader.next(), CouldNotTest);
  await rejects(readAnnouncements(undefined), /nothing to read/);
});

test("it attaches to a Playwright page, and leaves it open", async (context) => {
  const browser = await launchBrowser(resolveSettings());
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.setContent(FORM);
  const reader = await attach(page);
  await page.getByLabel("Password").fill("hunter2!x");
  expect(await reader.act("saving", () => page.getByText("Save").click())).to.include("Saved ••••");
  await reader.close();
  expect((await readAnnouncements(page)).announcements[0]).to.equal("heading level 1, Join");
  expect(page.isClosed()).to.equal(false);
});

async function expectCleanExit(reader) {
  const mark = marked();
  const script = `const { openHtml, readAnnouncements } = require("./src/library");
    let launches = 0;
    require("node:diagnostics_channel").subscribe("child_process", () => launches++);
    (async () => {
      await readAnnouncements("<p>One");
      const atFirst = launches;
      const neverClosed = await openHtml("<h1>Two</h1>");
      console.log(atFirst > 0, launches - atFirst, await neverClosed.next("heading"));
      ${reader === "orca" ? "await neverClosed.close();" : ""}
    })();`;
  const args = ["--require", join(ROOT, "scripts/register.js"), "-e", script];
  const { code, output } = await launch(process.execPath, args, { env: { ...mark.env, EARSHOT_READER: reader } }).done;
  expect(code, output).to.equal(0);
  expect(await mark.survivors()).to.eql([]);
  expect(readdirSync(mark.folder).filter((name) => /playwright|earshot/.test(name))).to.eql([]);
  return output;
}

test("a script's visits share a browser, and it ends with nothing left", NEEDS_PROC, async () => {
  expect(await expectCleanExit("virtual")).to.include("true 0 [ 'heading level 1, Two' ]");
});

test("a script that used Orca ends with nothing left", NEEDS_ORCA, async () => {
  expect(await expectCleanExit("orca")).to.match(/Two heading/);
});
