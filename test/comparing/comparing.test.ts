import { existsSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { expect } from "chai";
import fc from "fast-check";
import { baselinePath, fitsLine, formatBaseline, parseBaseline, toLine } from "../../src/comparing/baseline-file";
import { expectBaseline } from "../../src/comparing/baselines";
import { capture, expectCaptures } from "../../src/comparing/captures";
import { openClaims } from "../../src/comparing/claims";
import { picturesOf } from "../../src/comparing/pictures";
import { activate } from "../../src/visit/acting";
import { walk } from "../../src/visit/moving";
import { resizeWindow } from "../../src/visit/opening";
import { typeInto } from "../../src/visit/typing";
import { failureOf } from "../audit/cases";
import { runCucumber, scratch } from "../support/cucumber";
import { target, useVisits } from "../support/visits";

const { visitPage } = useVisits();
const FILE = "baselines/my-loans.virtual.txt";
/** What the first release wrote. Every later one must read it. */
const FORMAT_1 = `# Earshot baseline, format 1. {*} stands for any text.

> opening the page
  Untitled

> moving through the page
  heading level 1, Café loans
  Due on 2 May
`;

async function check(folder, due, options = {}) {
  const visit = await visitPage(`<h1>Café loans</h1><p>${due}</p>`, options);
  visit.secrets.add("hunter2222");
  await walk(visit);
  return expectBaseline(visit, folder, "My loans");
}
const read = (folder) => readFileSync(join(folder, FILE), "utf8");

describe("baselines", () => {
  test("a missing one fails, and is written only on request", async () => {
    const folder = scratch();
    expect((await failureOf(check(folder, "Due on 2 May"))).message).to.include("EARSHOT_UPDATE=1");
    expect(existsSync(join(folder, "baselines"))).to.equal(false);
    await check(folder, "Due on 2 May", { update: true });
    expect(read(folder)).to.equal(FORMAT_1);
  });

  test("a mismatch shows a diff, and leaves the file", async () => {
    const folder = scratch({ [FILE]: FORMAT_1 });
    expect((await failureOf(check(folder, "Due on 3 May"))).message).to.include("- Due on 2 May\n+ Due on 3 May");
    expect(read(folder)).to.equal(FORMAT_1);
  });

  test("a file as an editor saves it still matches", async () => {
    const saved = `\ufeff${FORMAT_1.normalize("NFD").replaceAll("\n", " \r\n").replaceAll("  ", "\t")}\r\n`;
    expect(await check(scratch({ [FILE]: saved }), "Due on 2 May")).to.equal(undefined);
  });

  test("masks and secrets stay out of the file", async () => {
    const folder = scratch();
    await check(folder, "Due on 2 May for hunter2222", { update: true, masks: [/\d+ may/i] });
    expect(read(folder)).to.include("Due on {*} for ••••");
    await check(folder, "Due on 19 May for hunter2222", { masks: [/\d+ may/i] });
  });

  test("an update keeps a wildcard that was typed into the file", async () => {
    const folder = scratch({ [FILE]: FORMAT_1.replace("2 May", "{*}").replace("Café", "Old") });
    await check(folder, "Due on 9 June", { update: true });
    expect(read(folder)).to.equal(FORMAT_1.replace("2 May", "{*}"));
  });

  test("a run writes a baseline once, though the first writer has not got as far as the file", async () => {
    const folder = scratch();
    await check(folder, "Due on 2 May", { update: true });
    rmSync(join(folder, FILE));
    const { message } = await failureOf(check(folder, "Due on 3 May", { update: true }));
    expect(message).to.include("- Due on 2 May\n+ Due on 3 May").and.include("Another scenario wrote");
    openClaims();
    await check(folder, "Due on 3 May", { update: true });
    expect(read(folder)).to.include("3 May");
  });

  test("a file that is dated in the future is updated", async () => {
    const folder = scratch({ [FILE]: FORMAT_1 });
    utimesSync(join(folder, FILE), new Date(), new Date(Date.now() + 3_600_000));
    await check(folder, "Due on 3 May", { update: true });
    expect(read(folder)).to.include("3 May");
  });

  test("a newer format is neither read nor overwritten", async () => {
    const newer = FORMAT_1.replace("format 1", "format 2");
    const folder = scratch({ [FILE]: newer });
    expect((await failureOf(check(folder, "Due", { update: true }))).message).to.include("newer format");
    expect(read(folder)).to.equal(newer);
  });

  test("a file that is not one says why", () => {
    expect(() => parseBaseline(Buffer.from(FORMAT_1, "utf16le"), "a.txt")).to.throw("not UTF-8");
    expect(() => parseBaseline(Buffer.from(""), "a.txt")).to.throw("does not start with");
  });

  test("a name cannot leave its folder", () => {
    for (const name of ["../a", "a/../../b", "..", "/etc/a", "a\\b", "C:a", "", "a\0"]) {
      expect(() => baselinePath("features", name, "virtual"), name).to.throw("cannot name a baseline");
    }
  });

  test("any lines come back from the file, and a wildcard fits any part of one", () => {
    const line = fc.string({ unit: "grapheme" }).map(toLine).filter(Boolean);
    const roundTrip = fc.property(fc.array(line), (lines) => {
      expect(parseBaseline(Buffer.from(formatBaseline(lines)), "a.txt")).to.eql(lines);
    });
    const word = fc.stringMatching(/^[ab.*]{0,4}$/);
    const wildcard = fc.property(word, word, word, (before, middle, after) => {
      expect(fitsLine(`${before}{*}${after}`, before + middle + after)).to.equal(true);
      expect(fitsLine(`${before}c{*}c${after}`, `${before}c${after}`)).to.equal(false);
    });
    for (const property of [roundTrip, wildcard]) fc.assert(property, { seed: 5 });
  });

  test("workers write beside the feature, and two scenarios cannot share a name unnoticed", async () => {
    const scenario = (page, name) =>
      `Scenario: ${name}\nGiven I am on "${page}"\nThen the transcript should match the "${name}" baseline\n`;
    const folder = scratch();
    const feature = join(folder, "a.feature");
    writeFileSync(feature, `Feature: A\n${scenario("/", "a")}${scenario("/loans", "b")}${scenario("/sign-in", "a")}`);
    const { scenarios } = await runCucumber([feature, "--parallel", "2"], { EARSHOT_UPDATE: "1" });
    expect(readdirSync(join(folder, "baselines"))).to.eql(["a.virtual.txt", "b.virtual.txt"]);
    const failures = scenarios.flatMap(({ failure }) => failure?.message ?? []);
    expect(failures).to.have.length(1);
    expect(failures[0]).to.include("Another scenario wrote this baseline");
  });
});

describe("captures", () => {
  test("a caret and a spinner are no difference, but one digit is", async () => {
    const visit = await visitPage(`<style>@keyframes t{to{rotate:1turn}}</style><input autofocus aria-label=A>
      <p style="animation:t 1s infinite">/</p><p id=n>8</p><button onclick="n.textContent = 9; a.focus()">Go</button>
      <script>const a = document.querySelector("input")</script>`);
    await capture(visit, "a");
    await capture(visit, "b");
    await expectCaptures(visit, "a", "b", "look the same");
    expect((await failureOf(expectCaptures(visit, "a", "b", "differ"))).message).to.include("they look the same");
    await activate(visit, target("Go", "button"));
    await capture(visit, "c");
    const pictures = picturesOf(await failureOf(expectCaptures(visit, "a", "c", "look the same")));
    expect(pictures.map(({ png }) => png.toString("latin1", 1, 4))).to.eql(["PNG", "PNG", "PNG"]);
  });

  test("windows of two sizes differ, and a wrong name lists the right ones", async () => {
    const visit = await visitPage("<p>Shed</p>");
    await capture(visit, "wide");
    await resizeWindow(visit, 320, 640);
    await capture(visit, "narrow");
    await expectCaptures(visit, "wide", "narrow", "differ");
    expect((await failureOf(expectCaptures(visit, "wide", "x", "differ"))).message).to.include('"wide", "narrow"');
    expect((await failureOf(expectCaptures(visit, "wide", "wide", "look the same"))).message).to.include("itself");
  });

  test("pictures that show a secret are left out", async () => {
    const visit = await visitPage("<input aria-label=Key>");
    await capture(visit, "a");
    visit.secrets.add("hunter2222");
    await typeInto(visit, "hunter2222", "Key");
    await capture(visit, "b");
    expect(picturesOf(await failureOf(expectCaptures(visit, "a", "b", "look the same")))).to.eql([]);
  });
});
