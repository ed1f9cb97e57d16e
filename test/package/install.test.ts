// Small real projects. They share one tarball and one install, which they find in the folder above them.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { expect } from "chai";
import which from "which";
import { launch, ROOT, scratch } from "../support/cucumber";
import { connect } from "../support/earshot";
import { NEEDS_ORCA } from "../support/orca";

const source = scratch();
const home = scratch({ "package.json": '{"private":true}' });
const INSTALL = ["install", "-D", "--prefer-offline", "--no-audit", "--no-fund"];
const installed = (path) => join(home, "node_modules", path);
let projects = 0;

async function succeed(cwd, command, args, env = {}) {
  const { code, output, stdout } = await launch(command, args, { cwd, env }).done;
  expect(code, output).to.equal(0);
  return stdout;
}

function project(files) {
  const folder = join(home, `project (${++projects})`);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

const cucumber = (cwd, args = [], env = {}) => succeed(cwd, "node", [installed(".bin/cucumber-js"), ...args], env);
const earshot = (cwd, ...args) => succeed(cwd, "node", [installed(".bin/earshot"), ...args]);

before(async () => {
  const NOT_SOURCE = /^[\\/](?:node_modules|dist|reports|test|\.git)$/;
  cpSync(ROOT, source, { recursive: true, filter: (path) => !NOT_SOURCE.test(path.slice(ROOT.length)) });
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  for (const args of [["init"], ["add", "."], [...author, "commit", "-m", "Test"]]) await succeed(source, "git", args);
  symlinkSync(join(ROOT, "node_modules"), join(source, "node_modules"));
  const tarball = (await succeed(source, "npm", ["pack", "--silent"])).trim().split("\n").at(-1);
  await succeed(home, "npm", [...INSTALL, join(source, tarball)]);
});

test("from the tarball, init and a run pass, and the run loads no compiler and no other front", async () => {
  await succeed(home, "npx", ["earshot", "init"]);
  const spy = project({
    "spy.js": `process.on("exit", () => require("fs").writeFileSync(__dirname + "/loaded", Object.keys(require.cache).join("\\n")))`,
  });
  const run = ["--require", join(spy, "spy.js"), installed(".bin/cucumber-js")];
  expect(await succeed(home, "node", run)).to.include("2 scenarios (2 passed)");
  const loaded = readFileSync(join(spy, "loaded"), "utf8");
  expect(loaded).to.include("earshot/dist/steps/index.js");
  expect(loaded).not.to.match(
    /node_modules\/(typescript|tsx|esbuild|zod|@modelcontextprotocol)\/|src\/(cli|mcp|library)\//,
  );
  expect(readFileSync(join(home, "reports/transcript.html"), "utf8")).to.include("You are subscribed");
  expect(existsSync(installed("earshot/node_modules/@cucumber/cucumber"))).to.equal(false);

  const glue = JSON.parse(readFileSync(join(home, ".vscode/settings.json"), "utf8"))["cucumber.glue"];
  for (const path of glue.slice(0, 2))
    expect(existsSync(join(home, path.replace("*", "hearing"))), path).to.equal(true);
});

test("from a git address, in an ES module project, the three commands pass", async () => {
  const folder = scratch({ "package.json": '{"private":true,"type":"module"}' });
  await succeed(folder, "npm", [...INSTALL, `git+${pathToFileURL(source)}`]);
  await succeed(folder, "npx", ["earshot", "init"]);
  expect(await succeed(folder, "npx", ["cucumber-js"])).to.include("2 scenarios (2 passed)");
});

test("init follows the project's package manager", async () => {
  const expected = {
    "package-lock.json": ["run: npm ci", "run: npx earshot doctor --install"],
    "pnpm-lock.yaml": ["uses: pnpm/action-setup", "run: pnpm i --frozen-lockfile", "run: pnpm exec cucumber-js"],
    "yarn.lock": [
      "run: corepack enable",
      "run: yarn install --frozen-lockfile",
      "run: yarn run earshot doctor --install",
    ],
  };
  for (const [lockFile, steps] of Object.entries(expected)) {
    const folder = project({ "package.json": "{}", [lockFile]: "" });
    await earshot(folder, "init");
    const workflow = readFileSync(join(folder, ".github/workflows/earshot.yml"), "utf8");
    for (const step of steps) expect(workflow).to.include(`      - ${step}`);
  }
});

test("init replaces a Cucumber that this Node cannot run, as Bun installs one", async () => {
  const folder = project({
    "package.json": '{"devDependencies":{"earshot":"*"}}',
    "bun.lock": "",
    "node_modules/@cucumber/cucumber/package.json": '{"version":"13.0.0"}',
    "node20.js": 'Object.defineProperty(process.versions, "node", { value: "20.19.0" })',
  });
  // With no PATH the command cannot run, so init prints it.
  const args = ["--require", join(folder, "node20.js"), installed(".bin/earshot"), "init"];
  expect(await succeed(folder, process.execPath, args, { PATH: "" })).to.include("bun add -D @cucumber/cucumber@12");
});

test("with pnpm, a team's own ES module steps pass", {
  skip: !which.sync("pnpm", { nothrow: true }) && "pnpm is not installed",
}, async () => {
  const folder = scratch({ ...TYPESCRIPT_STEPS, "package.json": '{"private":true,"type":"module"}' });
  await succeed(folder, "pnpm", [
    "add",
    "-D",
    join(
      source,
      readdirSync(source).find((file) => file.endsWith(".tgz")),
    ),
  ]);
  await succeed(folder, "pnpm", ["exec", "earshot", "init"]);
  expect(await succeed(folder, "pnpm", ["exec", "cucumber-js"])).to.include("3 scenarios (3 passed)");
});

const OWN_FEATURE = `Feature: Own steps
  Scenario: Both kinds
    Given I am on a page containing:
      """
      <h1>Tools</h1>
      """
    When I move through the page
    Then our step hears "heading level 1, Tools"
`;
const TYPESCRIPT_STEPS = {
  "features/own.feature": OWN_FEATURE,
  "features/steps/last.ts": `export enum End { Last = -1 }`,
  "features/steps/types.d.ts": "declare const unused: string;",
  "features/steps/own.ts": `import assert from "node:assert";
    import { Then } from "@cucumber/cucumber";
    import type { EarshotWorld } from "earshot";
    import { End } from "./last.js";
    Then("our step hears {string}", function (this: EarshotWorld, text: string) {
      assert.equal(this.announcements.at(End.Last)?.text, text);
    });`,
};

test("a CommonJS project's TypeScript steps are found", async () => {
  const config = `module.exports = { default: require("earshot/profile").profile() };`;
  const folder = project({ ...TYPESCRIPT_STEPS, "package.json": "{}", "cucumber.js": config });
  expect(await cucumber(folder)).to.include("3 steps (3 passed)");
});

test("an ES module project's TypeScript steps are found, also by workers", async () => {
  const config = `import { profile } from "earshot/profile"; export default profile({}, { parallel: 2 });`;
  const folder = project({ ...TYPESCRIPT_STEPS, "package.json": '{"type":"module"}', "cucumber.js": config });
  expect(await cucumber(folder)).to.include("3 steps (3 passed)");
});

const SUITE = `const assert = require("node:assert");
  const { setWorldConstructor, Then, World } = require("@cucumber/cucumber");
  const { visitOf } = require("earshot/world");
  setWorldConstructor(class extends World { basket = []; });
  Then("our step hears {string}", async function (text) {
    assert.deepEqual([this.basket, this.parameters.shop], [[], process.env.SHOP]);
    assert.equal((await visitOf(this)).announcement[0].text, text);
  });`;

test("init joins a suite that has no configuration, and leaves its World in force", async () => {
  const folder = project({
    "package.json": "{}",
    "features/own.feature": OWN_FEATURE,
    "features/support/world.js": SUITE,
    "features/site/browser-only.js": "document.title;",
  });
  await earshot(folder, "init");
  expect(await cucumber(folder)).to.include("3 scenarios (3 passed)");
});

test("a suite's own configuration is kept beside Earshot's", async () => {
  const folder = project({
    "package.json": "{}",
    "features/own.feature": OWN_FEATURE,
    "features/not-steps.js": "throw new Error('loaded');",
    "glue/world.js": SUITE,
    "cucumber.js": `module.exports = { default: require("earshot/profile").profile({}, {
      require: ["glue/*.js"], worldParameters: { shop: "north" }, format: ["json:own.json"] }) };`,
  });
  expect(await cucumber(folder, [], { SHOP: "north" })).to.include("3 steps (3 passed)");
  expect(["own.json", "reports/junit.xml"].filter((file) => existsSync(join(folder, file)))).to.have.length(2);
});

test("the library has types, and loads as an ES module", async () => {
  const folder = project({
    "package.json": '{"type":"module"}',
    "use.ts": `import { expectAnnouncement, openHtml, type ScreenReader } from "earshot";
      await expectAnnouncement("<button>Save</button>", ["Save, button"]);
      const reader: ScreenReader = await openHtml("<h1>Tools</h1>");
      console.log(await reader.next("heading"));
      // @ts-expect-error
      await reader.next("no such role").catch(() => {});`,
  });
  const types = ["--typeRoots", join(ROOT, "node_modules/@types"), "--types", "node"];
  await succeed(folder, "node", [
    require.resolve("typescript/bin/tsc"),
    "--strict",
    "--skipLibCheck",
    "--module",
    "nodenext",
    ...types,
    "use.ts",
  ]);
  expect(await succeed(folder, "node", ["use.js"])).to.include("heading level 1, Tools");
});

test("the installed server runs a feature, on Guidepup's reader too", async () => {
  const { client, call } = await connect([], { bin: installed(".bin/earshot") });
  const text = OWN_FEATURE.replace("our step hears", "the announcement should include");
  const result = await call("run_feature", { text, backend: "guidepup-virtual" }).finally(() => client.close());
  expect(result.data.passed, result.text).to.equal(true);
});

test("the installed package can start Orca", NEEDS_ORCA, async () => {
  const folder = project({ "page.html": "<title>Shed</title><h1>Tools</h1>" });
  expect(await earshot(folder, "read", "page.html", "--reader", "orca")).to.match(/Tools.*heading/);
});

test("the lock file names no registry", () => {
  expect(readFileSync(join(ROOT, "package-lock.json"), "utf8")).not.to.include('"resolved"');
});
