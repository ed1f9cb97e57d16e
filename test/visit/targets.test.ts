// Names, numbers and scopes, on a reader that knows the page's structure and on those that do not.
import { test } from "node:test";
import { expect } from "chai";
import fc from "fast-check";
import { quoted } from "../../src/recording/gherkin";
import { ROLE_WORDS } from "../../src/speech/roles";
import { describeTarget, parseTarget, TARGET_PATTERN } from "../../src/visit/target";
import { NEEDS_ORCA } from "../support/orca";
import { html } from "../support/server";
import { useVisits } from "../support/visits";
import { heard, NOTE, says, testCases } from "./cases";

const { visitPage } = useVisits(
  { "/framed": html("Framed", `<button ${says("Inner")}>Pay</button>${NOTE}`) },
  { timeout: 700 },
);

const row = (number, other = "") =>
  `<tr><th scope="row">Invoice ${number}<td>${other}<td><button ${says(`Removed ${number}`)}>Remove</button>`;
const TABLE = `<table><tr><th>Bill<th>Replaces<th>Action${row(10, "Invoice 2")}${row(1, "Nothing")}${row(2)}</table>${NOTE}`;
const group = (name) => `<fieldset><legend>${name}</legend><label>Town <input id="${name}"></label></fieldset>`;
const GROUPS = `<button onclick="Plot.focus()">Go</button>${group("Home")}${group("Plot")}`;
const GO = 'I activate the "Go" button';
const NESTED = `<ul><li>Tools<ul><li>Saws <button ${says("Saws gone")}>Remove</button></ul><button ${says("Tools gone")}>Remove</button></ul>${NOTE}`;

const ON_EVERY_READER = {
  "a row by its header, before one that only has the text": [
    TABLE,
    ['I activate the "Remove" button in the "Invoice 2" row', heard("Removed 2")],
  ],
  "a row by a cell": [TABLE, ['I activate the "Remove" button in the "Nothing" row', heard("Removed 1")]],
  "a scope that is not there": [
    TABLE,
    ['I activate the "Remove" button in the "Invoice" row'],
    'did not announce the "Invoice" row anywhere on the page.\nThe nearest were "Invoice ',
  ],
  "a number": [TABLE, ['I activate the second "Remove" button', heard("Removed 1")]],
  "a number past the last": [TABLE, ['I activate the 4th "Remove" button'], 'announced only 3 "Remove" buttons'],
  "focus in a group": [
    GROUPS,
    [GO, 'focus should be on the "Town" field in the "Plot" group', 'focus should be on the 2nd "Town" field'],
  ],
  "focus in the other group": [GROUPS, [GO, 'focus should be on the "Town" field in the "Home" group'], "WrongSpeech"],
  "focus on the other number": [GROUPS, [GO, 'focus should be on the 1st "Town" field'], "WrongSpeech"],
  "a field with a mark is reached without passing the others": [
    `<p><label>Email * <input id="email"></label><p><label>Town <input onfocus="email.disabled = true"></label>`,
    ['I tab to the "Email" field', 'I type "a" into the "Email" field'],
  ],
  "a cell": [
    `<div role="grid" aria-label="March"><div role="row"><div role="gridcell" tabindex="0" ${says("Day 15")}>15</div></div></div>${NOTE}`,
    ['I activate the "15" cell', heard("Day 15")],
  ],
};

const ON_SIMULATED_READERS = {
  "tabbing to one of several": [
    TABLE,
    ['I tab to the "Remove" button in the "Invoice 1" row', 'I press "Enter"', heard("Removed 1")],
  ],
  "an item that is only in another scope": [
    `${GROUPS}`,
    ['I activate the "Go" button in the "Plot" group'],
    'anywhere in the "Plot" group.\nIt announced 1 with that name elsewhere',
  ],
  "a list item's own button, before that of one inside it": [
    NESTED,
    ['I activate the "Remove" button in the "Tools" list item', heard("Tools gone")],
  ],
  "a list item inside another": [
    NESTED,
    ['I activate the "Remove" button in the "Saws" list item', heard("Saws gone")],
  ],
  "a row of a table that has no headers": [
    `<table><tr><td>One<td><button>Remove</button><tr><td>Two<td><button ${says("Gone")}>Remove</button></table>${NOTE}`,
    ['I activate the "Remove" button in the "Two" row', heard("Gone")],
  ],
  "a list item by an element in a line of text": [
    `<ul><li><b>Jo Bell</b> admin <button>Edit</button><li><span>Jo</span> <span>user</span> <button ${says("Open")}>Edit</button></ul>${NOTE}`,
    ['I activate the "Edit" button in the "Jo" list item', heard("Open")],
  ],
  "a list item by a piece of its text": [
    '<ul><li id="a"><button>Edit</button></ul><script>a.prepend("Invoice ", "2")</script>',
    ['I activate the "Edit" button in the "Invoice" list item'],
    "WrongSpeech",
  ],
  "a scope with a number, in a scope": [
    `<section aria-label="Old">${TABLE.replaceAll("Removed", "Wrong").replace(NOTE, "")}</section><section aria-label="New">${TABLE}</section>`,
    ['I activate the "Remove" button in the 3rd "Invoice {*}" row in the "New" region', heard("Removed 2")],
  ],
  "a hidden row is not counted": [
    TABLE.replace("<tr><th scope", "<tr hidden><th scope"),
    ['I activate the "Remove" button in the 1st "Invoice {*}" row', heard("Removed 1")],
  ],
  "the number 0": [TABLE, ['I activate the 0th "Remove" button'], "CouldNotTest: Items are numbered from 1"],
  "part of a name": ["<button>Save draft</button>", ['I activate the "Save" button'], 'write that or "Save {*}"'],
  "the name as written, after one that is close": [
    `<button ${says("Asked")}>Save…</button><button ${says("Saved")}>Save</button>${NOTE}`,
    [
      'I activate the "Save" button',
      heard("Saved"),
      'I tab to the "Save" button',
      'the announcement should be "Save, button"',
    ],
  ],
  "tabbing to a name with a mark": [
    `<label>Email * <input></label><a href="#a">Help</a>`,
    ['I tab to the "Email" field', 'focus should be on the "Email" field'],
  ],
};

