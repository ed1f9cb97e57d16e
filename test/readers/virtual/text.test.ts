import { test } from "node:test";
import { expect } from "chai";
import fc from "fast-check";
import { unitsOf } from "../../../src/readers/virtual/text-units";
import { useVisits } from "../../support/visits";
import { goTo, hears, key, next, read, tab, typing, walk } from "./cases";

const { visitPage } = useVisits();
const EDITOR = `<div role="textbox" aria-multiline="true" aria-label="Notes" contenteditable><h2>Beans</h2><p>Sow <b>in</b> May</p><p><br></p><ul><li>Water</ul></div>`;

hears(visitPage, {
  "the caret says the character, word or line that it reaches": [
    `<textarea aria-label="Diary">Sowed beans&#10;&#10;Watered leeks</textarea>`,
    tab,
    ["Diary, text field, Sowed beans, multi-line"],
    key("Right"),
    ["o"],
    key("End"),
    ["blank"],
    key("Control+Left"),
    ["beans"],
    key("Left"),
    ["space"],
    key("Down"),
    ["blank"],
    key("Down"),
    ["Watered leeks"],
  ],
  "a line is as the field wraps it": [
    `<textarea aria-label="Diary" style="font: 16px monospace; width: 12ch; height: 9em">Sowed beans watered leeks</textarea>`,
    tab,
    ["Diary, text field, Sowed beans, multi-line"],
    key("Down"),
    ["watered"],
  ],
  "a selection is said as it grows and shrinks": [
    `<input aria-label="Crop" value="Kale">`,
    tab,
    key("Home"),
    ["K"],
    key("Shift+Right", 2),
    ["K, selected", "a, selected"],
    key("Shift+Left"),
    ["a, not selected"],
    key("Control+a"),
    ["ale, selected"],
  ],
  "a password's caret says nothing": [
    `<input type="password" aria-label="Code" value="abc">`,
    tab,
    key("Home"),
    [],
    key("Control+a"),
    [],
  ],
  "an inline completion is said": [
    `<input aria-label="Crop" oninput="const n = value.length; value = 'parsnip'; setSelectionRange(n, 7)">`,
    tab,
    typing("pa"),
    ["parsnip, rsnip, selected"],
  ],
  "focus on an editor reads its line, the caret its other lines, and typing is not read back": [
    EDITOR,
    tab,
    ["Notes, text field, Beans, multi-line"],
    key("Down"),
    ["Sow in May"],
    key("Down"),
    ["blank"],
    typing("Hoe"),
    [],
    key("Down"),
    ["Water"],
  ],
  "the cursor reads the structure of an editor": [
    EDITOR,
    walk,
    ["Notes, text field, multi-line", "heading level 2, Beans", "Sow in May", "list, 1 item", "Water"],
  ],
  "reading by word, character and line goes on into the next item": [
    `<p>Code XK-4<br>is ready</p><button>Go on</button>`,
    next(),
    read("next", "word"),
    ["XK-4"],
    read("next", "character"),
    ["K"],
    read("next", "character"),
    ["-"],
    read("next", "line"),
    ["is ready"],
    read("next", "line"),
    ["Go on"],
    read("previous", "word"),
    ["ready"],
    goTo("Go on"),
    read("next", "line"),
    [],
  ],
  "text that is set apart does not run into its neighbours": [
    `<p>Now <del>£20</del><ins>£15</ins></p><p>10<sup>3</sup> litres of H<sub>2</sub>O on the 1<sup>st</sup></p><p>A <mark>hoe</mark> set</p>`,
    walk,
    [
      "Now deleted £20 end deleted inserted £15 end inserted",
      "10 superscript 3 litres of H subscript 2 O on the 1st",
      "A marked hoe end marked set",
    ],
  ],
});

test("the units of any text are in order, and leave out nothing but white space", () => {
  const text = fc
    .array(fc.oneof(fc.string({ unit: "grapheme" }), fc.constantFrom(" ", "\n", "種まき", "x".repeat(150))))
    .map((parts) => parts.join(""));
  const property = fc.property(text, fc.constantFrom("character", "word", "line"), (whole, unit) => {
    const units = unitsOf(whole, unit);
    expect(
      units
        .map((each) => each.text)
        .join("")
        .replace(/\s/g, ""),
    ).to.equal(whole.replace(/\s/g, ""));
    for (const each of units) expect(whole.startsWith(each.text, each.start)).to.equal(true);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
