import { test } from "node:test";
import { expect } from "chai";
import fc from "fast-check";
import { countHeardInOrder, Phrase } from "../../src/speech/phrase";
import { tidy } from "../../src/speech/words";

const said = (text, neutral = text) => ({ text, neutral, cause: "cursor", subjects: [] });

const MATCHES = [
  ["sign in", "Sign   in, button"],
  ["Sign in button", "Sign in, button."],
  ["Sign in, button", "Sign in button"],
  ["don't", "Don’t save"],
  ['say "hi"', "Say “hi” twice"],
  ["say 'hi'", "Say «hi»"],
  ["café", "Cafe\u0301 open"],
  ["file", "ﬁle"],
  ["STRASSE", "Straße"],
  ["ΟΔΟΣ", "οδοσ"],
  ["istanbul", "İstanbul"],
  ["allotment", "allot\u00adment"],
  ["a b", "a\u00a0b"],
  ["12.50", "Total £12.50."],
  ["Loading", "Loading…"],
  ["Home - Shop", "Home — Shop"],
  ["Home", "Home—Shop"],
  ["1-5", "1–5"],
  ["e-mail", "e‑mail"],
  ["-5", "It is −5 outside"],
  ["not checked", "Wrap, checkbox, not checked"],
  ["checked", "Why not, checked"],
  ["found", "Not found"],
  ["checked", "A, not checked, B, checked"],
  ["保存", "設定を保存しました"],
  ["セーブ", "データをセーブする"],
  ["บันทึก", "บันทึกแล้ว"],
  ["PDF", "PDFを開く"],
  ["保存 完了 次", "保存、完了。次"],
  ["نعم لا", "نعم، لا"],
  ["checked", "Checked"],
];

const MISSES = [
  ["Email address", "Email addresses"],
  ["valid", "invalid"],
  ["12.50", "1250"],
  ["1250", "12.50"],
  ["12", "12.50"],
  ["50", "12.50"],
  ["250", "1,250"],
  ["30", "10:30"],
  ["5", "-5"],
  ["5", ".5"],
  ["£5", "$5"],
  ["can", "can't"],
  ["refundable", "non-refundable"],
  ["name", "user_name"],
  ["cafe", "café"],
  ["checked", "Wrap, checkbox, not checked"],
  ["checked", "half checked"],
  ["checked", "partially checked"],
  ["pressed", "Bold not pressed"],
  ["selected, 2 of 3", "not selected, 2 of 3"],
  ["required", "not required"],
  ["expanded", "not expanded"],
  ["disabled", "not disabled"],
  ["invalid", "not invalid"],
  ["sorted", "not sorted"],
  ["in Sign", "Sign in"],
  ["Sign button", "Sign in button"],
  ["Error: wrong", "Error wrong"],
];

for (const [wanted, spoken] of MATCHES)
  test(`"${wanted}" is in "${spoken}"`, () => expect(new Phrase(wanted).isIn(spoken)).to.equal(true));
for (const [wanted, spoken] of MISSES)
  test(`"${wanted}" is not in "${spoken}"`, () => expect(new Phrase(wanted).isIn(spoken)).to.equal(false));

test("text without words is refused, because it would match anything", () => {
  for (const text of ["", " ", ", ."]) expect(() => new Phrase(text)).to.throw("has no words to listen for");
  expect(() => Phrase.list([])).to.throw("is empty");
});

test("white space is tidied", () => expect(tidy(" a \n\t b ")).to.equal("a b"));

test("equality is of all the words", () => {
  expect(new Phrase("Save").equals("save.")).to.equal(true);
  expect(new Phrase("Save").equals("Save draft")).to.equal(false);
  expect(new Phrase("Save").equals("Open")).to.equal(false);
});

test("either wording matches, and a count does not add them up", () => {
  const speech = said("Name edit. Name", "Name, text field, Name");
  expect(["edit", "field", "button"].map((text) => new Phrase(text).isHeardIn(speech))).to.eql([true, true, false]);
  expect(["name", "field", "edit"].map((text) => new Phrase(text).timesHeardIn(speech))).to.eql([2, 1, 1]);
});

test("order holds within an announcement and across them, and one hearing serves one row", () => {
  const heard = (rows, ...speech) => countHeardInOrder(Phrase.list(rows), speech);
  expect(heard(["a", "b", "c"], said("a x b"), said("c"))).to.equal(3);
  expect(heard(["b", "a"], said("a b"))).to.equal(1);
  expect(heard(["a", "a"], said("a"))).to.equal(1);
  expect(heard(["a b"], said("a"), said("b"))).to.equal(0);
  expect(heard(["a", "field"], said("a edit", "a, text field"))).to.equal(2);
});

const words = fc.array(fc.stringMatching(/^[a-mé]{1,6}$/), { minLength: 1, maxLength: 8 });
const check = (property) => fc.assert(property, { seed: 7, numRuns: 300 });

test("any run of whole words matches, however it is cased, spaced, composed or punctuated", () =>
  check(
    fc.property(words, words, words, fc.constantFrom(" ", ", ", ". ", "\u00a0 ", "\n"), (before, run, after, gap) =>
      new Phrase(run.join(" ")).isIn([...before, ...run, ...after].join(gap).toUpperCase().normalize("NFD")),
    ),
  ));

test("a run with a letter more at either end never matches", () =>
  check(
    fc.property(words, (run) =>
      [`z${run.join(" ")}`, `${run.join(" ")}z`].every((text) => !new Phrase(run.join(" ")).isIn(text)),
    ),
  ));

test("any text with words matches itself", () =>
  check(fc.property(fc.string({ unit: "grapheme" }), (text) => new Phrase(`x ${text}`).equals(`x ${text}`))));
