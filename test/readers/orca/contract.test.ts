import { test } from "node:test";
import { expect } from "chai";
import { activate, press } from "../../../src/visit/acting";
import { choose } from "../../../src/visit/choosing";
import { expectFocusOn } from "../../../src/visit/focus";
import { expectHeard } from "../../../src/visit/hearing";
import { move, moveToTarget, walk } from "../../../src/visit/moving";
import { NEEDS_ORCA } from "../../support/orca";
import { heard, target } from "../../support/visits";
import { readerContract } from "../contract";

const { visitPage } = readerContract("orca", { ...NEEDS_ORCA, settings: { timeout: 8000 } });

test("the accelerator finds what it needs in this Orca", NEEDS_ORCA, async () => {
  expect((await visitPage("<p>Kale</p>")).reader.backend.orca.isAccelerated).to.equal(true);
});

test("the lines of an alert come in the page's order", NEEDS_ORCA, async (context) => {
  const lines = ["Beans", "Chard", "Dill", "Kale", "Leek"];
  const visit =
    await visitPage(`<button onclick="for (const line of box.children) line.textContent = line.id">Go</button>
    <div id="box" role="log">${lines.map((line) => `<p id="${line}">-</p>`).join("")}</div>`);
  if (Number.parseInt(visit.matrix.readerVersion, 10) >= 48) {
    return context.skip("Orca 48 drops an event within 100 ms of one like it: _ignore in event_manager.py.");
  }
  await activate(visit, target("Go", "button"));
  expect(await heard(visit)).to.eql(lines);
});

test(
  "a field is named though its label was read apart, and a landmark though it opens with a link",
  NEEDS_ORCA,
  async () => {
    const visit = await visitPage(`<nav aria-label="Site"><a href="#a">Seeds</a></nav>
    <label for="plot" style="display: block">Plot</label><input id="plot"><input type="number" aria-label="Rows" value="3">`);
    await moveToTarget(visit, target("Plot", "control"));
    await moveToTarget(visit, target("Site", "landmark"));
    await moveToTarget(visit, target("Rows", "field"));
    await expectHeard(visit, "Rows, spin button, 3");
  },
);

test("a jump from the top that misses the item once is made again", NEEDS_ORCA, async (context) => {
  const visit = await visitPage("<p>Beds</p><button>Dig</button>");
  context.mock.method(visit.reader.cursor, "toRole", async () => undefined, { times: 1 });
  await move(visit, { to: "next", role: { word: "button" } });
  await expectHeard(visit, "Dig, button");
});

test("a return from the browser's toolbar that Orca misses is made again", NEEDS_ORCA, async (context) => {
  const visit = await visitPage("<button>Dig</button>");
  await press(visit, "Tab", 2);
  const { orca } = visit.reader.backend;
  const takeSpeech = orca.takeSpeech.bind(orca);
  await visit.act("going back", () => {
    context.mock.method(orca, "takeSpeech", () => takeSpeech().slice(0, 0), { times: 1 });
    return visit.reader.press({ modifiers: ["Shift"], key: "Tab" });
  });
  await expectHeard(visit, "Dig, button");
});

test("a control that takes no focus is clicked once", NEEDS_ORCA, async () => {
  const visit = await visitPage(
    `<span role="button" onclick="note.append('Done ')">Dig</span><p id="note" aria-live="polite"></p>`,
  );
  await activate(visit, target("Dig", "button"));
  expect(await heard(visit)).to.eql(["Done"]);
});

test("an option can be chosen from a list box, though Orca says no role for it", NEEDS_ORCA, async () => {
  const visit = await visitPage(`<input role="combobox" aria-label="Herb" aria-expanded="true" aria-controls="herbs"
      onkeydown="if (event.key == 'ArrowDown') this.setAttribute('aria-activedescendant', herbs.children[this.at = (this.at ?? -1) + 1].id);
        if (event.key == 'Enter') note.textContent = 'Picked ' + this.ariaActiveDescendantElement.id">
    <ul role="listbox" id="herbs" aria-label="Herbs"><li role="option" id="basil">Basil<li role="option" id="chive">Chive</ul>
    <p id="note" role="status"></p>`);
  await choose(visit, "Chive", "Herb");
  await expectHeard(visit, "Picked chive");
});

test("an empty field can be asked for, in either mode", NEEDS_ORCA, async () => {
  const visit = await visitPage(`<p>Beds</p><input aria-label="Plot">`);
  await moveToTarget(visit, target("Plot", "field"));
  for (const mode of ["browse", "focus"]) {
    await visit.reader.setMode(mode);
    await move(visit, { to: "current" });
    await expectHeard(visit, "Plot, text field");
  }
});

test("a file field is found by its label, and a button with a colon is no field", NEEDS_ORCA, async () => {
  const visit = await visitPage(`<button>Plan: none</button><label>Plan <input type="file"></label>
    <label for="photo">Photo</label><input id="photo" type="file">`);
  for (const name of ["Plan", "Photo"]) {
    await moveToTarget(visit, target(name, "field"));
    await expectHeard(visit, "No file chosen");
  }
});

