import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { expect } from "chai";
import which from "which";
import { ROOT, runCucumber, scratch } from "../support/cucumber";
import { BIN, earshot } from "../support/earshot";
import { html } from "../support/server";

const NEEDS_TMUX = { skip: !which.sync("tmux", { nothrow: true }) && "It needs tmux." };

test("in a terminal, a sign-in is explored and saved as a feature that passes", NEEDS_TMUX, async (context) => {
  const folder = scratch();
  const tmux = (...args) => execFileSync("tmux", ["-S", join(folder, "socket"), ...args], { encoding: "utf8" });
  const screen = () => tmux("capture-pane", "-p", "-J");
  async function after(keys, text) {
    if (keys.length) tmux("send-keys", ...keys);
    for (let tries = 0; tries < 600 && !screen().includes(text); tries++) await pause(100);
    expect(screen()).to.include(text);
  }
  const script = '"$0" "$1" explore /sign-in; echo "Ended with $?"; read line';
  tmux("new-session", "-d", "-x", "200", "-y", "100", "-c", ROOT, "sh", "-c", script, process.execPath, BIN);
  context.after(() => tmux("kill-session"));

  await after([], "Sign in - Tool library");
  await after(["?"], "save what you did");
  await after(["h", "h"], "(no next heading)");
  await after(["b", "Enter"], "There is a problem");
  await after(["Home", "f", "i", "ada@example.comm", "BSpace", "Enter", "Tab", "i"], "Password, not shown");
  await after(["hunter2!x", "Enter", "Tab", "Space"], "\nchecked");
  await after(["BTab", "Up", "C-c"], "Save as");
  await after([join(folder, "signing in"), "Enter"], "Ended with 0");

  const file = join(folder, "signing in.feature");
  expect(screen() + readFileSync(file, "utf8")).not.to.include("hunter2");
  expect(readFileSync(file, "utf8")).to.include('I type "ada@example.com"').and.to.include("There is a problem");
  const { code, output } = await runCucumber([file], { TEST_PASSWORD: "hunter2!x" });
  expect(code, output).to.equal(0);
});

test("keys may come from a pipe, a slip loses nothing, and no file is replaced", async () => {
  const cwd = scratch({ "page.html": html("Local", "<h1>One</h1><p>Two</p>"), "taken.feature": "mine" });
  expect((await earshot(["explore", "page.html", "--out", "taken"], { cwd })).code).to.equal(2);
  const { stdout } = await earshot(["explore", "page.html"], { cwd, input: "hpNoSuchKey\n/Three\nrstaken\n\nq" });
  expect(stdout).to.include("is not a key").and.to.include("taken.feature is there already");
  expect(readFileSync(join(cwd, "taken.feature"), "utf8")).to.equal("mine");
  const { code, output, scenarios } = await runCucumber([join(cwd, "features/explored.feature")]);
  expect(code, output).to.equal(0);
  expect(scenarios[0].steps.at(-1).text).to.equal('the announcement should include "Two"');
});
