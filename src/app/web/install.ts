// Getting a browser: one that is there, else Playwright's download, else the distribution's package.
import { spawnSync } from "node:child_process";
import { dirname, join, relative } from "node:path";
import which from "which";
import { CouldNotTest } from "../../errors";
import { type BrowserChoice, findBrowser } from "./find";

export type Say = (line: string) => void;

function run(command: string, args: string[]): boolean {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  // Standard output may be carrying JSON or a protocol, so progress goes to standard error.
  return spawnSync(command, args, { stdio: ["ignore", 2, 2], env }).status === 0;
}

function playwrightCli(): string {
  return join(dirname(require.resolve("playwright/package.json")), "cli.js");
}

/** `npx playwright` may run another Playwright than Earshot's, or fetch one. */
export function playwrightCommand(): string {
  return `node "${relative(process.cwd(), playwrightCli())}"`;
}

/** Tells whether it could: that takes root on Debian or Ubuntu. */
export function installSystemPackages(packages: string[], say: Say): boolean {
  if (process.getuid?.() !== 0 || !which.sync("apt-get", { nothrow: true })) return false;
  say(`Installing the system packages ${packages.join(", ")}.`);
  run("apt-get", ["update", "-qq"]);
  return run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", ...packages]);
}

export function ensureBrowser(choice: BrowserChoice, say: Say): void {
  if (!choice.browserEndpoint && !findBrowser(choice)) installBrowser(choice, say);
}

/** It is Earshot's own Playwright that chooses the download. */
export function installBrowser(choice: BrowserChoice, say: Say): void {
  say(`No working browser was found. Downloading Playwright's ${choice.browser}.`);
  const cli = playwrightCli();
  if (run(process.execPath, [cli, "install", choice.browser])) {
    // It uses sudo, which asks for no password in CI.
    if (process.getuid?.() === 0 || process.env.CI) run(process.execPath, [cli, "install-deps", choice.browser]);
    return;
  }
  const debian = choice.headed ? "chromium" : "chromium-headless-shell";
  if (choice.browser === "chromium" && installSystemPackages([debian], say) && findBrowser(choice)) return;
  throw new CouldNotTest(
    `No browser could be installed. Install Chrome or Chromium (on Debian: sudo apt-get install ${debian}), or set EARSHOT_BROWSER_PATH to one.`,
  );
}
