import { test } from "node:test";
import { expect } from "chai";
import fc from "fast-check";
import { countHeardInOrder, Phrase } from "../../src/speech/phrase";
import { wordSubject } from "../../src/speech/wording";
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
  ["-$5.00", "Balance: −$5.00"],
  ["$5.00", "Sale - $5.00"],
  ["$10", "$5-$10"],
  ["1 250 résultats", "1\u202f250 résultats"],
  ["level 2 100 tips", "heading level 2, 100 tips"],
  ["100 tips", "heading level 2, 100 tips"],
  ["250", "In 2024 250 came"],
  ["1 1/2 cups", "1½ cups"],
  ["½ cup", "Add 1/2 cup"],
  ["Acme", "Acme™ drill"],
  ["Acme drill", "Acme® drill"],
  ["Acme™ drill", "Acme™ drill"],
  ["Free delivery applies", "Free delivery¹² applies"],
  ["£20", "£20¹"],
  ["Price each", "Price* each"],
  ["1990", "Born, date field, 1990-03-15"],
  ["1990", "03/15/1990"],
  ["1990", "15.03.1990"],
  ["1990-03-15", "1990-03-15T10:30"],
  ["10:30", "1990-03-15T10:30"],
  ["2027", "12/2027"],
  ["十一件", "全十一件"],
  ["dash", "-"],
  ["-", "Dash."],
  [".", "."],
  ["dot", "."],
  [".", "period"],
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
  ["$5.00", "Balance: -$5.00"],
  ["5.00", "Balance: -$5.00"],
  ["-$5.00", "Sale - $5.00"],
  ["CHF 5", "-CHF 5"],
  ["R$ 5", "-R$ 5"],
  ["5", "It is –5 outside"],
  ["5", "It is − 5 outside"],
  ["5", "残高-5"],
  ["5", "+5"],
  ["250 résultats", "1\u202f250 résultats"],
  ["Total 1", "Total 1 250"],
  ["2 cups", "1½ cups"],
  ["½ cups", "1½ cups"],
  ["1", "1½"],
  ["11/2", "1½"],
  ["2 cup", "1/2 cup"],
  ["102", "10²"],
  ["1", "Price¹"],
  ["Acme™", "Acme drill"],
  ["٢٥٠", "١٬٢٥٠"],
  ["٥", "١٢٫٥"],
  ["२५०", "१,२५०"],
  ["๕๐", "๒๕๐"],
  ["一件", "十一件"],
  ["2000円", "1万2000円"],
  ["1990", "1990-2000"],
  ["dash", "well - known"],
  ["dot", "period"],
  [".", "Saved."],
  [",", "."],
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

const item = (role, name, states, rest = {}) => {
  const subject = { role, name, states, ...rest };
  return { ...said(wordSubject(subject)), subjects: [subject] };
};
const message = (text) => ({ ...said(text), cause: "live region" });

test("a state is heard as a state, and its word fails a check for absence anywhere but in a control's name", () => {
  const cell = { ...said("Required, Ann, selected, row 2"), subjects: [{ role: "text", name: "Ann", states: [] }] };
  const cases = [
    ["checked", item("checkbox", "Checked baggage", ["not checked"]), false, false],
    ["checked", item("checkbox", "Checked baggage", ["checked"]), true, true],
    ["not checked", item("checkbox", "Not checked yet", ["checked"]), false, false],
    ["selected", item("button", "Selected", []), false, false],
    ["current", item("link", "Current account", []), false, false],
    ["current", item("link", "Home", ["current page"]), true, true],
    ["required", item("text field", "Town", [], { description: "Town, required" }), false, true],
    ["required", item("text", "All fields are required", []), false, true],
    ["invalid", message("Invalid email address"), false, true],
    ["selected", message("Apple, selected."), true, true],
    ["selected", cell, true, true],
    ["required", cell, false, true],
    [
      "required",
      { ...item("checkbox", "Wrap", ["checked", "required"]), text: "checked", neutral: "checked" },
      false,
      false,
    ],
  ];
  for (const [text, speech, ...verdicts] of cases) {
    const phrase = new Phrase(text);
    expect([phrase.isHeardIn(speech), phrase.mayBeHeardIn(speech)], `${text} in ${speech.text}`).to.eql(verdicts);
  }
  const box = (state) => [item("checkbox", "Checked baggage", [state])];
  expect(new Phrase("checked").timesHeardIn(box("checked")[0])).to.equal(1);
  expect(countHeardInOrder(Phrase.list(["checked"]), box("not checked"))).to.equal(0);
  expect(countHeardInOrder(Phrase.list(["checked", "baggage"]), box("checked"))).to.equal(1);
  expect(new Phrase("checked").explainNearMiss(box("not checked"))).to.include("is a state");
});