const ON_THE_VIRTUAL_READER = {
  "a frame": [
    `<button>Pay</button><iframe title="Card" src="/framed"></iframe>`,
    ['I activate the "Pay" button in the "Card" frame', heard("Inner")],
  ],
  "rows that are not announced are not counted": [
    "<table><tr><td>One<td>Two</table>",
    ["there should be 0 rows", "I move the cursor to the next row"],
    "there is none",
  ],
  "a row is read whole": [
    TABLE,
    [
      'I move the cursor to the "Invoice 1" row',
      ["I should hear, in order:", "row", "Invoice 1", "Nothing", "Remove, button"],
    ],
  ],
  "jumps between rows": [
    TABLE,
    [
      'I move the cursor to the "Remove" button',
      "I move the cursor to the next row",
      heard("Nothing"),
      "I move the cursor to the previous row",
      heard("Invoice 10"),
    ],
  ],
  "a cell that a button fills": [
    `<table role="grid"><tr><td><button ${says("Day 15")}>15</button></table>${NOTE}`,
    ['I activate the "15" cell', heard("Day 15")],
  ],
  "a message by its text": [
    `<p role="alert"></p><div role="alert">Card declined <a href="#a">Help</a></div>`,
    ['I move the cursor to the "Card declined" alert', heard("Help, link")],
  ],
  "a row behind a modal dialog": [
    `${TABLE}<div role="dialog" aria-modal="true" aria-label="Sure"><button autofocus>Yes</button></div>`,
    ['I move the cursor to the "Invoice 2" row'],
    "WrongSpeech",
  ],
  "the other roles": [
    `<form aria-label="A"><div role="toolbar" aria-label="B"><input type="number" aria-label="C"></div></form>
     <div role="tabpanel" aria-label="D"><progress aria-label="E"></progress></div><output>F</output>
     <ul role="tree" aria-label="Files"><li role="treeitem">G</ul><table><tr><th aria-sort="ascending">H<th>I<tr><td>1<td>2</table>`,
    [
      'I move the cursor to the "C" spin button in the "B" toolbar in the "A" form',
      'I move the cursor to the "E" progress bar in the "D" tab panel',
      'I move the cursor to the "F" status',
      'I move the cursor to the "G" tree item',
      'the "H" column header should be announced as "sorted ascending"',
    ],
  ],
};

const ON_OTHER_READERS = {
  "a row as the target": [TABLE, ['I move the cursor to the "Invoice 1" row'], "EARSHOT_READER set to virtual"],
};

testCases({ ...ON_EVERY_READER, ...ON_SIMULATED_READERS, ...ON_THE_VIRTUAL_READER }, visitPage);
testCases(
  { ...ON_EVERY_READER, ...ON_SIMULATED_READERS, ...ON_OTHER_READERS },
  (page) => visitPage(page, { reader: "guidepup-virtual" }),
  {
    prefix: "guidepup-virtual ",
  },
);
testCases(ON_EVERY_READER, (page) => visitPage(page, { reader: "orca", timeout: 2000 }), {
  prefix: "orca ",
  options: NEEDS_ORCA,
});

test("any target is read back from its words", () => {
  const one = fc.record(
    {
      name: fc.oneof(fc.string().filter(quoted), fc.constant('a" row in the "b')),
      role: fc.constantFrom(...ROLE_WORDS.map((word) => ({ word })), { word: "heading", level: 2 }),
      number: fc.integer({ min: 1, max: 200 }),
    },
    { requiredKeys: ["name", "role"], noNullPrototype: true },
  );
  const property = fc.property(fc.array(one, { minLength: 1, maxLength: 3 }), (chain) => {
    const target = chain.reduceRight((scope, each) => ({ ...each, scope }));
    const text = describeTarget(target, quoted);
    expect(text).to.match(new RegExp(`^${TARGET_PATTERN}$`));
    expect(parseTarget(text)).to.eql(target);
  });
  fc.assert(property, { seed: 13, numRuns: 500 });
});
