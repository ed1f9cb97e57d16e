import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { expect } from "chai";
import { ROOT, scratch, startCucumber } from "../support/cucumber";

const STEPS = `const { BeforeStep, When } = require(${JSON.stringify(join(ROOT, "node_modules/@cucumber/cucumber"))});
BeforeStep(({ pickleStep }) => void (/600|never/.test(pickleStep.text) && console.log("READY")));
When("my step never ends", { timeout: -1 }, () => new Promise(() => setInterval(() => {}, 1000)));`;

const feature = (slow) => `Feature: Interrupted
Scenario: Quick
  Given I am on "/sign-in"
${`Scenario: Slow\nGiven I am on "/"\nWhen ${slow}\nThen nothing should be announced\n`.repeat(4)}`;

/** Each living process, with its parent. */
function processes() {
  const lines = execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat=,comm="], { encoding: "utf8" }).trim().split("\n");
  const rows = lines.map((line) => line.trim().split(/\s+/)).filter(([, , state]) => !state.startsWith("Z"));
  return rows.map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

function family(root, all = processes()) {
  return [root, ...all.filter(({ parent }) => parent === root).flatMap(({ pid }) => family(pid, all))];
}

const CASES = [
  { signal: "SIGINT", code: 130, workers: 0, slow: "I wait 600 seconds" },
  { signal: "SIGTERM", code: 143, workers: 2, slow: "I wait 600 seconds" },
  { signal: "SIGINT", code: 130, workers: 2, slow: "my step never ends", toWorkers: true },
  { signal: "SIGTERM", code: 143, workers: 0, slow: "my step never ends" },
];

for (const { signal, code, workers, slow, toWorkers } of CASES) {
  const options = { skip: process.platform === "win32" && "Windows has no signals to send", timeout: 120_000 };
  test(
    `${signal} with ${workers} workers, while "${slow}", stops everything and leaves reports`,
    options,
    async (context) => {
      const folder = scratch({ "a.feature": feature(slow), "steps.js": STEPS });
      const args = [join(folder, "a.feature"), "--require", join(folder, "steps.js"), "--parallel", String(workers)];
      const { child, done } = startCucumber(args);
      context.after(() => child.kill("SIGKILL"));
      let seen = "";
      await new Promise((ready) =>
        child.stdout.on("data", (chunk) => {
          seen += chunk;
          if (seen.split("READY").length > Math.max(workers, 1)) ready();
        }),
      );
      const started = family(child.pid);
      // A terminal signals the workers too, and npm then repeats the signal.
      const direct = processes().filter(({ parent }) => toWorkers && parent === child.pid);
      for (const pid of [child.pid, ...direct.map(({ pid }) => pid), child.pid]) process.kill(pid, signal);
      const result = await done;

      expect(result.code, result.output).to.equal(code);
      expect(result.output)
        .to.include("The run was interrupted by")
        .and.not.to.match(/\n\s+at /);
      expect(result.scenarios.find(({ name }) => name === "Quick").failure).to.equal(undefined);
      const failures = result.scenarios.filter(({ failure }) => failure?.status === "failed");
      expect(failures).to.have.length(Math.max(workers, 1));
      for (const { failure } of failures) expect(failure.message).to.include("Could not test: The run was interrupted");
      expect(result.report("transcript.html"))
        .to.include("<h1>The run did not complete")
        .and.to.include("Sign in - Tool library");
      expect(result.report("junit.xml")).to.match(/<\/testsuite>\s*$/);
      expect(result.report("cucumber.html")).to.match(/<\/html>\s*$/);
      const living = () => processes().filter(({ pid }) => started.includes(pid));
      for (let tries = 0; tries < 100 && living().length; tries++) await pause(100);
      expect(living()).to.deep.equal([]);
    },
  );
}
