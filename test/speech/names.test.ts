import { test } from "node:test";
import { expect } from "chai";
import fc from "fast-check";
import { bestFit, Name } from "../../src/speech/names";

const RUNS = { seed: 12, numRuns: 300 };
const word = fc.stringMatching(/^[a-zé木]{1,6}$/).filter((each) => !/^(optional|requis)$/.test(each));
const words = fc.array(word, { minLength: 1, maxLength: 4 });
const fits = (wanted, name, isRequired?) => !!new Name(wanted).fit(name, isRequired);

test("what does not count in a name", () => {
  const pairs = [
    ["Email", "E-mail:"],
    ["sign in", " Sign\u00a0 In… "],
    ["Email", "Email *"],
    ["Email *", "Email"],
    ["Email", "* Email (required)"],
    ["Phone", "Phone (Optional):"],
    ["Phone", "Phone – optional"],
    ["Courriel", "Courriel (obligatoire)"],
    ["名前", "名前【必須】"],
    ["Acme drill", "Acme™ drill"],
    ["Price", "Price¹"],
    ["Don't save", "Don’t save"],
    ["Cafe\u0301", "CAFÉ"],
    ["Order 12", "Order #12"],
    ["March 15 2024", "March 15, 2024"],
    ["9-5", "9 – 5"],
    ["Next", "Next >"],
    ["…", "..."],
    ["Required", "Required"],
  ];
  expect(pairs.filter(([wanted, name]) => !fits(wanted, name))).to.eql([]);
});

test("what counts in a name", () => {
  const pairs = [
    ["Email", "Confirm email"],
    ["Save", "Do not save"],
    ["Approval", "Approval required"],
    ["Invoice 1", "Invoice 10"],
    ["15", "1.5"],
    ["12", "1 2"],
    ["5", "-5"],
    ["5", ".5"],
    ["$5", "-$5"],
    ["$5", "€5"],
    ["5", "5%"],
    ["< 5", "> 5"],
    ["C", "C#"],
    ["C#", "C++"],
    ["m²", "m³"],
    ["11/2", "1½"],
    ["<", ">"],
    ["?", ""],
    ["Required", "Optional"],
    ["Save {*}", "Saved items"],
    ["Invoice 1 {*}", "Invoice 10 paid"],
    ["Total 1 {*}", "Total 1.5 kg"],
    ["{*} 5", "Balance -5"],
    ["a{*}a", "a"],
  ];
  expect(pairs.filter(([wanted, name]) => fits(wanted, name))).to.eql([]);
});

test("a bare last word is a mark only on an item that is required", () => {
  expect([true, false].map((isRequired) => fits("Email", "Email required", isRequired))).to.eql([true, false]);
});

test("the name as written wins over one that is only close", () => {
  const names = ["Email (optional)", "Email", "Email…"];
  for (const wanted of names) expect(bestFit(names, (name) => new Name(wanted).fit(name))).to.equal(wanted);
});

test("an empty name is refused", () => {
  expect(() => new Name(" \u200b")).to.throw("cannot be empty");
});

test("any name fits itself, and a wildcard fits any", () => {
  const name = fc.string({ unit: "grapheme" }).filter((each) => /[\p{L}\p{P}\p{S}]/u.test(each));
  fc.assert(
    fc.property(name, (each) => new Name(each).fit(each) === "exact" && fits("{*}", each)),
    RUNS,
  );
});

test("case, spacing and punctuation between words change nothing", () => {
  const gap = fc.constantFrom(" ", "", ", ", " - ", "\u00a0", ": ", "/");
  fc.assert(
    fc.property(words, gap, (all, between) => fits(all.join(" "), `${all.join(between).toUpperCase()}.`)),
    RUNS,
  );
});

test("a name never fits a longer one, and the form that is offered for it does", () => {
  const around = fc.array(word, { maxLength: 2 });
  fc.assert(
    fc.property(around, words, around, (before, own, after) => {
      fc.pre(before.length + after.length > 0);
      const [name, longer] = [new Name(own.join(" ")), [...before, ...own, ...after].join(" ")];
      return !name.fit(longer) && name.isIn(longer) && fits(name.widenedFor(longer), longer);
    }),
    RUNS,
  );
});

test("wildcards agree with a regular expression", () => {
  const letters = fc.stringMatching(/^[ab]{0,3}$/);
  fc.assert(
    fc.property(fc.array(letters, { minLength: 2, maxLength: 4 }), fc.stringMatching(/^[ab]{0,8}$/), (pieces, name) => {
      return fits(pieces.join("{*}"), name) === new RegExp(`^${pieces.join(".*")}$`).test(name);
    }),
    RUNS,
  );
});

test("two different numbers are never one name", () => {
  const number = fc.stringMatching(/^-?[1-9]\d{0,2}([.,:/]\d{1,2})?$/);
  fc.assert(
    fc.property(number, number, (one, other) => fits(`Row ${one}`, `Row ${other}.`) === (one === other)),
    RUNS,
  );
});
