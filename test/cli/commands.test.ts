import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { expect } from "chai";
import { ROOT, scratch } from "../support/cucumber";
import { earshot } from "../support/earshot";
import { savedRun } from "../support/runs";
import { html, serve } from "../support/server";

const site = serve({
  "/good": html("Tools", '<main><h1>Tools</h1><h2>Saws</h2><a href="/bad">Broken tools</a></main>'),
  "/bad": html("Broken", "<h1>Broken</h1><button></button>"),
  "/empty": html("Empty", ""),
  "/odd": html(
    "Odd",
    '<p id="p"></p><label>Password <input value="hunter2!x"></label><script>p.textContent = "a\\x1b[2Jb"</script>',
  ),
});
const lines = ({ stdout }) => stdout.trim().split("\n");

test("help and the version exit with 0, and a slip with 2", async () => {
  expect(await earshot(["--version"])).to.include({ code: 0, stdout: `${require("../../package.json").version}\n` });
  expect((await earshot(["read", "--help"])).stdout).to.include("--only");
  const slip = await earshot(["raed"]);
  expect(slip.code).to.equal(2);
  expect(slip.output).to.include("Did you mean read?");
  const missing = await earshot(["read", "nope.html", "--json"]);
  expect(missing.code).to.equal(2);
  expect(JSON.parse(missing.stdout).error).to.include("There is no file nope.html");
});

test("read prints all the speech, or one kind", async () => {
  const page = `${(await site).url}/good`;
  expect(lines(await earshot(["read", page]))).to.eql([
    "Tools",
    "main landmark",
    "heading level 1, Tools",
    "heading level 2, Saws",
    "Broken tools, link",
  ]);
  const bare = page.replace("http://", "");
  expect(lines(await earshot(["read", bare, "--only", "headings"]))).to.eql([
    "heading level 1, Tools",
    "heading level 2, Saws",
  ]);
  const args = ["read", page, "--only", "tab-stops", "--json", "--reader", "virtual"];
  const { announcements, matrix } = JSON.parse((await earshot(args, { env: { EARSHOT_READER: "nvda" } })).stdout);
  expect([announcements.at(-1).text, matrix.reader]).to.eql(["Broken tools, link", "virtual"]);
});

test("read shows no password, and a page cannot steer the terminal", async () => {
  const { output } = await earshot(["read", `${(await site).url}/odd`]);
  expect(output).to.include("••••").and.to.include("[2Jb");
  expect(output).not.to.include("hunter2").and.not.to.include("\x1b");
});

test("a local page gets its own files, and one that is missing is named", async () => {
  const cwd = scratch({
    "top.css": ".a { display: none }",
    "in/50% off, & more.html": html("Local", '<link rel="stylesheet" href="../top.css"><p class="a">Hidden<p>Café'),
  });
  expect((await earshot(["read", "in/50% off, & more.html"], { cwd })).output)
    .to.include("/top.css")
    .and.to.include("--site");
  expect(lines(await earshot(["read", "in/50% off, & more.html", "--site", "."], { cwd }))).to.eql(["Local", "Café"]);
});

test("a path is found by the project's configuration", async () => {
  expect(lines(await earshot(["read", "/sign-in", "--only", "buttons"], { cwd: ROOT }))).to.include("Sign in, button");
});

test("audit exits with 0, 1 or 2, and an empty page is no pass", async () => {
  const audit = async (...args) => earshot(["audit", "--base-url", (await site).url, ...args]);
  expect((await audit("/good")).code).to.equal(0);
  const bad = await audit("/bad", "/good");
  expect(bad.code).to.equal(1);
  expect(bad.stdout).to.include("WCAG 4.1.2").and.to.include("1 of 2 pages passed.");
  const mixed = await audit("/missing", "/empty", "--json");
  expect(mixed.code).to.equal(2);
  expect(JSON.parse(mixed.stdout).pages.map(({ outcome }) => outcome)).to.eql(["could not test", "failed"]);
});

test("steps searches the vocabulary", async () => {
  const { stdout } = await earshot(["steps", "keyboard", "trap"]);
  expect(stdout).to.include("Then there should be no keyboard trap").and.not.to.include("I reload");
  expect(JSON.parse((await earshot(["steps", "--json"])).stdout).steps.length).to.be.above(30);
  expect((await earshot(["steps", "zebra"])).code).to.equal(1);
});

test("init overwrites nothing, and says what is left to do", async () => {
  const own = {
    "cucumber.js": "module.exports = {};",
    ".vscode/settings.json": "{}",
    "features/earshot.feature": "mine",
  };
  const cwd = scratch(own);
  const { created, kept, next } = JSON.parse((await earshot(["init", "--json"], { cwd })).stdout);
  expect(kept).to.have.members(Object.keys(own));
  for (const [file, content] of Object.entries(own)) expect(readFileSync(join(cwd, file), "utf8")).to.equal(content);
  expect(created).to.include(".github/workflows/earshot.yml");
  expect(existsSync(join(cwd, "cucumber.cjs"))).to.equal(false);
  expect(next.join()).to.include("yourProfile").and.to.include("cucumber.glue");
});

test("doctor tries the readers, and gives a remedy for what does not work", async () => {
  const well = await earshot(["doctor", "--json"]);
  expect(well.code, well.output).to.equal(0);
  expect(JSON.parse(well.stdout).readers[0]).to.include({ name: "virtual", status: "works" });
  const ill = await earshot(["doctor"], { env: { EARSHOT_BROWSER_PATH: join(scratch(), "chromium") } });
  expect(ill.code).to.equal(1);
  expect(ill.stdout).to.match(/Reader virtual: does not work.*Correct EARSHOT_BROWSER_PATH/);
});

test("report writes HTML or Markdown, and never over a saved run", async () => {
  const cwd = scratch({ "a/run.ndjson": savedRun("Feature: Shed\nScenario: Door\nGiven a step") });
  expect((await earshot(["report", "a"], { cwd })).code).to.equal(0);
  expect(readFileSync(join(cwd, "transcript.html"), "utf8")).to.include("Door");
  expect((await earshot(["report", "a", "--markdown"], { cwd })).stdout).to.include("1 scenario passed");
  await earshot(["report", "a", "--markdown", "--out", "b/c.md"], { cwd });
  expect(readFileSync(join(cwd, "b/c.md"), "utf8")).to.include("1 scenario passed");
  expect((await earshot(["report", "a", "--markdown", "--out", "a/run.ndjson"], { cwd })).code).to.equal(2);
  expect((await earshot(["report", "missing"], { cwd })).code).to.equal(2);
});
