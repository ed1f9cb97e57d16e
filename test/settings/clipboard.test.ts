import { test } from "node:test";
import { expect } from "chai";
import { open } from "../../src/visit/opening";
import { html } from "../support/server";
import { useVisits } from "../support/visits";

const FIELDS =
  "<input id=a value='spade and fork'><textarea id=b></textarea><div id=c contenteditable><b>Rake</b></div>";
const { start, site } = useVisits({ "/": html("Shed", FIELDS) });

async function shed(options = {}) {
  const visit = await start(options);
  await open(visit, "/");
  // Not `visit.page`, whose tab would never be used again.
  return { visit, page: visit.reader.tabs.page };
}

async function press(page, id, ...keys) {
  await page.focus(`#${id}`);
  for (const key of keys) await page.keyboard.press(`ControlOrMeta+${key}`);
}

const read = (page) => page.evaluate(() => navigator.clipboard.readText());
const arrives = async (page, text) => {
  for (let tries = 0; tries < 200 && (await read(page)) !== text; tries++) await page.waitForTimeout(50);
  expect(await read(page)).to.equal(text);
};

test("keys, commands and the API share one clipboard, and a page can take each event over", async () => {
  const { page } = await shed();
  await press(page, "a", "a", "x");
  await press(page, "b", "v", "v");
  expect([await page.inputValue("#a"), await page.inputValue("#b")]).to.eql(["", "spade and forkspade and fork"]);

  await page.evaluate(() => b.setSelectionRange(0, 5));
  expect(await page.evaluate(() => document.execCommand("copy"))).to.equal(true);
  expect(await read(page)).to.equal("spade");

  await page.evaluate(async () => {
    const types = { "text/plain": "Hoe", "text/html": "<i>Hoe</i>" };
    const blobs = Object.entries(types).map(([type, text]) => [type, new Blob([text], { type })]);
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
    await navigator.clipboard.read();
  });
  await press(page, "c", "a", "v");
  expect(await page.innerHTML("#c i")).to.equal("Hoe");

  await page.evaluate(() => {
    a.oncopy = ({ clipboardData }) => !!clipboardData.setData("text/plain", "Own");
    a.onpaste = ({ clipboardData }) => {
      document.title = clipboardData.getData("text");
      return false;
    };
  });
  await press(page, "a", "c", "v");
  expect([await page.title(), await page.inputValue("#a")]).to.eql(["Own", ""]);
});

test("what is copied reaches another site in the visit, but no other visit and not the browser's clipboard", async () => {
  const [one, other] = [await shed(), await shed()];
  const outside = await one.page.context().browser().newPage();
  await outside.setContent(FIELDS.replace("spade and fork", "Outside"));
  await press(outside, "a", "a", "c");

  await press(one.page, "b", "v");
  expect(await one.page.inputValue("#b")).to.equal("");
  await press(one.page, "a", "a", "c");
  await open(one.visit, (await site).otherSite);
  await arrives(one.page, "spade and fork");
  expect(await read(other.page)).to.equal("");
  await press(outside, "b", "v");
  expect(await outside.inputValue("#b")).to.equal("Outside");
  await outside.close();
});

test("a tab that is used again has an empty clipboard that works", async () => {
  const pages = new Set();
  for (const text of ["a", "b", "c", "d"]) {
    const { visit, page } = await shed();
    pages.add(page);
    expect(await read(page)).to.equal("");
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await open(visit, "/?again");
    await arrives(page, text);
    await visit.close();
  }
  expect(pages.size).to.be.below(4);
});
