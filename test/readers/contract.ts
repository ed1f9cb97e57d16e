// What every driver must do, in neutral words. A driver's test file calls `readerContract`.
import { test } from "node:test";
import { expect } from "chai";
import { parseChord } from "../../src/app/web/keys";
import { READERS } from "../../src/readers/catalogue";
import { activate, press } from "../../src/visit/acting";
import { expectErrorSummaryToList } from "../../src/visit/error-summary";
import { expectFocusNotLost, expectFocusOn } from "../../src/visit/focus";
import {
  expectHeard,
  expectHeardInFull,
  expectHeardInOrder,
  expectNotHeard,
  expectSilence,
} from "../../src/visit/hearing";
import { move, moveToTarget, moveToText, tryMove, walk } from "../../src/visit/moving";
import { goBack, open } from "../../src/visit/opening";
import { subjectsOf } from "../../src/visit/stops";
import { tabThrough, tabTo } from "../../src/visit/tabbing";
import { typeInto } from "../../src/visit/typing";
import { html } from "../support/server";
import { target, useVisits } from "../support/visits";

const ROUTES = {
  "/one": html("First page", `<h1>Beds</h1><a href="/two">Onward</a> <a href="/two" target="_blank">Aside</a>`),
  "/two": html("Second page", "<h1>Sheds</h1><p>Keys are at the gate</p>"),
  "/framed": html("Framed", "<button>Inner</button>"),
};

const summaryPage = (summary) => `
  <div id="box" tabindex="-1" hidden onblur="this.removeAttribute('tabindex')">${summary}</div>
  <p id="note" hidden>Enter a plot</p><input aria-label="Plot" onfocus="window.reached = true">
  <button onclick="box.hidden = note.hidden = false; box.focus()">Send</button>`;

const causesOf = (visit, words) =>
  visit.announcement.filter(({ text }) => text.includes(words)).map(({ cause }) => cause);
const namesOf = (speech, role) => subjectsOf(speech).flatMap((subject) => (subject.role === role ? subject.name : []));

async function failureOf(step) {
  const error = await step.then(
    () => expect.fail("The step passed."),
    (thrown) => thrown,
  );
  expect(error.name, error.message).to.equal("WrongSpeech");
  return error.message;
}

async function stopsOf(visit, word?) {
  const stops = [];
  for await (const stop of visit.reader.stops(word && { word })) stops.push(stop);
  return stops;
}

