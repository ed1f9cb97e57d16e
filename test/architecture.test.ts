import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { test } from "node:test";
import { expect } from "chai";
import { preProcessFile } from "typescript";

const ROOT = join(__dirname, "..");

/** A part may import those in its own row and in the rows below. docs/architecture.md says what each is. */
const LAYERS = [
  ["steps", "support", "src/cli", "src/mcp", "src/library"],
  ["src/cucumber"],
  ["src/reporting", "src/recording"],
  ["src/actions"],
  ["src/audit"],
  ["src/comparing"],
  ["src/visit"],
  ["src/readers"],
  ["src/app"],
  ["src/settings"],
  ["src/speech"],
  ["src/errors", "src/group-by", "src/limits", "src/version", "package"],
];
const KNOW_CUCUMBER = /^(steps|support|src\/cucumber|src\/reporting)\//;

const imports = ["src", "steps", "support"]
  .flatMap((top) => readdirSync(join(ROOT, top), { recursive: true }).map((file) => join(top, file)))
  .filter((file) => file.endsWith(".ts"))
  .flatMap((file) =>
    preProcessFile(readFileSync(join(ROOT, file), "utf8"), true, true).importedFiles.map(({ fileName }) => ({
      from: file.replaceAll(sep, "/"),
      to: fileName.startsWith(".")
        ? relative(ROOT, join(ROOT, dirname(file), fileName)).replaceAll(sep, "/")
        : fileName,
      isLocal: fileName.startsWith("."),
    })),
  );

const layerOf = (path) => LAYERS.findIndex((parts) => parts.some((part) => new RegExp(`^${part}([/.]|$)`).test(path)));
const offenders = (isWrong) => imports.filter(isWrong).map(({ from, to }) => `${from} imports ${to}`);

test("imports run one way", () => {
  expect(imports.length).to.be.above(100);
  expect(offenders(({ from, to, isLocal }) => isLocal && (layerOf(from) < 0 || layerOf(to) < layerOf(from)))).to.eql(
    [],
  );
});

test("only the code that configures, runs or reports a Cucumber run knows Cucumber", () => {
  expect(offenders(({ from, to }) => to.startsWith("@cucumber/") && !KNOW_CUCUMBER.test(from))).to.eql([]);
});

test("only the catalogue reaches into a driver", () => {
  const driverOf = (path) =>
    /^src\/readers\/(virtual|guidepup-virtual|real\/(?:voiceover|nvda|orca))\//.exec(path)?.[1];
  expect(
    offenders(({ from, to }) => driverOf(to) && driverOf(to) !== driverOf(from) && from !== "src/readers/catalogue.ts"),
  ).to.eql([]);
});

test("the real reader knows what it reads only as an application", () => {
  const isWebInternal = (to) => /^playwright|^src\/app\/web\/(tabs|injected|playwright)/.test(to);
  expect(offenders(({ from, to }) => from.startsWith("src/readers/real/") && isWebInternal(to))).to.eql([]);
});

test("speech does no input or output", () => {
  expect(
    offenders(
      ({ from, to }) =>
        from.startsWith("src/speech/") && /^(node:(fs|net|http|child_process|os|process)|playwright)/.test(to),
    ),
  ).to.eql([]);
});
