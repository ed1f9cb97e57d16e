import { test } from "node:test";
import { expect } from "chai";
import { launchBrowser } from "../../src/app/web/launch";
import { resolveSettings } from "../../src/settings/settings";
import { activate, press } from "../../src/visit/acting";
import { expectHeardWith } from "../../src/visit/hearing";
import { moveToTarget, walk } from "../../src/visit/moving";
import { open } from "../../src/visit/opening";
import { typeInto } from "../../src/visit/typing";
import { Visit } from "../../src/visit/visit";
import { heard, target } from "../support/visits";
import { readerContract } from "./contract";

const { visitPage, site } = readerContract("guidepup-virtual", {
  except: {
    "a walk goes into a frame and out again": "It cannot read frames, and says so.",
    "a confirm box is heard and answered": "It cannot read the browser's own boxes, and says so.",
  },
});

const messageOf = (step) =>
  step.then(
    () => "passed",
    (error) => `${error.name}: ${error.message}`,
  );

test("it speaks in Guidepup's words, under a policy that allows no script", async () => {
  const visit =
    await visitPage(`<!doctype html><meta http-equiv="Content-Security-Policy" content="default-src 'none'; require-trusted-types-for 'script'">
    <nav aria-label="Plots"><a href="#a">button</a></nav><p>heading, level 6</p><label><input type="checkbox"> Gift wrap</label>`);
  await walk(visit);
  expect(await heard(visit)).to.eql([
    "navigation, Plots",
    "link, button",
    "heading, level 6",
    "checkbox, Gift wrap, not checked",
    "Gift wrap",
  ]);
  expect(visit.announcement.map(({ subjects }) => subjects[0].role)).to.eql([
    "navigation landmark",
    "link",
    "text",
    "checkbox",
    "text",
  ]);
});

test("a field that ARIA has no role for is found as a field", async () => {
  const visit = await visitPage(`<input type="date" aria-label="Sown">`);
  await moveToTarget(visit, target("Sown", "field"));
  expect(visit.announcement.map(({ neutral }) => neutral)).to.eql(["Sown, date field"]);
});

test("a value or a description is not taken for a name", async () => {
  const visit = await visitPage(`<input value="Plot"><input aria-describedby="hint"><p id="hint">Plot</p>`);
  expect(await messageOf(moveToTarget(visit, target("Plot", "field")))).to.match(/^WrongSpeech/);
});

test("a password stays masked when the page shows it, and the page still has its value", async () => {
  const visit = await visitPage(`<input id="code" type="password" aria-label="Code" value="from-server">
    <button onclick="code.type = 'text'; note.textContent = code.value.length">Show</button><p id="note" role="status"></p>`);
  await walk(visit);
  await typeInto(visit, "turnip-42", "Code");
  await activate(visit, target("Show", "button"));
  await expectHeardWith(visit, "9", "polite");
  await walk(visit);
  expect(await heard(visit)).to.include("textbox, Code, ••••");
  expect(JSON.stringify(visit.log.all)).not.to.match(/turnip|from-server/);
});

test("what no browser would pass on is withheld", async () => {
  const visit =
    await visitPage(`<details><summary>More</summary>Folded</details><p id="gone" role="status" hidden></p><p id="note" role="status"></p>
    <button onclick="gone.textContent = 'Hidden'; note.innerHTML = '<div>One</div><div>two</div><i aria-hidden=true>tick</i>';
      document.body.insertAdjacentHTML('beforeend', '<p id=late role=status></p>'); late.textContent = 'New'">Go</button>`);
  await walk(visit);
  expect((await heard(visit)).join()).not.to.include("Folded");
  await activate(visit, target("Go", "button"));
  expect(await heard(visit)).to.eql(["polite: One two"]);
});

test("a change of state is said, and a change of position is not", async () => {
  const visit = await visitPage(`<div role="option" tabindex="0"
    onkeydown="if (event.key === 'a') this.ariaPosInSet = 40; else this.ariaSelected = true">Dill</div>`);
  await press(visit, "Tab");
  await press(visit, "a");
  expect(await heard(visit)).to.eql([]);
  await press(visit, "b");
  expect(visit.announcement.map(({ cause, subjects }) => [cause, subjects[0].states])).to.eql([
    ["change", ["selected"]],
  ]);
});

test("what it cannot read is a reason not to test, never silence", async () => {
  for (const markup of [
    `<iframe src="/framed"></iframe>`,
    `<div><template shadowrootmode="open"><button></button></template></div>`,
  ]) {
    expect(await messageOf(walk(await visitPage(markup)))).to.match(/^CouldNotTest.*frames or shadow roots/);
  }
  const visit = await visitPage(`<button onclick="confirm('Sure?')">Go</button>`);
  expect(await messageOf(activate(visit, target("Go", "button")))).to.match(/^CouldNotTest.*confirm box/);
});

const GO = (script) => `<button id="go" onclick="${script}">Go</button>`;
const CLOSED = `<x-box id="box"></x-box><script>const root = box.attachShadow({ mode: "closed" });
  root.innerHTML = "<p role=status></p><input>"</script>`;