const CASES = {
  "a page load says the title": async ({ start }) => {
    const visit = await start();
    await open(visit, "/one");
    await expectHeard(visit, "First page");
    expect(causesOf(visit, "First page")).to.eql(["page load"]);
  },

  "a walk gives every item once, in order, with its role": async ({ visitPage }) => {
    const visit = await visitPage(
      `<h1>Beds</h1><p>Dig early</p><a href="#a">Rota</a><h2>North</h2><button>Save</button>`,
    );
    await walk(visit);
    await expectHeardInOrder(visit, [
      "heading level 1, Beds",
      "Dig early",
      "Rota, link",
      "level 2, North",
      "Save, button",
    ]);
    expect(namesOf(visit.announcement, "heading")).to.eql(["Beds", "North"]);
    expect(causesOf(visit, "Save")).to.eql(["cursor"]);
  },

  "identical neighbours do not end the page": async ({ visitPage }) => {
    const visit = await visitPage(`${"<div><button>More</button></div>".repeat(3)}<p>Last words</p>`);
    await walk(visit);
    expect(namesOf(visit.announcement, "button")).to.eql(["More", "More", "More"]);
    await expectHeard(visit, "Last words");
  },

  "the cursor stops at both ends": async ({ visitPage }) => {
    const visit = await visitPage("<h1>Top</h1><h2>Bottom</h2>");
    await move(visit, { to: "first" });
    expect(await tryMove(visit, { to: "previous" })).to.equal(false);
    await move(visit, { to: "next" });
    await expectHeard(visit, "Bottom");
    expect(await tryMove(visit, { to: "next" })).to.equal(false);
    expect(await tryMove(visit, { to: "next", role: { word: "link" } })).to.equal(false);
    await move(visit, { to: "current" });
    await expectHeard(visit, "Bottom");
  },

  "jumps go both ways, by role and by level": async ({ visitPage }) => {
    const visit = await visitPage(`<p>Intro</p><h1>Beds</h1><a href="#a">Rota</a><h3>Kale</h3><h2>South</h2>`);
    await move(visit, { to: "next", role: { word: "heading", level: 2 } });
    await expectHeard(visit, "heading level 2, South");
    await move(visit, { to: "previous", role: { word: "link" } });
    await expectHeard(visit, "Rota, link");
  },

  "stops include the first item, and an earlier one can be landed on": async ({ visitPage }) => {
    const visit = await visitPage("<h1>One</h1><p>After one</p><h2>Two</h2><p>After two</p><h2>Three</h2>");
    const stops = await stopsOf(visit, "heading");
    expect(stops.flatMap(({ speech }) => namesOf(speech, "heading"))).to.eql(["One", "Two", "Three"]);
    expect(namesOf(await stops[1].land(), "heading")).to.eql(["Two"]);
    await move(visit, { to: "next" });
    await expectHeard(visit, "After two");
  },

  "disabled controls are found": async ({ visitPage }) => {
    const visit = await visitPage(
      `<p>Extras</p><input aria-label="Note" disabled><div><button disabled>Send</button></div>`,
    );
    await moveToTarget(visit, target("Note", "field"));
    await moveToTarget(visit, target("Send", "button"));
    await expectHeard(visit, "disabled");
  },

  "text is not taken for a role or for a label": async ({ visitPage }) => {
    const visit = await visitPage("<p>Save button</p><p>See heading level 6</p><div>Plot <input></div>");
    await failureOf(moveToTarget(visit, target("Save", "button")));
    await failureOf(moveToTarget(visit, target("Plot", "field")));
    await walk(visit);
    expect(namesOf(visit.announcement, "heading")).to.eql([]);
  },

  "a walk goes into a frame and out again": async ({ visitPage }) => {
    const visit = await visitPage(`<p>Before</p><iframe title="Box" src="/framed"></iframe><p>After</p>`);
    await walk(visit);
    await expectHeardInOrder(visit, ["Before", "Inner, button", "After"]);
    expect(namesOf(visit.announcement, "button")).to.eql(["Inner"]);
  },

  "travel is not part of the announcement, and silence is silence": async ({ visitPage }) => {
    const visit = await visitPage("<p>Order saved</p><button>Save</button>");
    await activate(visit, target("Save", "button"));
    await expectSilence(visit);
  },

  "activation is trusted, and a late live message is heard": async ({ visitPage }) => {
    const visit = await visitPage(`<p id="note" role="status"></p>
      <button onclick="const real = event.isTrusted; fetch('/slow?ms=400').then(() => note.textContent = real ? 'Copied' : 'Blocked')">Go</button>`);
    await activate(visit, target("Go", "button"));
    await failureOf(expectNotHeard(visit, "Copied"));
    expect(causesOf(visit, "Copied")).to.eql(["live region"]);
  },

  "a change of state is heard": async ({ visitPage }) => {
    const visit = await visitPage(`<p>Extras</p><label><input type="checkbox"> Gift wrap</label>`);
    await activate(visit, target("Gift wrap", "checkbox"));
    await expectHeard(visit, "checked");
    await press(visit, "Space");
    await expectHeard(visit, "not checked");
  },

  "Tab starts before the first control, and a round ends on the last": async ({ visitPage }) => {
    const visit = await visitPage(`<a href="#a">Rota</a> <input aria-label="Plot"> <button>Save</button>`);
    await press(visit, "Tab");
    expect(causesOf(visit, "Rota")).to.eql(["focus"]);
    await tabThrough(visit);
    await expectHeardInOrder(visit, ["Rota, link", "Plot, text field", "Save, button"]);
    await expectFocusOn(visit, target("Save", "button"));
    await tabTo(visit, target("Plot", "field"));
    await expectFocusOn(visit, target("Plot", "field"));
    await failureOf(expectFocusOn(visit, target("Save", "button")));
  },

  "a key that is sent to the page reaches it, even one that is a reader's command": async ({ visitPage }) => {
    const visit = await visitPage(`<button onkeydown="(window.keys ??= []).push(event.key)">Pad</button><h2>Next</h2>`);
    await moveToTarget(visit, target("Pad", "button"));
    for (const key of ["h", "Down", "?"]) await visit.reader.press(parseChord(key));
    const keys = await visit.page.evaluate("keys");
    expect(keys.filter((key) => key !== "Shift")).to.eql(["h", "ArrowDown", "?"]);
    await move(visit, { to: "next", role: { word: "heading" } });
    await expectHeard(visit, "Next");
  },

  "any text can be typed, and a password is never spoken": async ({ visitPage }) => {
    const visit = await visitPage(`<input aria-label="Plot" value="old"> <input aria-label="Code" type="password">`);
    const text = `h k "é" \\ $(x) 菜`;
    await typeInto(visit, text, "Plot");
    await typeInto(visit, "turnip-42", "Code");
    await tabTo(visit, target("Code", "field"));
    const values = await visit.page.locator("input").evaluateAll((inputs) => inputs.map(({ value }) => value));
    expect(values).to.eql([text, "turnip-42"]);
    expect(JSON.stringify(visit.log.all)).not.to.include("turnip");
  },

  "the cursor follows focus": async ({ visitPage }) => {
    const visit = await visitPage(
      `<button onclick="north.focus()">Go</button><p>Between</p><h2 id="north" tabindex="-1">North</h2><p>Kale</p>`,
    );
    await activate(visit, target("Go", "button"));
    await expectHeard(visit, "North");
    expect(causesOf(visit, "North")).to.eql(["focus"]);
    await move(visit, { to: "next" });
    await expectHeard(visit, "Kale");
  },

  "focus that falls off a removed button is lost": async ({ visitPage }) => {
    const visit = await visitPage(`<h1>Beds</h1><button onclick="this.remove()">Remove</button><p>Kale</p>`);
    await activate(visit, target("Remove", "button"));
    await failureOf(expectFocusNotLost(visit));
  },

  "a modal dialog confines the cursor": async ({ visitPage }) => {
    const visit = await visitPage(`<button onclick="box.showModal()">Go</button><a href="#x">Behind</a>
      <dialog id="box" aria-label="Confirm"><p>Really</p><button>Yes</button></dialog>`);
    await activate(visit, target("Go", "button"));
    await expectHeard(visit, "Yes");
    await walk(visit);
    await expectHeardInOrder(visit, ["Really", "Yes, button"]);
    await expectNotHeard(visit, "Behind");
  },

  "a modal dialog is named as it opens": async ({ visitPage }, reader, context) => {
    const visit = await visitPage(`<button onclick="box.showModal()">Go</button><a href="#x">Behind</a>
      <dialog id="box" aria-label="Confirm"><p>Really</p><button>Yes</button></dialog>`);
    if (reader === "orca" && Number.parseInt(visit.matrix.browserVersion, 10) > 156) {
      return context.skip("On Chromium 161, Orca 43 and 48 do not speak this dialog's name.");
    }
    await activate(visit, target("Go", "button"));
    await expectHeard(visit, "Confirm");
  },

  "a bookmark puts the cursor and focus back, unheard": async ({ visitPage }) => {
    const visit = await visitPage(`<button>One</button><p>Middle</p><button>Two</button>`);
    await tabTo(visit, target("One", "button"));
    const [focus, before] = [await visit.reader.focusId(), visit.log.all.length];
    const restore = await visit.reader.bookmark();
    await (await stopsOf(visit)).at(-1).land();
    await visit.reader.focusCursor();
    expect(await visit.reader.focusId()).not.to.equal(focus);
    await restore();
    await visit.rest("before verdict");
    expect([await visit.reader.focusId(), visit.log.all.length]).to.eql([focus, before]);
    await move(visit, { to: "next" });
    await expectHeard(visit, "Middle");
  },

  "the reader follows a link, and going back": async ({ start }) => {
    const visit = await start();
    await open(visit, "/one");
    await activate(visit, target("Onward", "link"));
    await expectHeard(visit, "Second page");
    await moveToText(visit, "Keys are at the gate");
    await goBack(visit);
    await walk(visit);
    expect(namesOf(visit.announcement, "heading")).to.eql(["Beds"]);
  },

  "the reader follows a new tab": async ({ start }) => {
    const visit = await start();
    await open(visit, "/one");
    await activate(visit, target("Aside", "link"));
    await expectHeard(visit, "Second page");
    await walk(visit);
    expect(namesOf(visit.announcement, "heading")).to.eql(["Sheds"]);
  },

  "a confirm box is heard and answered": async ({ visitPage }) => {
    const visit = await visitPage(`<p id="note" role="status"></p>
      <button onclick="const yes = confirm('Dig it up?'); setTimeout(() => note.textContent = yes ? 'Dug' : 'Kept', 300)">Go</button>`);
    await activate(visit, target("Go", "button"));
    await expectHeard(visit, "Dig it up");
    await press(visit, "Escape");
    await expectHeard(visit, "Kept");
    await activate(visit, target("Go", "button"));
    await press(visit, "Enter");
    await expectHeard(visit, "Dug");
  },

  "a team's own Playwright calls are heard": async ({ visitPage }) => {
    const visit = await visitPage(`<h1>Beds</h1><a href="#a" id="rota">Rota</a><p id="note" role="status"></p>`);
    await moveToText(visit, "Beds");
    await visit.page.focus("#rota");
    await expectHeard(visit, "Rota, link");
    await visit.page.evaluate("note.textContent = 'Saved'");
    await expectHeard(visit, "Saved");
  },

  "an error summary is read to its end and no further": async ({ visitPage }) => {
    const visit = await visitPage(
      summaryPage(
        `<h2 id="title">There is a problem</h2><ol><li><a href="#a">Enter a name</a><li>Enter a date</ol>`,
      ).replace('id="box"', 'id="box" role="group" aria-labelledby="title"'),
    );
    await activate(visit, target("Send", "button"));
    await expectErrorSummaryToList(visit, "Enter a date");
    await expectErrorSummaryToList(visit, "Enter a name");
    expect(await failureOf(expectErrorSummaryToList(visit, "Enter a plot"))).not.to.match(/said .*Enter a plot/);
    await press(visit, "Tab");
    await expectFocusOn(visit, target("Enter a name", "link"));
    expect(await visit.page.evaluate("window.reached")).to.equal(undefined);
  },

  "an alert that takes no focus is a summary too": async ({ visitPage }) => {
    const visit = await visitPage(`<div id="box" role="alert"></div><p>Enter a plot</p>
      <button onclick="box.innerHTML = '<h2>There is a problem</h2><ul><li>Enter a name<li>Enter a date</ul>'">Send</button>`);
    await activate(visit, target("Send", "button"));
    await expectErrorSummaryToList(visit, "Enter a date");
    await failureOf(expectErrorSummaryToList(visit, "Enter a plot"));
  },

  "visits share nothing": async ({ visitPage }) => {
    for (let round = 0; round < 2; round++) {
      const visit = await visitPage(`<p id="note" role="status"></p>
        <button onclick="note.textContent = 'Visit ' + (localStorage.visits = 1 + Number(localStorage.visits ?? 0))">Go</button>`);
      await activate(visit, target("Go", "button"));
      await expectHeard(visit, "Visit 1");
      await visit.close();
    }
  },

  "a reader that can move between cells says the new one": async ({ visitPage }, reader) => {
    const visit = await visitPage(`<table><caption>Yield</caption><tr><th>Crop<th>Kilos
      <tr><th scope="row">Leek<td>12<tr><th scope="row">Kale<td>30</table>`);
    await moveToText(visit, "Leek");
    const right = move(visit, { to: "cell", side: "right" });
    if (!READERS[reader].abilities.includes("move between table cells")) {
      return expect((await right.catch((error) => error)).message).to.include("cannot move between table cells");
    }
    await right;
    await expectHeardInOrder(visit, ["12"]);
    expect(await tryMove(visit, { to: "cell", side: "right" })).to.equal(false);
  },

  "a reader that cannot tell cut-off speech names the one that can": async ({ start }, reader, context) => {
    if (READERS[reader].abilities.includes("tell when speech is cut short")) return context.skip("It can tell.");
    const error = await expectHeardInFull(await start(), "Kale").catch((thrown) => thrown);
    expect(`${error.name}: ${error.message}`).to.match(/^CouldNotTest: .*cut short.*set to virtual\.$/);
  },
};

/**
 * - `settings`: further options for each visit.
 * - `skip`: a reason to skip every case.
 * - `except`: the reason, by the name of each case that this reader really cannot meet.
 * - `only`: a pattern for the cases to run, where all would take too long.
 */
export function readerContract(reader, { settings = {}, skip = false, except = {}, only = /./ } = {}) {
  expect(CASES).to.include.keys("visits share nothing", ...Object.keys(except));
  const visits = useVisits(ROUTES, { reader, ...settings });
  for (const [name, run] of Object.entries(CASES).filter(([name]) => only.test(name))) {
    test(`${reader}: ${name}`, { skip: skip || except[name] || false }, (context) => run(visits, reader, context));
  }
  return visits;
}
