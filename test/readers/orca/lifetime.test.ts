import { spawn } from "node:child_process";
import { chmodSync, copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { expect } from "chai";
import { scratch, startCucumber } from "../../support/cucumber";
import { NEEDS_ORCA, runFeatureOnOrca } from "../../support/orca";
import { html, serve } from "../../support/server";

const TWO_SCENARIOS = `Feature: Start
  Scenario: One
    Given Orca is running
  Scenario: Two
    Given Orca is running`;

function readProcess(pid) {
  try {
    const [, name, state, parent, group] = /\((.*)\) (\S) (\d+) (\d+)/.exec(readFileSync(`/proc/${pid}/stat`, "utf8"));
    return state === "Z" ? [] : [{ pid: Number(pid), name, parent: Number(parent), group: Number(group) }];
  } catch {
    return [];
  }
}

/** What a process started, including what its children started and left to others. */
function startedBy(root) {
  const all = readdirSync("/proc").flatMap((pid) => (/^\d+$/.test(pid) ? readProcess(pid) : []));
  const family = new Set([root]);
  for (const pid of family) for (const each of all) if (each.parent === pid || each.group === pid) family.add(each.pid);
  return all.filter(({ pid }) => pid !== root && family.has(pid));
}

/** Runs a feature up to its request for a page, and holds it there. */
async function startHeld() {
  let reach = (_) => {};
  const reached = new Promise((resolve) => {
    reach = resolve;
  });
  const site = await serve({ "/held": (_, response) => reach(response) });
  const folder = scratch({ "a.feature": `Feature: A\n  Scenario: B\n    Given I am on "${site.url}/held"` });
  const temp = scratch();
  const run = startCucumber([join(folder, "a.feature")], { EARSHOT_READER: "orca", TMPDIR: temp });
  const response = await Promise.race([reached, run.done.then(({ output }) => expect.fail(output))]);
  const release = () => response.setHeader("content-type", "text/html").end(html("Held", "<p>Here</p>"));
  return { ...run, release, site, temp, started: startedBy(run.child.pid) };
}

const ENDINGS = {
  "a normal end": ({ release }) => release(),
  "Ctrl+C": ({ child }) => child.kill("SIGINT"),
  SIGKILL: ({ child }) => child.kill("SIGKILL"),
};

for (const [ending, end] of Object.entries(ENDINGS)) {
  test(`nothing is left after ${ending}`, NEEDS_ORCA, async () => {
    const run = await startHeld();
    expect(run.started.map(({ name }) => name)).to.include.members(["Xvfb", "dbus-daemon", "earshot-orca"]);
    end(run);
    await run.done;
    run.site.close();
    const left = () => [
      ...run.started.flatMap(({ pid }) => readProcess(pid)).map(({ name }) => name),
      ...readdirSync(run.temp).filter((name) => name.startsWith("earshot-orca")),
    ];
    for (let looks = 0; looks < 300 && left().length; looks++) await pause(100);
    expect(left()).to.eql([]);
  });
}

test("a person's own Orca is left alone, and could start during a run", NEEDS_ORCA, async (t) => {
  // Orca knows another by the name of its process, and by nothing else.
  const standIn = join(scratch(), "orca");
  copyFileSync("/bin/sh", standIn);
  const own = spawn(standIn, ["-c", "read line"]);
  t.after(() => own.kill());
  const run = await startHeld();
  run.release();
  const { code, output } = await run.done;
  run.site.close();
  expect(code, output).to.equal(0);
  expect(readProcess(own.pid).map(({ name }) => name)).to.eql(["orca"]);
  expect(run.started.map(({ name }) => name)).not.to.include("orca");
});

test("missing packages are named with the command that installs them", {
  skip: process.platform !== "linux",
}, async () => {
  const { code, scenarios } = await runFeatureOnOrca(TWO_SCENARIOS, { env: { PATH: scratch() } });
  expect(code).not.to.equal(0);
  expect(scenarios[0].failure.message).to.include("sudo apt-get install orca xvfb xdotool dbus-x11");
});

test("an Orca that cannot start fails the run once, with its last words", NEEDS_ORCA, async () => {
  const folder = scratch({
    orca: '#!/bin/sh\n[ "$1" = --version ] && echo 1.0 && exit\necho No module named gi >&2\nexit 3',
  });
  chmodSync(join(folder, "orca"), 0o755);
  const { scenarios } = await runFeatureOnOrca(TWO_SCENARIOS, { env: { PATH: `${folder}:${process.env.PATH}` } });
  expect(scenarios.map(({ failure }) => failure.status)).to.eql(["failed", "skipped"]);
  expect(scenarios[0].failure.message).to.match(/Orca did not start.*orca ended with code 3.*No module named gi/s);
});
