import { test } from "node:test";
import { expect } from "chai";
import fc from "fast-check";
import { GUIDEPUP_VIRTUAL } from "../../src/speech/dialects/guidepup-virtual";
import { interpret, withoutHints } from "../../src/speech/dialects/interpret";
import { NVDA } from "../../src/speech/dialects/nvda";
import { ORCA } from "../../src/speech/dialects/orca";
import { PageText } from "../../src/speech/dialects/page-text";
import { VOICEOVER } from "../../src/speech/dialects/voiceover";

const DIALECTS = { VOICEOVER, NVDA, ORCA, GUIDEPUP_VIRTUAL };
const SEEDED = { seed: 4, numRuns: 300 };

const NEUTRAL = {
  VOICEOVER: {
    "heading level 2 Seed swap": "heading level 2, Seed swap",
    "dimmed link Rota 2 of 4": "Rota, link, disabled, 2 of 4",
    "leek contents selected Crop required invalid data edit text": "Crop, text field, leek, required, invalid",
    "leek, contents selected, Crop, edit text": "Crop, text field, leek",
    "Gate code secure edit text with autofill menu": "Gate code, password field",
    "checked Gift wrap checkbox": "Gift wrap, checkbox, checked",
    "Clay radio button, 1 of 2": "Clay, radio button, not checked, 1 of 2",
    "Hose selected toggle button": "Hose, button, pressed",
    "Light off switch": "Light, switch, not checked",
    "Main menu button": "Main menu, button",
    "link Big red button": "Big red button, link",
    "Remove selected button": "Remove selected, button",
    "end of Plots navigation": "end of navigation landmark",
    "Dig button. You are currently on a button. To click this button, press Control-Option-Space.": "Dig, button",
  },
  NVDA: {
    "heading, level 2, link, Seed swap": "heading level 2, Seed swap, link",
    "Crop, edit, required, invalid entry, blank": "Crop, text field, required, invalid",
    "Gate code, edit, protected, star star": "Gate code, password field",
    "check box, half checked, All beds": "All beds, checkbox, mixed",
    "out of list, Plots, navigation landmark, list, with 1 item, link, Rota":
      "Plots, navigation landmark, list, 1 item, Rota, link",
    "link, Edit": "Edit, link",
    "link, edit": "edit, link",
    "button, button": "button, button",
    unavailable: "unavailable",
  },
  ORCA: {
    "Seed swap heading level 2.": "heading level 2, Seed swap",
    "Crop entry leek required. invalid entry.": "Crop, text field, leek, required, invalid",
    "Clay. selected radio button": "Clay, radio button, checked",
    "Dig push button grayed.": "Dig, button, disabled",
    "Edit link link.": "Edit link, link",
    "Your entry was saved.": "Your entry was saved",
    "leaving form.": "",
  },
  GUIDEPUP_VIRTUAL: {
    "heading, Dig, then sow, level 2": "heading level 2, Dig, then sow",
    "link, button": "button, link",
    "button, Tips, not expanded, not disabled": "Tips, button, collapsed",
    "radio, Clay, checked, position 1, set size 2": "Clay, radio button, checked, 1 of 2",
  },
};

for (const [reader, cases] of Object.entries(NEUTRAL)) {
  test(`${reader} is put into the neutral wording`, () => {
    const heard = Object.keys(cases).map((text) => [text, interpret(DIALECTS[reader], text, "cursor").neutral]);
    expect(Object.fromEntries(heard)).to.eql(cases);
  });
}

const rolesOf = ({ subjects }) => subjects.map(({ role, name }) => `${role}: ${name}`);

test("the page's own text takes a role away, and the same words elsewhere keep it", () => {
  const page = new PageText(["heading level 6", "Upload image", "Press the red button"]);
  for (const dialect of [VOICEOVER, NVDA, ORCA]) {
    expect(rolesOf(interpret(dialect, "heading level 6", "cursor", { page }))).to.eql(["text: heading level 6"]);
  }
  expect(rolesOf(interpret(ORCA, "Upload image link.", "cursor", { page }))).to.eql(["link: Upload image"]);
  expect(rolesOf(interpret(VOICEOVER, "red button", "cursor", { page }))).to.eql(["button: red"]);
});

test("VoiceOver's name and description are told apart by the page's texts", () => {
  const page = new PageText(["Crop", "Error: Enter a crop"]);
  const heard = interpret(VOICEOVER, "Crop Error: Enter a crop invalid data edit text", "cursor", { page });
  expect(heard.neutral).to.equal("Crop, text field, invalid, Error: Enter a crop");
});

test("a part is the reader's own only when all of it is", () => {
  const parts = ["Save button", "link", "edit this table"];
  const heard = interpret(NVDA, parts.join(", "), "cursor", { parts });
  expect(rolesOf(heard)).to.eql(["text: Save button", "link: edit this table"]);
});

test("a state alone is translated when it is a change, and a live region is never parsed", () => {
  expect(interpret(NVDA, "unavailable", "change").neutral).to.equal("disabled");
  expect(rolesOf(interpret(NVDA, "alert, Use the Save button", "live region"))).to.eql(["text: Use the Save button"]);
});

test("a page's sentence that begins as a hint does is kept", () => {
  const sentence = "You are currently on a trial plan. To leave, press Escape.";
  expect(withoutHints(VOICEOVER, sentence)).to.equal(sentence);
});

const OWN_WORDS = "link button edit text heading level 2 of checked not selected list end table entry required".split(
  " ",
);
const speech = fc.oneof(
  fc.string({ unit: "binary" }),
  fc
    .array(fc.constantFrom(...OWN_WORDS, ",", ".", "Kale", " ", "\n"))
    .map((words) => words.join(" ").replaceAll(" ,", ",")),
);

test("any speech keeps its verbatim text, and no name holds words that were not said", () => {
  const property = fc.property(fc.constantFrom(...Object.values(DIALECTS)), speech, (dialect, text) => {
    const heard = interpret(dialect, text, "focus");
    expect(heard.text).to.equal(text);
    for (const word of heard.subjects.flatMap(({ name }) => name.split(/[\s,]+/))) expect(text).to.include(word);
  });
  fc.assert(property, SEEDED);
});

test("a name of several words that the page has is read back whole, whatever the words", () => {
  const names = fc
    .array(fc.constantFrom(...OWN_WORDS), { minLength: 1, maxLength: 3 })
    .map((words) => `Our ${words.join(" ")} now`);
  const property = fc.property(names, (name) => {
    const page = new PageText([name]);
    for (const heard of [
      interpret(VOICEOVER, `${name} button`, "cursor", { page }),
      interpret(ORCA, `${name} push button.`, "cursor", { page }),
      interpret(NVDA, `button, ${name}`, "cursor", { parts: ["button", name] }),
    ]) {
      expect(heard.subjects).to.eql([{ role: "button", name, states: [] }]);
    }
  });
  fc.assert(property, SEEDED);
});
