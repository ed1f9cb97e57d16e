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
