import { test } from "node:test";
import { expect } from "chai";
import fc from "fast-check";
import { Secrets } from "../../src/speech/secrets";
import { said } from "../support/runs";

function knowing(...values) {
  const secrets = new Secrets();
  for (const value of values) secrets.add(value);
  return secrets;
}

test("no secret survives, whatever it is made of and stands between", () => {
  const secret = fc.string({ minLength: 1, unit: "grapheme-ascii" }).filter((text) => !!text.trim());
  const spellings = [(text) => text, encodeURIComponent, (text) => JSON.stringify(text).slice(1, -1)];
  const property = fc.property(
    secret,
    fc.string(),
    fc.string(),
    fc.constantFrom(...spellings),
    (value, a, b, spell) => {
      expect(knowing(value).mask(a + spell(value) + b)).not.to.include(spell(value));
    },
  );
  fc.assert(property, { seed: 7, numRuns: 500 });
});

test("no letter or digit survives a change of case or grouping", () => {
  const groups = fc.array(fc.stringMatching(/^[a-zß0-9éıσ]{1,4}$/), { minLength: 3, maxLength: 8 });
  const gap = fc.constantFrom("", " ", "-", ", ", "\u00a0", " / ", '", "');
  const property = fc.property(groups, gap, gap, fc.constantFrom("en", "tr", "el"), (parts, typed, shown, locale) => {
    const all = [...parts, "7731"];
    expect(knowing(all.join(typed)).mask(`<${all.join(shown).toLocaleUpperCase(locale)}>`)).to.equal("<••••>");
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test("a telling piece of a secret is masked, and an ordinary word or a year in it is not", () => {
  const secrets = knowing("4539148803436467", "Password2024!", "Welcome!");
  expect(secrets.mask("Ending in **6467. Password. Welcome. © 2024")).to.equal(
    "Ending in **••••. Password. Welcome. © 2024",
  );
});

test("one box of a code is masked as each reader words it, and so is any digit that could be one", () => {
  const secrets = new Secrets();
  secrets.addPart("7");
  for (const text of [
    "Digit 1, text field, #",
    "Digit 1 entry #.",
    "#, Digit 1, edit text",
    "Digit 1 entry # selected",
  ]) {
    for (const digit of "73") expect(secrets.mask(text.replace("#", digit))).to.equal(text.replace("#", "••••"));
  }
  expect(secrets.mask("Rake, 7 of 9, row 7")).to.equal("Rake, 7 of 9, row 7");
});

test("while a secret is on show, it cannot be read out by character or by word", () => {
  const secrets = knowing("GB29NWBK6016");
  const read = () => ["G", "NWBK", "Account"].map((text) => secrets.maskSpeech(said(text)).text);
  expect(read()).to.eql(["G", "NWBK", "Account"]);
  secrets.isOnShow = true;
  expect(read()).to.eql(["••••", "••••", "Account"]);
});

test("secrets that overlap leave no piece of either", () => {
  expect(knowing("abc123", "123xyz").mask("<ABC123xyz>")).to.equal("<••••>");
});

test("credentials in addresses and headers are masked without being known", () => {
  const cases = {
    "https://ann:p@ss@example.test/a": "https://••••@example.test/a",
    "https://t0ken@example.test/": "https://••••@example.test/",
    "/reset?user=ann&access_token=abc#top": "/reset?user=ann&access_token=••••#top",
    "  - authorization: Bearer abc.def": "  - authorization: Bearer ••••",
    '{"Authorization":"Basic YTpi"}': '{"Authorization":"Basic ••••"}',
    "cookie: id=1; theme=dark": "cookie: ••••",
    "X-Api-Key: abc": "X-Api-Key: ••••",
  };
  for (const [text, masked] of Object.entries(cases)) expect(new Secrets().mask(text)).to.equal(masked);
});

test("ordinary speech is left alone", () => {
  for (const text of [
    "Cookie: we use them",
    "Authorization: pending",
    "https://example.test/@ann",
    "ann@example.test",
  ]) {
    expect(new Secrets().mask(text)).to.equal(text);
  }
});

test("a password that is an everyday word is masked only where it stands alone", () => {
  const secrets = new Secrets();
  secrets.addPassword("short");
  expect(secrets.mask('I type "short"')).to.equal('I type "••••"');
  expect(secrets.mask("| ann | short  |")).to.equal("| ann | ••••  |");
  expect(secrets.mask("Password, text field, short, invalid")).to.equal("Password, text field, ••••, invalid");
  expect(secrets.mask("That password is too short")).to.equal("That password is too short");
});

test("speech is masked across languages, and keeps its fixed words", () => {
  const passages = [
    { text: "Code li", language: "en" },
    { text: "nk", language: "fr" },
  ];
  const masked = knowing("link").maskSpeech(said("Code link", { role: "link" }, { passages }));
  expect(masked.passages).to.deep.equal([{ text: "Code ••••", language: "en" }]);
  expect(masked.subjects[0]).to.include({ role: "link", name: "Code ••••" });
});

test("a password on show is masked, though no step typed it", () => {
  const field = { role: "text field", name: "New password", value: "turnip42" };
  expect(JSON.stringify(new Secrets().maskSpeech(said("New password, text field, turnip42", field)))).not.to.include(
    "turnip42",
  );
});
