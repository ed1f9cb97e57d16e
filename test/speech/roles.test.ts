import { test } from "node:test";
import { expect } from "chai";
import { describeLanguage, isLanguage, parseLanguage } from "../../src/speech/language";
import { describeRole, fitsRole, parseRole, ROLE_WORDS } from "../../src/speech/roles";

test("every role word parses, in any case and in the plural", () => {
  for (const word of ROLE_WORDS) {
    for (const typed of [word, word.toUpperCase(), `${word}${/(x|ch)$/.test(word) ? "es" : "s"}`])
      expect(parseRole(typed)).to.eql({ word });
  }
  expect(parseRole("check box")).to.eql({ word: "checkbox" });
  expect(parseRole("buttonhole")).to.equal(undefined);
});

test("a heading may have a level", () => {
  const query = parseRole("Level 2 heading");
  expect(parseRole("heading level 2")).to.eql(query);
  expect(describeRole(query)).to.equal("level 2 heading");
  expect([2, 3].map((level) => fitsRole({ role: "heading", level }, query))).to.eql([true, false]);
});

test("a field takes a value, and a control is anything operable", () => {
  const fits = (word) => ["email field", "slider", "link", "heading"].map((role) => fitsRole({ role }, { word }));
  expect(fits("field")).to.eql([true, true, false, false]);
  expect(fits("control")).to.eql([true, true, true, false]);
});

test("languages are named in English or by tag", () => {
  expect(["French", " welsh", "Hebrew", "pt-br"].map(parseLanguage)).to.eql(["fr", "cy", "he", "pt-BR"]);
  expect(() => parseLanguage("Frnch")).to.throw("is not a language");
  expect(
    [
      ["EN-gb", "en"],
      ["en", "en-GB"],
      ["enm", "en"],
      ["", "en"],
      ["nb", "no"],
    ].map(([tag, wanted]) => isLanguage(tag, wanted)),
  ).to.eql([true, false, false, false, true]);
  expect(["de", "", "x y"].map(describeLanguage)).to.eql([
    "German",
    "no declared language",
    'the unknown language "x y"',
  ]);
});
