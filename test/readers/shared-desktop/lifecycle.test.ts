// Starting and stopping, through cucumber-js, with a fake reader loaded into it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { expect } from "chai";
import { ROOT, scratch, startCucumber } from "../../support/cucumber";

const scenario = (name, last) => `
  Scenario: ${name}
    Given I am on a page containing:
      """
      <h1>Beds</h1>
      """
    ${last}`;
const TWO = `Feature: Beds${scenario("One", "When I move through the page")}${scenario("Two", "When I move through the page")}`;

/** `setUp` is code that is given the fake. The log has a line for each program that was run, and "started". */
function start(reader, { setUp = "", feature = TWO, args = [], env = {} } = {}) {
  const folder = scratch({
    "test.feature": feature,
    log: "",
    "preload.js": `
      require(${JSON.stringify(join(ROOT, "scripts/register.js"))});
      const { fake } = require(${JSON.stringify(join(__dirname, `fake-${reader}.ts`))});
      const note = (line) => require("node:fs").appendFileSync(process.env.FAKE_READER_LOG, line + "\\n");
      const reader = require(${JSON.stringify(require.resolve("@guidepup/guidepup"))}).voiceOver;
      const { start } = reader;
      reader.start = (options) => start.call(reader, options).then(() => note("started"));
      process.on("exit", () => fake.isRunning && note("left running"));
      ${setUp}`,
  });
  const run = startCucumber([join(folder, "test.feature"), ...args], {
    EARSHOT_READER: reader,
    NODE_OPTIONS: `--require ${JSON.stringify(join(folder, "preload.js"))}`,
    FAKE_READER_LOG: join(folder, "log"),
    ...env,
  });
  return { ...run, log: () => readFileSync(join(folder, "log"), "utf8") };
}

async function until(holds) {
  for (const deadline = Date.now() + 60_000; !holds(); await pause(50)) expect(Date.now()).to.be.below(deadline);
}

const outcomes = ({ scenarios }) => scenarios.map(({ failure }) => failure?.status ?? "passed");
const GIVEN_BACK = {
  nvda: "--quit\npowershell -NoProfile -Command Start-Process -FilePath 'D:\\Pat''s tools\\nvda.exe'\n",
  voiceover: "open -a /System/Library/CoreServices/VoiceOver.app\n",
};
const IN_USE = { nvda: `fake.tasks += '"nvda.exe","77","Console","1","9 K"';`, voiceover: "fake.isRunning = true;" };

for (const reader of ["nvda", "voiceover"]) {
  test(`${reader}: a reader that someone is using is left alone`, async () => {
    const run = start(reader, { setUp: IN_USE[reader] });
    const result = await run.done;
    expect([result.code, ...outcomes(result)]).to.eql([1, "failed", "skipped"]);
    expect(result.scenarios[0].failure.message).to.match(/is running.*EARSHOT_TAKE_OVER=1/);
    expect(run.log()).to.equal(reader === "nvda" ? "" : "left running\n");
  });

  test(`${reader}: with leave it is taken over, started once, stopped, and given back`, async () => {
    const run = start(reader, { setUp: IN_USE[reader], env: { EARSHOT_TAKE_OVER: "1" } });
    const result = await run.done;
    expect([result.code, ...outcomes(result)], result.output).to.eql([0, "passed", "passed"]);
    expect(run.log().split("started\n").slice(1)).to.eql([GIVEN_BACK[reader]]);
  });

  for (const signal of ["SIGINT", "SIGKILL"]) {
    test(`${reader}: it is stopped after ${signal}`, async () => {
      const run = start(reader, { feature: `Feature: Long${scenario("Wait", "When I wait 600 seconds")}` });
      await until(() => run.log().includes("started"));
      run.child.kill(signal);
      const { code } = await run.done.catch(() => ({ code: null }));
      expect(code).not.to.equal(0);
      if (reader === "nvda") await until(() => run.log().includes("started\n--quit"));
      else if (signal === "SIGKILL") await until(() => /^osascript -e .*to quit\nhdiutil detach/ms.test(run.log()));
      else expect(run.log()).not.to.include("left running");
    });
  }
}

test("a reader that cannot start fails the run once, with every cause and the remedy, and is stopped", async () => {
  const run = start("voiceover", { setUp: "fake.allowsAppleScript = false;" });
  const result = await run.done;
  expect([result.code, ...outcomes(result)]).to.eql([1, "failed", "skipped"]);
  expect(result.scenarios[0].failure.message).to.match(
    /VoiceOver did not start.*@guidepup\/setup.*Cause: .*controlled with AppleScript.*Cause: .*-1728/s,
  );
  expect(run.log()).to.equal("started\n");
});

test("an NVDA that would respell the page's text is not used", async () => {
  const { scenarios } = await start("nvda", { setUp: "fake.isSecure = true;" }).done;
  expect(scenarios[0].failure.message).to.match(/NVDA did not start.*did not run Earshot's plugin/s);
});

test("a reader that was taken over is given back after SIGKILL too", async () => {
  const feature = `Feature: Long${scenario("Wait", "When I wait 600 seconds")}`;
  const run = start("nvda", { feature, setUp: IN_USE.nvda, env: { EARSHOT_TAKE_OVER: "1" } });
  await until(() => run.log().includes("started"));
  run.child.kill("SIGKILL");
  await until(() => run.log().endsWith(GIVEN_BACK.nvda));
});

test("when the running programs cannot be listed, NVDA is not started", async () => {
  const run = start("nvda", { setUp: "fake.tasks = undefined;" });
  expect((await run.done).scenarios[0].failure.message).to.include("could not tell whether someone is using");
  expect(run.log()).to.equal("");
});

test("several workers are refused before any reader starts", async () => {
  const run = start("nvda", { args: ["--parallel", "2"] });
  const { code, output } = await run.done;
  expect(code).not.to.equal(0);
  expect(output).to.include("NVDA can run only once at a time. Remove --parallel");
  expect(run.log()).to.equal("");
});

test("on another system, the reader's own is named", { skip: process.platform === "win32" }, async () => {
  const result = await startCucumber([join(scratch({ "test.feature": TWO }), "test.feature")], {
    EARSHOT_READER: "nvda",
  }).done;
  expect(outcomes(result)).to.eql(["failed", "skipped"]);
  expect(result.scenarios[0].failure.message).to.include("NVDA runs only on Windows");
});
