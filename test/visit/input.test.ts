// Input goes where the step says, or the step fails.
import { NEEDS_ORCA } from "../support/orca";
import { useVisits } from "../support/visits";
import { heard, NOTE, says, testCases } from "./cases";

const { visitPage } = useVisits({}, { timeout: 700 });

const ECHO = `${NOTE}<script>addEventListener("input", ({ target }) => { note.textContent = "Got " + target.value + " in " + target.id })</script>`;
const FOCUSED = '<input aria-label="Other" autofocus>';
const typing = (text = "x") => `I type "${text}" into the "Plot" field`;
const ACTIVATE = 'I activate the "Plot" control';
const CHOOSE = 'I choose "Elm" from the "Plot" field';
const list = (name, attributes, options) => `<div role="listbox" aria-label="${name}" ${attributes}>${options}</div>`;
const option = (name, attributes) => `<div role="option" ${attributes}>${name}</div>`;
const date = (type) => `<input id="a" type="${type}" aria-label="Plot">${ECHO}`;

const CASES = {
  "a disabled button": [
    "<button disabled>Plot</button>",
    [ACTIVATE],
    'WrongSpeech: Expected to activate the "Plot" control, but it is disabled',
  ],
  "a button with aria-disabled": ['<button aria-disabled="true">Plot</button>', [ACTIVATE], "it is disabled"],
  "a button in a disabled fieldset": [
    "<fieldset disabled><button>Plot</button></fieldset>",
    [ACTIVATE],
    "it is disabled",
  ],
  "a button in a group with aria-disabled": [
    '<div role="group" aria-disabled="true"><button>Plot</button></div>',
    [ACTIVATE],
    "it is disabled",
  ],
  "a button in the legend of a disabled fieldset": [
    `<fieldset disabled><legend><button ${says("On")}>Plot</button></legend></fieldset>${NOTE}`,
    [ACTIVATE, heard("On")],
  ],
  "a disabled current item": [
    "<button disabled>Plot</button>",
    ['I move the cursor to the "Plot" button', "I activate the current item"],
    "it is disabled",
  ],
  "a disabled cell": [
    '<table role="grid"><tr><td aria-disabled="true">15<td>16</table>',
    ['I activate the "15" cell'],
    "it is disabled",
  ],
  "a cell whose button is disabled": [
    '<table role="grid"><tr><td><button disabled>15</button><td>16</table>',
    ['I activate the "15" cell'],
    "it is disabled",
  ],

  "typing into a field that takes no focus": [
    `${FOCUSED}<div role="textbox" aria-label="Plot"></div>`,
    [typing()],
    "it did not take focus.\nFocus is on",
  ],
  "typing when a namesake has focus": [
    '<input aria-label="Plot" autofocus><div role="textbox" aria-label="Plot"></div>',
    ['I type "x" into the 2nd "Plot" field'],
    "it did not take focus",
  ],
  "typing when the page moves focus on": [
    '<input aria-label="Plot" onfocus="b.focus()"><input id="b" aria-label="Shed">',
    [typing()],
    "it did not take focus",
  ],
  "typing when the page replaces the field": [
    `<input aria-label="Plot" onfocus="b.hidden = false; b.focus(); this.remove()"><input id="b" aria-label="Plot" hidden>${ECHO}`,
    [typing(), heard("Got x in b")],
  ],
  "typing into what takes focus and no text": [
    '<div role="textbox" tabindex="0" aria-label="Plot"></div>',
    [typing()],
    "the keys changed nothing",
  ],
  "typing into a widget that takes the keys itself": [
    '<div role="textbox" tabindex="0" aria-label="Plot" onkeypress="this.append(event.key)"></div>',
    [typing()],
  ],
  "typing what a select does not offer": [
    '<select aria-label="Plot"><option>Oak<option>Elm</select>',
    [typing("Oak"), typing("Teak")],
    "the keys changed nothing",
  ],
  "typing into a checkbox": [
    '<label><input type="checkbox"> Plot</label>',
    [typing()],
    "it is a checkbox, which takes no text",
  ],
  "typing past a checkbox with the same name": [
    `<input type="checkbox" aria-label="Plot"><input id="a" aria-label="Plot">${ECHO}`,
    [typing(), heard("Got x in a")],
  ],
  "typing into a read-only field": ['<input aria-label="Plot" readonly>', [typing()], "it is read only"],
  "typing into an editor": [
    `<div role="textbox" contenteditable aria-label="Plot" oninput="note.textContent = this.innerText"><p>Old</p></div>${NOTE}`,
    [typing("n"), 'I type "ew"', heard("new")],
  ],
  "typing where the cursor is on text": [
    `${FOCUSED}<p>Words</p>`,
    ['I move the cursor to "Words"', 'I type "x"'],
    "it did not take focus",
  ],
  "typing where nothing has focus": ["<p>Words</p>", ['I type "x"'], "it did not take focus"],
  "typing where the cursor is on a button": ["<button autofocus>Plot</button>", ['I type "x y"'], "it is a button"],

  "choosing from a disabled select": [
    `${FOCUSED}<select aria-label="Plot" disabled><option>Elm</select>`,
    [CHOOSE],
    "it is disabled",
  ],
  "choosing from a disabled group of options": [
    '<select aria-label="Plot"><option>Oak<optgroup label="Rare" disabled><option>Elm</select>',
    [CHOOSE],
    "that option is disabled",
  ],
  "choosing by part of a name": [
    '<select aria-label="Plot"><option>Oak<option>Elm bark</select>',
    [CHOOSE],
    'write that or "Elm {*}"',
  ],
  "choosing with a wildcard": [
    `<select id="a" aria-label="Plot"><option>Oak<option>Elm bark</select>${ECHO}`,
    ['I choose "Elm {*}" from the "Plot" field', heard("Got Elm bark")],
  ],
  "choosing a suggestion": [
    `<input id="a" aria-label="Plot" list="l"><datalist id="l"><option>Oak<option>Elm</datalist>${ECHO}`,
    [CHOOSE, heard("Got Elm")],
  ],
  "choosing a second option of a multiple select": [
    `<select multiple aria-label="Plot" onchange="note.textContent = [...selectedOptions].map(({ label }) => label).join(' and ')">
      <option>Ash<option>Oak<option>Elm</select>${NOTE}`,
    ['I choose "Oak" from the "Plot" field', CHOOSE, heard("Oak and Elm"), heard("option")],
  ],
  "choosing from a radio button": ['<input type="radio" aria-label="Plot">', [CHOOSE], "which has no options"],
  "choosing from a combo box that takes no focus": [
    '<select aria-label="Shed" autofocus><option>Elm</select><div role="combobox" aria-expanded="false" aria-label="Plot"></div>',
    [CHOOSE],
    "it did not take focus",
  ],
  "choosing from the second of two lists": [
    `${list("Shed", "", option("Elm", says("Wrong")))}${list("Plot", "", option("Elm", says("Right")))}${NOTE}`,
    [CHOOSE, heard("Right")],
  ],
  "choosing what only another list has": [
    list("Shed", "", option("Elm", "")) + list("Plot", 'tabindex="0"', option("Oak", "")),
    [CHOOSE],
    "offers no such option",
  ],
  "choosing a disabled option of a custom list": [
    list("Plot", 'tabindex="0"', option("Elm", 'aria-disabled="true"')),
    [CHOOSE],
    "that option is disabled",
  ],

  "attaching through a button": [
    `<button onclick="a.click()">Plot</button><input id="a" type="file" hidden>${ECHO}`,
    ['I attach "..\\visit\\cases.ts" to the "Plot" button', heard("cases.ts")],
  ],
  "attaching to what opens no chooser": [
    "<button>Plot</button>",
    ['I attach "cases.ts" to the "Plot" button'],
    "opened no file chooser",
  ],
  "attaching to a disabled control": [
    "<button disabled>Plot</button>",
    ['I attach "cases.ts" to the "Plot" control'],
    "it is disabled",
  ],
  "attaching a file that is not there": [
    '<input type="file" aria-label="Plot">',
    ['I attach "none.txt" to the "Plot" field'],
    "CouldNotTest: There is no file at",
  ],
  "attaching a folder": [
    '<input type="file" aria-label="Plot">',
    ['I attach "." to the "Plot" field'],
    "CouldNotTest: There is no file at",
  ],

  "a date": [date("date"), [typing("1990-03-15"), heard("Got 1990-03-15")]],
  "a date where the cursor is": [
    date("date"),
    ['I tab to the "Plot" field', 'focus should be on the "Plot" field', 'I type "1990-3-5"', heard("Got 1990-03-05")],
  ],
  "a time": [date("time"), [typing("2:30 pm"), heard("Got 14:30"), typing("12:05am"), heard("Got 00:05")]],
  "a date with a time": [date("datetime-local"), [typing("1990-03-15 9:30"), heard("Got 1990-03-15T09:30")]],
  "a month": [date("month"), [typing("1990-03"), heard("Got 1990-03")]],
  "a week": [date("week"), [typing("1990-W11"), heard("Got 1990-W11"), typing(""), heard("Got in a")]],
  "a date that may be read two ways": [date("date"), [typing("03/04/1990")], "CouldNotTest: A date field cannot take"],
  "a date that does not exist": [date("date"), [typing("1990-02-30")], "CouldNotTest: A date field cannot take"],
  "a date that the page takes back": [
    '<input type="date" aria-label="Plot" oninput="value = \'\'">',
    [typing("1990-03-15")],
    "the page changed",
  ],
};

testCases(CASES, visitPage);
testCases(CASES, (page) => visitPage(page, { reader: "guidepup-virtual" }), { prefix: "guidepup-virtual " });

const ON_ORCA =
  /^(a button in a disabled fieldset|typing when a namesake|choosing from a disabled select|attaching through|a date$|a time)/;
testCases(
  Object.fromEntries(Object.entries(CASES).filter(([title]) => ON_ORCA.test(title))),
  (page) => visitPage(page, { reader: "orca", timeout: 2000 }),
  {
    prefix: "orca ",
    options: NEEDS_ORCA,
  },
);
