// Scopes, exceptions, the choice of rules, and what makes a finding the same one.
import { test } from "node:test";
import { expect } from "chai";
import fc from "fast-check";
import { audit, auditCheck, chosenRules } from "../../src/audit/audit";
import { expectToPass, takeAdvice } from "../../src/audit/check";
import { parseExceptions } from "../../src/audit/exceptions";
import { allRules } from "../../src/audit/rules/catalogue";
import { parseScope } from "../../src/audit/scope";
import { useVisits } from "../support/visits";
import { failureOf, frame } from "./cases";

const { visitPage } = useVisits();
const PAGE = `<main><h1>Shed</h1><button id=out></button><form aria-label=Booking><button class=x>×</button><h3>Days</h3></form></main>`;
const except = (rule, item) => ({ rule, item, reason: "The supplier's" });

test("every rule has one id, and a finding is never of level AAA", () => {
  expect(new Set(allRules().map(({ id }) => id)).size).to.equal(allRules().length);
  expect(allRules().filter(({ kind, level }) => kind === "finding" && level === "AAA")).to.eql([]);
});

test("rules are chosen by id, criterion or topic, and an unknown one is refused", () => {
  const ids = (options) => chosenRules(options).map(({ id }) => id);
  expect(ids({})).to.include("frame-title").and.not.to.include.members(["color-contrast", "focus-lost"]);
  expect(ids({ rules: ["2.1.2", "Color-Contrast"] })).to.eql(["keyboard-trap", "color-contrast"]);
  expect(ids({ audit: "full", skip: ["links"] }))
    .to.include("focus-lost")
    .and.not.to.include("link-purpose");
  expect(() => ids({ rules: ["buton-name"] })).to.throw(/nearest are button-name/);
  expect(() => ids({ rules: ["label"], skip: ["label"] })).to.throw(/nothing to check/);
});

test("a table of exceptions reads the same with its columns in any order", () => {
  const row = fc.record({ rule: fc.string(), item: fc.string(), reason: fc.string() }, { noNullPrototype: true });
  const order = fc.shuffledSubarray(["rule", "item", "reason"], { minLength: 3 });
  fc.assert(
    fc.property(fc.array(row, { minLength: 1 }), order, (rows, columns) => {
      expect(parseExceptions([columns, ...rows.map((each) => columns.map((column) => each[column]))])).to.eql(rows);
    }),
    { seed: 1 },
  );
  expect(() => parseExceptions([["label", "Name"]])).to.throw(/three columns/);
  expect(() => auditCheck({ except: [{ rule: "label", item: "Name", reason: " " }] })).to.throw(/no reason/);
});

test("a scope keeps findings to its part, through frames", async () => {
  const visit = await visitPage(PAGE.replace("</form>", `${frame("<input>")}</form>`));
  const { findings } = await audit(visit, { target: parseScope('"Booking" form') });
  expect(findings.map(({ rule }) => rule)).to.have.members(["name-symbols", "label"]);
});

test("an exception names its item by name, speech, selector or wildcard, and either of two rules that agree", async () => {
  const visit = await visitPage(PAGE);
  for (const both of [
    [except("button-name", "#out"), except("name-symbols", "×")],
    [except("name-missing", "button"), except("4.1.2", "form .x")],
    [except("names", "{*}")],
  ]) {
    expect((await expectToPass(visit, auditCheck({ except: both }))).join()).to.include("Reason: The supplier's");
  }
  expect(takeAdvice(visit).map(({ rule }) => rule)).to.include("heading-order");
  const partial = await failureOf(expectToPass(visit, auditCheck({ except: [except("name-symbols", "{*}")] })));
  expect(partial.findings.map(({ rule }) => rule)).to.eql(["button-name"]);
  const unused = auditCheck({ except: [except("names", "{*}"), except("label", "Town")] });
  expect((await failureOf(expectToPass(visit, unused))).message).to.include('label for "Town" matches nothing');
});

test("a finding of axe-core has what was heard of its element", async () => {
  const visit =
    await visitPage(`<main><h1>Shed</h1><p>One <a href="/a">link</a> and <b style="color:#ccc">faint words</b> here</p>
    ${"<p>Filler</p>".repeat(9)}<button aria-label="Submit form">Book plot</button>${frame("<p>In</p><p style='color:#ccc'>Pale</p>")}</main>`);
  const { findings } = await audit(visit, { rules: ["color-contrast", "label-content-name-mismatch"] });
  expect(findings.map(({ heard }) => heard)).to.have.members(["and faint words here", "Submit form, button", "Pale"]);
});

test("a finding's id survives generated ids and moved siblings", async () => {
  const buttons = (id) =>
    ["bin", "pen"].map((icon) => `<button id=${icon}${id} class=css-${id}><i class=${icon}></i></button>`);
  const idsOn = async (markup) =>
    (await audit(await visitPage(markup), { rules: ["button-name"] })).findings.map(({ id }) => id);
  const [bin, pen] = await idsOn(`<main>${buttons("r1").join("")}</main>`);
  expect(await idsOn(`<main><p>New</p><div>${buttons("r7").reverse().join("")}</div></main>`)).to.eql([pen, bin]);
  expect(bin).not.to.equal(pen);
});
