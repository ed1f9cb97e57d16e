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

test("an option is chosen, a file attached and a step written, and a shared name gets its row", async () => {
  const row = (name) => `<tr><td>${name}<td><button onclick="note.textContent = '${name} gone'">Remove</button>`;
  const page = `<select aria-label="Wood"><option>Ash<option>Oak</select><input type="file" aria-label="Plan">
    <table><tr><th>Bill<th>Action${row("One")}${row("Two")}</table><p id="note" role="status"></p>`;
  const cwd = scratch({ "page.html": html("Local", page), "plan.txt": "North" });
  const input = 'fcOak\nfaplan.txt\nbb\n:"Two gone" should be announced politely\n:I fly\nq';
  const { stdout } = await earshot(["explore", "page.html", "--out", "features/made"], { cwd, input });
  expect(stdout).to.include("Passed.").and.to.include("Undefined step");
  const file = join(cwd, "features/made.feature");
  expect(readFileSync(file, "utf8"))
    .to.include('I attach "../plan.txt" to the "Plan" field')
    .and.to.include('I activate the "Remove" button in the "Two" row')
    .and.to.include('Then "Two gone" should be announced politely');
  const { code, output } = await runCucumber([file]);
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