test("a number that may be two satisfies no expectation, and fails a check for absence", () => {
  const verdicts = (text, heard) => [
    new Phrase(text).isHeardIn(said(heard)),
    new Phrase(text).mayBeHeardIn(said(heard)),
  ];
  expect(verdicts("120 seats", "Room 4 120 seats")).to.eql([false, true]);
  expect(verdicts("Step 2", "Step 2/5")).to.eql([false, true]);
  expect(verdicts("250", "1\u202f250")).to.eql([false, false]);
  expect(verdicts("$5", "-$5")).to.eql([false, false]);
  expect(new Phrase("$5").explainNearMiss([said("Sum: $ 5 000")])).to.include("whole number");
});

test("signs that are read one by one are heard in order, each once", () => {
  const speech = ["a", "-", "dot", "b"].map((text) => said(text));
  expect(countHeardInOrder(Phrase.list(["a", "dash", ".", "b"]), speech)).to.equal(4);
  expect(countHeardInOrder(Phrase.list(["-", "-"]), speech)).to.equal(1);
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

const LOCALES = ["en", "de", "de-CH", "fr", "sv", "pt-BR", "hi", "mr", "bn", "ar-EG", "fa", "he", "ja", "th-u-nu-thai"];
const amount = fc.integer({ min: -99_999_999, max: 99_999_999 });

test("in any locale, a number is heard whole, and never without its sign or its first digits", () =>
  check(
    fc.property(
      fc.constantFrom(...LOCALES),
      amount,
      fc.boolean(),
      fc.integer({ min: 1, max: 7 }),
      (locale, cents, isMoney, kept) => {
        const options = isMoney ? { style: "currency", currency: "EUR" } : { minimumFractionDigits: 2 };
        const write = (value) => new Intl.NumberFormat(locale, options).format(value / 100);
        const part = Math.abs(cents) % 10 ** kept;
        const heard = `Total: ${write(cents)}.`;
        expect(new Phrase(write(cents)).isIn(heard), heard).to.equal(true);
        if (part !== cents) expect(new Phrase(write(part)).isIn(heard), `${write(part)} in ${heard}`).to.equal(false);
      },
    ),
  ));

test("whatever satisfies an expectation fails a check for its absence", () => {
  const pieces = fc.array(fc.constantFrom(..."1|250|-|$|/|½|™| |, |\u202f|not|checked|a|.".split("|")), {
    minLength: 1,
  });
  const property = fc.property(
    pieces,
    fc.nat(),
    fc.nat(),
    fc.constantFrom("checkbox", "text"),
    (all, from, length, role) => {
      const wanted = all
        .slice(from % all.length)
        .slice(0, 1 + (length % 3))
        .join("");
      fc.pre(/[^\s,.]/.test(wanted));
      const [phrase, speech] = [new Phrase(wanted), item(role, all.join(""), ["checked"])];
      return !phrase.isHeardIn(speech) || phrase.mayBeHeardIn(speech);
    },
  );
  fc.assert(property, { seed: 7, numRuns: 2000 });
});