const SPOKEN = {
  "an alert that is inserted": [GO("this.insertAdjacentHTML('afterend', '<p role=alert>Late</p>')"), "assertive: Late"],
  "an alert that is unhidden": [
    `${GO("note.hidden = false")}<p id="note" role="alert" hidden>Late</p>`,
    "assertive: Late",
  ],
  ariaNotify: [GO("document.ariaNotify('Saved')"), "polite: Saved"],
  "a region with a label": [
    `${GO("note.append('Saved')")}<p id="note" role="status" aria-label="News"></p>`,
    "polite: Saved",
  ],
  "focus on plain text": [`${GO("note.focus()")}<div id="note" tabindex="-1">All <b>done</b></div>`, "All done"],
  "a popover's button": [`<button popovertarget="tip">Go</button><p id="tip" popover>Tip</p>`, "button, Go, expanded"],
  "a group that focus enters": [
    `${GO("size.focus()")}<fieldset><legend>Pot</legend><select id="size" aria-label="Size"><option value="7">Large</select></fieldset>`,
    /^group, Pot \| combobox, Size, Large/,
  ],
  "a validation message": [
    `<form><input aria-label="Plot" required><button>Go</button></form>`,
    /assertive: Please fill/,
  ],
  "nothing of a silent check of validity": [
    `<form><input id="plot" aria-label="Plot" required><button type="button" onclick="plot.focus(); plot.checkValidity()">Go</button></form>`,
    "textbox, Plot, required",
  ],
};

for (const [name, [markup, speech]] of Object.entries(SPOKEN)) {
  test(`it says ${name}`, async () => {
    const visit = await visitPage(markup);
    await activate(visit, target("Go", "button"));
    const spoken = (await heard(visit)).join(" | ");
    if (typeof speech === "string") expect(spoken).to.equal(speech);
    else expect(spoken).to.match(speech);
  });
}

test("speech or focus out of its reach is a reason not to test", async () => {
  const cases = [
    [GO("root.firstChild.append('Saved')") + CLOSED, /live region in a frame or shadow root/],
    [GO("root.lastChild.focus()") + CLOSED, /follow focus into <x-box>/],
    [
      `${GO("frames[0].note.append('Saved')")}<iframe srcdoc="<p id=note role=status></p>"></iframe>`,
      /live region in a frame/,
    ],
  ];
  for (const [markup, reason] of cases) {
    const visit = await visitPage(markup);
    const message = await messageOf(activate(visit, target("Go", "button")).then(() => heard(visit)));
    expect(message)
      .to.match(/^CouldNotTest/)
      .and.match(reason);
  }
  for (const markup of [CLOSED, `<style>p::after { content: "Sold out" }</style><p>Kale</p>`]) {
    expect(await messageOf(walk(await visitPage(markup)))).to.match(/^CouldNotTest.*missed what is in/);
  }
});

test("a message that comes before the reader has started is heard", async () => {
  const visit = await visitPage(`<p id="note" role="status"></p>
    <script>addEventListener("DOMContentLoaded", () => setTimeout(() => note.append("Welcome")))</script>`);
  expect(await heard(visit)).to.eql(["Untitled", "polite: Welcome"]);
});

test("inline markup does not split a sentence, and a layout table is no table", async () => {
  const visit = await visitPage(`<style>i::before { content: "★" }</style>
    <table><tr><td>Pay £<b>12</b>.50 <em>now</em><i></i><br>Or later</table>`);
  await walk(visit);
  expect(await heard(visit)).to.eql(["Pay £12.50 now", "Or later"]);
});

test("no global, prototype or field name of the page breaks it", async () => {
  const names = ["childNodes", "parentElement", "parentNode", "getAttribute", "matches", "id", "nodeType", "localName"];
  const visit =
    await visitPage(`<form aria-label="Order">${names.map((name) => `<input type="hidden" name="${name}">`).join("")}
    <button type="button" onclick="note.append('Saved')">Go</button><p id="note" role="status"></p></form>
    <script>Map = Set = Range = getComputedStyle = null; Array.prototype.flatMap = Array.prototype.at = null</script>`);
  await walk(visit);
  expect(await heard(visit)).to.eql(["form, Order", "button, Go", "status"]);
  await activate(visit, target("Go", "button"));
  expect(await heard(visit)).to.eql(["polite: Saved"]);
});

test("Guidepup's own test helpers do not touch the page", async () => {
  const visit = await visitPage(`<input aria-label="Plot">`);
  await press(visit, "Tab");
  const touched = await visit.page.evaluate(`[
    Object.hasOwn(navigator, "clipboard"),
    !String(HTMLElement.prototype.focus).includes("native code"),
    ...Object.getOwnPropertyNames(document.querySelector("input")),
    ...Object.getOwnPropertyNames(document.body),
  ]`);
  expect(touched).to.eql([false, false]);
});

test("it attaches to an open page, twice over, and leaves it open", async (context) => {
  const settings = resolveSettings(
    { reader: "guidepup-virtual", baseUrl: (await site).url },
    { EARSHOT_BROWSER_PATH: process.env.EARSHOT_BROWSER_PATH },
  );
  const browser = await launchBrowser(settings);
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`${(await site).url}/two`);
  for (const heading of ["Sheds", "Beds"]) {
    const visit = await Visit.attach(page, settings);
    expect(await heard(visit)).to.eql([]);
    await walk(visit);
    expect(await heard(visit)).to.include(`heading, ${heading}, level 1`);
    await open(visit, "/one");
    expect(await heard(visit)).to.eql(["First page"]);
    await visit.close();
  }
  expect(await page.title()).to.equal("First page");
});
