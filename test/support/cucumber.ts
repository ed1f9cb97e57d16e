import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const ROOT = join(__dirname, "..", "..");

const folders = [];
process.on("exit", () => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

/** A folder with these files in it, removed when the test file ends. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "earshot-test-"));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Starts a program without the settings of whoever runs the tests. `done` gives its exit code and output. */
export function launch(command, args, { env = {}, cwd = ROOT } = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(EARSHOT_(?!BROWSER_PATH)|NODE_TEST|GITHUB_STEP)/.test(name),
  );
  const child = spawn(command, args, { cwd, env: { ...Object.fromEntries(inherited), ...env } });
  let [stdout, output] = ["", ""];
  child.stdout.on("data", (chunk) => {
    stdout += chunk;
    output += chunk;
  });
  child.stderr.on("data", (chunk) => {
    output += chunk;
  });
  return { child, done: once(child, "close").then(([code]) => ({ code, stdout, output })) };
}

/** Starts this repository's `cucumber-js`, with reports in a scratch folder. */
export function startCucumber(args, env = {}) {
  const reports = scratch();
  const bin = join(ROOT, "node_modules/@cucumber/cucumber/bin/cucumber.js");
  const { child, done } = launch(process.execPath, [bin, ...args], {
    env: { EARSHOT_REPORTS: reports, EARSHOT_TIMEOUT: "2000", ...env },
  });
  const report = (name) => readFileSync(join(reports, name), "utf8");
  const finished = done.then((result) => {
    const json = existsSync(join(reports, "cucumber.json")) ? report("cucumber.json") : "";
    return { ...result, reports, report, scenarios: scenariosIn(JSON.parse(json || "[]")) };
  });
  return { child, reports, done: finished };
}

export function runCucumber(args, env = {}) {
  return startCucumber(args, env).done;
}

export function runFeature(text, { args = [], env = {} } = {}) {
  return runCucumber([join(scratch({ "test.feature": text }), "test.feature"), ...args], env);
}

function scenariosIn(features) {
  return features.flatMap(({ elements }) =>
    elements.map(({ name, steps: all }) => {
      const steps = all
        .filter((step) => !step.hidden)
        .map(({ name: text, result, embeddings = [] }) => ({
          text,
          status: result.status,
          message: result.error_message,
          log: embeddings
            .filter(({ mime_type }) => mime_type === "text/x.cucumber.log+plain")
            .map(({ data }) => Buffer.from(data, "base64").toString())
            .join("\n"),
        }));
      return { name, steps, failure: steps.find(({ status }) => status !== "passed") };
    }),
  );
}