test("a read-only field is found, though Orca's key for fields passes over it", NEEDS_ORCA, async () => {
  const visit = await visitPage(`<p>Beds</p><input aria-label="Plot" readonly>`);
  await moveToTarget(visit, target("Plot", "field"));
  expect(visit.announcement.at(-1).text).to.include("Plot");
});

test("a list box and a date field are fields, though Orca calls neither one", NEEDS_ORCA, async () => {
  const visit = await visitPage(`<select multiple aria-label="Plot"><option>One<option>Two</select>
    <div role="listbox" aria-label="Bed" tabindex="0"><div role="option">Red</div></div><input type="date" aria-label="Sown">`);
  const roles = [];
  for (const name of ["Plot", "Bed", "Sown"]) {
    await moveToTarget(visit, target(name, "field"));
    roles.push(visit.announcement.at(-1).subjects.findLast((subject) => subject.name === name).role);
  }
  expect(roles).to.eql(["list box", "list box", "date field"]);
});

test("choosing in a multiple select speaks that option, and the page hears of it once", NEEDS_ORCA, async () => {
  const visit =
    await visitPage(`<label>Crops <select multiple onchange="log.push([...selectedOptions].map((o) => o.text))">
    <option>Kale<option selected>Leek<option>Sage</select></label><script>log = []</script>`);
  await choose(visit, "Sage", "Crops");
  expect(await heard(visit)).to.eql(["Sage."]);
  expect(await visit.page.evaluate("log")).to.eql([["Leek", "Sage"]]);
  expect(await visit.page.locator("option:checked").allTextContents()).to.eql(["Leek", "Sage"]);
});

test("a link that is made of blocks is one item", NEEDS_ORCA, async () => {
  const visit = await visitPage(`<p>Beds</p><a href="#a"><b style="display: block">2</b> Failed</a><p>Sheds</p>`);
  await walk(visit);
  expect(visit.announcement.map(({ neutral }) => neutral)).to.eql(["Beds.", "2 Failed, link", "Sheds."]);
  await moveToTarget(visit, target("2 Failed", "link"));
});

test("Orca stays on the first tab stop when the line before the page is taken away", NEEDS_ORCA, async () => {
  const visit = await visitPage(`<main><h1>Tools</h1><label><input type="checkbox"> Rake</label></main>`);
  await press(visit, "Tab");
  await press(visit, "Space");
  await expectHeard(visit, "checked");
});

test("a radio button that is chosen is checked, and a button that Enter presses is pressed", NEEDS_ORCA, async () => {
  const visit =
    await visitPage(`<h1>Pots</h1><button aria-pressed="false" onclick="this.ariaPressed = true">Clay</button>
    <label><input type="radio"> Large</label>`);
  await press(visit, "Tab");
  await press(visit, "Enter");
  await expectHeard(visit, "pressed");
  await activate(visit, target("Large", "radio button"));
  await expectHeard(visit, "checked");
});

test("focus is known where Orca has gone on to a tab that appeared", NEEDS_ORCA, async () => {
  const visit = await visitPage(`<div role="tablist"><button role="tab" aria-selected="true">Seeds</button></div>
    <button onclick="box.showModal()">Go</button><dialog id="box" aria-label="Confirm"><p>Really</p><button>Yes</button></dialog>`);
  await activate(visit, target("Go", "button"));
  await press(visit, "Escape");
  await expectFocusOn(visit, target("Go", "button"));
});

test(
  "browse mode keeps a person's keys, until focus comes to a field or the mode is switched",
  NEEDS_ORCA,
  async () => {
    const visit = await visitPage(`<body onkeydown="(window.keys ??= []).push(event.key)">
    <button>Pad</button><h2>North</h2><input aria-label="Plot">`);
    const pressed = (key) => visit.reader.pressThroughReader({ modifiers: [], key });
    await pressed("Tab");
    await visit.reader.setMode("focus");
    expect(await pressed("k")).to.equal(false);
    await visit.reader.setMode("browse");
    expect(await pressed("h")).to.equal(true);
    expect(visit.announcement.at(-1)).to.include({ neutral: "heading level 2, North", cause: "cursor" });
    await pressed("Tab");
    expect(await pressed("b")).to.equal(false);
    expect((await visit.page.evaluate("keys")).filter((key) => key.length === 1)).to.eql(["k", "b"]);
    expect(JSON.stringify(visit.log.all)).not.to.include(" mode");
  },
);

test("text is read by word and by character", NEEDS_ORCA, async () => {
  const visit = await visitPage("<p>Sow link kale</p>");
  const read = async (direction, unit) => (await visit.reader.readText({ direction, unit })).map(({ text }) => text);
  expect([await read("next", "character"), await read("next", "word"), await read("next", "word")]).to.eql([
    ["o"],
    ["Sow"],
    ["link"],
  ]);
});

test("two visits at once each hear only their own page", NEEDS_ORCA, async () => {
  const visits = [await visitPage("<h1>North</h1>"), await visitPage("<h1>South</h1>")];
  await Promise.all(visits.map(walk));
  const spoken = visits.map(({ announcement }) => announcement.map(({ neutral }) => neutral));
  expect(spoken).to.eql([["heading level 1, North"], ["heading level 1, South"]]);
});
