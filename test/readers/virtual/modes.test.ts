import { test } from "node:test";
import { expect } from "chai";
import { expectHeard, expectSilence } from "../../../src/visit/hearing";
import { useVisits } from "../../support/visits";
import { click, goTo, hears, key, mode, next, tab, typing, walk } from "./cases";

const { visitPage } = useVisits();
/** It says each key that reaches the page. */
const ECHO = `<p id="n" role="status"></p><script>onkeydown = ({ key }) => /Tab|Shift|Control/.test(key) || (n.textContent = "Got " + key)</script>`;
const APP = `<h1>Talks</h1><div role="application" aria-label="Slides"><h2>Compost</h2><p>Turn it.</p><button>On</button><div role="document"><p>Notes</p></div></div><p>End</p>`;

hears(visitPage, {
  "in browse mode the arrow keys and letters move the cursor, also past a field": [
    `<button>One</button><input aria-label="Two"><p>Three</p><h2>Four</h2>${ECHO}`,
    tab,
    key("Down"),
    ["Two, text field"],
    key("Down"),
    ["Three"],
    key("Right"),
    ["h"],
    key("End"),
    ["e"],
    key("h"),
    ["heading level 2, Four"],
    key("Shift+b"),
    ["One, button"],
    key("z"),
    [],
  ],
  "Escape and shortcuts reach the page in browse mode": [
    `<button>One</button>${ECHO}`,
    tab,
    key("Escape"),
    ["Got Escape"],
    key("Control+k"),
    ["Got k"],
  ],
  "Enter and Space click in browse mode, and send no key": [
    `<div role="button" onclick="n.textContent = 'Clicked ' + ++window.k">One</div>${ECHO}<script>k = 0</script>`,
    goTo("One"),
    key("Enter"),
    ["Clicked 1"],
    key("Space"),
    ["Clicked 2"],
  ],
  "Enter with focus on a container activates its first item": [
    `<div tabindex="0" onclick="n.textContent = 'Clicked ' + event.target.localName"><p>Text</p></div>${ECHO}`,
    tab,
    key("Enter"),
    ["Clicked p"],
  ],
  "Enter on a field that the arrow keys reached brings focus mode": [
    `<p>Top</p><input aria-label="Two">${ECHO}`,
    key("Down", 2),
    key("Enter"),
    [],
    key("h"),
    ["Got h"],
  ],
  "focus mode that was asked for lasts while focus moves, until it is switched off": [
    `<button>One</button><button>Two</button><p>Three</p>${ECHO}`,
    tab,
    mode("focus"),
    ["focus mode"],
    tab,
    key("Down"),
    ["Got ArrowDown"],
    mode("browse"),
    key("Down"),
    ["Three"],
  ],
  "browse mode that was asked for in a field lasts until focus moves": [
    `<input aria-label="One"><p>Text</p><input aria-label="Two">${ECHO}`,
    tab,
    mode("browse"),
    key("Down"),
    ["Text"],
    tab,
    key("x"),
    ["Got x"],
  ],
  "a toolbar and an application bring focus mode, and a checkbox does not": [
    `<div role="toolbar"><button>A</button></div><div role="application"><button>B</button></div><input type="checkbox" aria-label="C"><p>D</p>${ECHO}`,
    tab,
    key("a"),
    ["Got a"],
    tab,
    key("b"),
    ["Got b"],
    tab,
    key("Down"),
    ["D"],
  ],
  "in an application the cursor reaches controls and documents, and no other text": [
    APP,
    walk,
    ["heading level 1, Talks", "Slides, application", "On, button", "Notes", "End"],
  ],
  "a button in a column header says the new order": [
    `<table><tr><th><button onclick="this.parentNode.ariaSort = 'descending'">Date</button><th>Sum<tr><td>May<td>1</table>`,
    click("Date"),
    ["sorted descending"],
  ],
  "a row that is recycled under focus is a new row": [
    `<div role="grid" aria-rowcount="-1"><div role="row" id="r" aria-rowindex="1"><div role="rowheader" id="h">May</div><div role="gridcell" tabindex="0" id="c">3</div></div></div>
     <script>onkeydown = ({ key }) => { if (key == "PageDown") { r.ariaRowIndex = 51; h.textContent = "June"; c.textContent = 4 } }</script>`,
    tab,
    ["grid, 2 columns", "May, 3, cell, row 1, column 2"],
    key("PageDown"),
    ["June, 4, cell, row 51"],
  ],
  "a set of unknown size gives no size": [
    `<ul><li aria-setsize="-1">Leek</ul><div role="listbox" aria-label="Seeds"><div role="option" aria-posinset="37" aria-setsize="-1">Kale</div></div>`,
    walk,
    ["list", "Leek", "out of list", "Seeds, list box", "Kale, option, not selected, item 37"],
  ],
  "the options of an open select are items, and one can be activated": [
    `<select aria-label="Wood"><option>Ash<option>Oak<option>Elm</select>`,
    click("Wood", "combo box"),
    next(),
    ["Ash, option, selected, 1 of 3"],
    click("Elm", "option"),
    goTo("Wood", "combo box"),
    ["Wood, combo box, Elm, collapsed"],
  ],
  "an option of a closed select can be sought and activated": [
    `<select aria-label="Wood"><option>Ash<option disabled>Oak<option>Elm</select>`,
    click("Elm", "option"),
    walk,
    ["Wood, combo box, Elm, collapsed"],
  ],
  "activating a suggestion leaves focus in its field": [
    `<input id="i" role="combobox" aria-label="Town" aria-expanded="true" onblur="l.remove()"><ul id="l" role="listbox"><li role="option" tabindex="-1" onclick="i.value = 'Leeds'">Leeds</ul>`,
    tab,
    click("Leeds", "option"),
    ["Leeds"],
  ],
});

test("a failure after a key that the reader kept says so", async () => {
  const visit = await visitPage(`<button>One</button>${ECHO}`);
  await tab(visit);
  await key("d")(visit);
  const { message } = await expectHeard(visit, "Got d").catch((error) => error);
  expect(message).to.include('it kept "d" from the page').and.include("I switch to focus mode");
});

test("a datalist's suggestions are not taken for silence", async () => {
  const visit = await visitPage(`<input aria-label="Wood" list="l"><datalist id="l"><option>Oak</datalist>`);
  await tab(visit);
  expect(await key("Down")(visit).catch(({ name, message }) => `${name}: ${message}`)).to.match(
    /^CouldNotTest.*datalist/,
  );
});

test("nor is what typing there says, or a caret that the browser hides", async () => {
  const visit = await visitPage(
    `<input aria-label="Wood" list="l"><datalist id="l"><option>Oak</datalist><input type="email" aria-label="Mail">`,
  );
  for (const [step, what] of [
    [typing("O"), "datalist"],
    [key("Home"), "caret"],
  ]) {
    await tab(visit);
    await step(visit);
    expect(await expectSilence(visit).catch(({ name, message }) => `${name}: ${message}`))
      .to.match(/^CouldNotTest/)
      .and.include(what);
  }
});
