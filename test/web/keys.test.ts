import { test } from "node:test";
import { expect } from "chai";
import fc from "fast-check";
import { parseChord, spellChord } from "../../src/app/web/keys";

const SPELLINGS = {
  esc: "Escape",
  "shift + TAB": "Shift+Tab",
  "Ctrl+A": "Control+a",
  "shift+a": "Shift+A",
  "Page Down": "PageDown",
  "down arrow": "ArrowDown",
  "Cmd+Option+Return": "Meta+Alt+Enter",
  "Ctrl++": "Control++",
  "+": "+",
  " ": "Space",
  A: "A",
  f10: "F10",
};

for (const [typed, meant] of Object.entries(SPELLINGS))
  test(`"${typed}" is ${meant}`, () => expect(spellChord(parseChord(typed))).to.equal(meant));

test("an unknown key is refused, with the nearest", () => {
  expect(() => parseChord("Escpae")).to.throw('"Escpae" is not a key. Did you mean "Escape"?');
  expect(() => parseChord("Shft+Tab")).to.throw('"Shft" in "Shft+Tab" is not a modifier key. Did you mean "Shift"?');
  for (const text of ["", "Shift+", "constructor", "Tab+Tab"]) expect(() => parseChord(text)).to.throw("is not a");
});

test("any text is either refused or parsed to a chord that survives being spelt", () => {
  const part = fc.oneof(fc.constantFrom("ctrl", "Shift", "TAB", "up", "+", " "), fc.string({ maxLength: 2 }));
  const property = fc.property(fc.array(part, { maxLength: 3 }), (parts) => {
    let chord: unknown;
    try {
      chord = parseChord(parts.join("+"));
    } catch (error) {
      return error.name === "CouldNotTest";
    }
    expect(parseChord(spellChord(chord))).to.eql(chord);
    return true;
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});
