// Input goes where the step says, or the step fails.
import { NEEDS_ORCA } from "../support/orca";
import { useVisits } from "../support/visits";
import { heard, NOTE, says, testCases } from "./cases";

const { visitPage } = useVisits({}, { timeout: 700 });

const ECHO = `${NOTE}<script>addEventListener("input", ({ target }) => { note.textContent = "Got " + target.value + " in " + target.id })</script>`;
const FOCUSED = '<input aria-label="Other" autofocus>';
const typing = (text = "x") => `I type "${text}" into the "A" field`;
const ACTIVATE = 'I activate the "A" control';
const CHOOSE = 'I choose "Elm" from the "A" field';
const list = (name, attributes, options) => `<div role="listbox" aria-label="${name}" ${attributes}>${options}</div>`;
const option = (name, attributes) => `<div role="option" ${attributes}>${name}</div>`;
const date = (type) => `<input id="a" type="${type}" aria-label="A">${ECHO}`;

const CASES = {
  "a disabled button": [
    "<button disabled>A</button>",
    [ACTIVATE],
    'WrongSpeech: Expected to activate the "A" control, but it is disabled',
  ],
  "a button with aria-disabled": ['<button aria-disabled="true">A</button>', [ACTIVATE], "it is disabled"],
  "a button in a disabled fieldset": ["<fieldset disabled><button>A</button></fieldset>", [ACTIVATE], "it is disabled"],
  "a button in a group with aria-disabled": [
    '<div role="group" aria-disabled="true"><button>A</button></div>',
    [ACTIVATE],
    "it is disabled",
  ],
  "a button in the legend of a disabled fieldset": [
    `<fieldset disabled><legend><button ${says("On")}>A</button></legend></fieldset>${NOTE}`,
    [ACTIVATE, heard("On")],
  ],
  "a disabled current item": [
    "<button disabled>A</button>",
    ['I move the cursor to the "A" button', "I activate the current item"],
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
    `${FOCUSED}<div role="textbox" aria-label="A"></div>`,
    [typing()],
    "it did not take focus.\nFocus is on",
  ],
  "typing when a namesake has focus": [
    '<input aria-label="A" autofocus><div role="textbox" aria-label="A"></div>',
    ['I type "x" into the 2nd "A" field'],
    "it did not take focus",
  ],
  "typing when the page moves focus on": [
    '<input aria-label="A" onfocus="b.focus()"><input id="b" aria-label="B">',
    [typing()],
    "it did not take focus",
  ],
  "typing when the page replaces the field": [
    `<input aria-label="A" onfocus="b.hidden = false; b.focus(); this.remove()"><input id="b" aria-label="A" hidden>${ECHO}`,
    [typing(), heard("Got x in b")],
  ],
  "typing into what takes focus and no text": [
    '<div role="textbox" tabindex="0" aria-label="A"></div>',
    [typing()],
    "the keys changed nothing",
  ],
  "typing into a widget that takes the keys itself": [
    '<div role="textbox" tabindex="0" aria-label="A" onkeypress="this.append(event.key)"></div>',
    [typing()],
  ],
  "typing what a select does not offer": [
    '<select aria-label="A"><option>Oak<option>Elm</select>',
    [typing("Oak"), typing("Teak")],
    "the keys changed nothing",
  ],
  "typing into a checkbox": [
    '<label><input type="checkbox"> A</label>',
    [typing()],
    "it is a checkbox, which takes no text",
  ],
  "typing past a checkbox with the same name": [
    `<input type="checkbox" aria-label="A"><input id="a" aria-label="A">${ECHO}`,
    [typing(), heard("Got x in a")],
  ],
  "typing into a read-only field": ['<input aria-label="A" readonly>', [typing()], "it is read only"],
  "typing into an editor": [
    `<div role="textbox" contenteditable aria-label="A" oninput="note.textContent = this.innerText"><p>Old</p></div>${NOTE}`,
    [typing("n"), 'I type "ew"', heard("new")],
  ],
  "typing where the cursor is on text": [
    `${FOCUSED}<p>Words</p>`,
    ['I move the cursor to "Words"', 'I type "x"'],
    "it did not take focus",
  ],
  "typing where nothing has focus": ["<p>Words</p>", ['I type "x"'], "it did not take focus"],
  "typing where the cursor is on a button": ["<button autofocus>A</button>", ['I type "x y"'], "it is a button"],

  "choosing from a disabled select": [
    `${FOCUSED}<select aria-label="A" disabled><option>Elm</select>`,
    [CHOOSE],
    "it is disabled",
  ],
  "choosing from a disabled group of options": [
    '<select aria-label="A"><option>Oak<optgroup label="Rare" disabled><option>Elm</select>',
    [CHOOSE],
    "that option is disabled",
  ],
  "choosing by part of a name": [
    '<select aria-label="A"><option>Oak<option>Elm bark</select>',
    [CHOOSE],
    'write that or "Elm {*}"',
  ],
  "choosing with a wildcard": [
    `<select id="a" aria-label="A"><option>Oak<option>Elm bark</select>${ECHO}`,
    ['I choose "Elm {*}" from the "A" field', heard("Got Elm bark")],
  ],
  "choosing a suggestion": [
    `<input id="a" aria-label="A" list="l"><datalist id="l"><option>Oak<option>Elm</datalist>${ECHO}`,
    [CHOOSE, heard("Got Elm")],
  ],
  "choosing from a radio button": ['<input type="radio" aria-label="A">', [CHOOSE], "which has no options"],
  "choosing from a combo box that takes no focus": [
    '<select aria-label="B" autofocus><option>Elm</select><div role="combobox" aria-expanded="false" aria-label="A"></div>',
    [CHOOSE],
    "it did not take focus",
  ],
  "choosing from the second of two lists": [
    `${list("B", "", option("Elm", says("Wrong")))}${list("A", "", option("Elm", says("Right")))}${NOTE}`,
    [CHOOSE, heard("Right")],
  ],
  "choosing what only another list has": [
    list("B", "", option("Elm", "")) + list("A", 'tabindex="0"', option("Oak", "")),
    [CHOOSE],
    "offers no such option",
  ],
  "choosing a disabled option of a custom list": [
    list("A", 'tabindex="0"', option("Elm", 'aria-disabled="true"')),
    [CHOOSE],
    "that option is disabled",
  ],

  "attaching through a button": [
    `<button onclick="a.click()">A</button><input id="a" type="file" hidden>${ECHO}`,
    ['I attach "..\\visit\\cases.ts" to the "A" button', heard("cases.ts")],
  ],
  "attaching to what opens no chooser": [
    "<button>A</button>",
    ['I attach "cases.ts" to the "A" button'],
    "opened no file chooser",
  ],
  "attaching to a disabled control": [
    "<button disabled>A</button>",
    ['I attach "cases.ts" to the "A" control'],
    "it is disabled",
  ],
  "attaching a file that is not there": [
    '<input type="file" aria-label="A">',
    ['I attach "none.txt" to the "A" field'],
    "CouldNotTest: There is no file at",
  ],
  "attaching a folder": [
    '<input type="file" aria-label="A">',
    ['I attach "." to the "A" field'],
    "CouldNotTest: There is no file at",
  ],

  "a date": [date("date"), [typing("1990-03-15"), heard("Got 1990-03-15")]],
  "a date where the cursor is": [
    date("date"),
    ['I tab to the "A" field', 'focus should be on the "A" field', 'I type "1990-3-5"', heard("Got 1990-03-05")],
  ],
  "a time": [date("time"), [typing("2:30 pm"), heard("Got 14:30"), typing("12:05am"), heard("Got 00:05")]],
  "a date with a time": [date("datetime-local"), [typing("1990-03-15 9:30"), heard("Got 1990-03-15T09:30")]],
  "a month": [date("month"), [typing("1990-03"), heard("Got 1990-03")]],
  "a week": [date("week"), [typing("1990-W11"), heard("Got 1990-W11"), typing(""), heard("Got in a")]],
  "a date that may be read two ways": [date("date"), [typing("03/04/1990")], "CouldNotTest: A date field cannot take"],
  "a date that does not exist": [date("date"), [typing("1990-02-30")], "CouldNotTest: A date field cannot take"],
  "a date that the page takes back": [
    '<input type="date" aria-label="A" oninput="value = \'\'">',
    [typing("1990-03-15")],
    "the page changed",
  ],
};

testCases(CASES, visitPage);
testCases(CASES, (page) => visitPage(page, { reader: "guidepup-virtual" }), { prefix: "guidepup-virtual " });

const ON_ORCA =
  /^(a button in a disabled fieldset|typing when a namesake|a date$|choosing from a disabled select|attaching through)/;
testCases(
  Object.fromEntries(Object.entries(CASES).filter(([title]) => ON_ORCA.test(title))),
  (page) => visitPage(page, { reader: "orca", timeout: 2000 }),
  {
    prefix: "orca ",
    options: NEEDS_ORCA,
  },
);
