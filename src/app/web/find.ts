import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { chromium, firefox, webkit } from "playwright";
import which from "which";
import { CouldNotTest } from "../../errors";
import type { Settings } from "../../settings/settings";
import { STOCK_FIREFOX_CHANNEL } from "./playwright/stock-firefox";

export type BrowserChoice = Pick<Settings, "browser" | "browserPath" | "browserEndpoint" | "headed">;

/** How Playwright is told which browser to start. With neither, it starts its own download. */
export interface FoundBrowser {
  executablePath?: string;
  channel?: string;
}

export const ENGINES = { chromium, chrome: chromium, msedge: chromium, firefox, webkit } as const;

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"];
const APPLICATIONS = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
  ...["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"].flatMap((variable) => {
    const root = process.env[variable];
    const programs = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"];
    return root ? programs.map((program) => join(root, program)) : [];
  }),
];

const FIREFOX_COMMANDS = ["firefox-esr", "firefox"];
const FIREFOX_APPLICATIONS = [
  "/Applications/Firefox.app/Contents/MacOS/firefox",
  join(process.env.PROGRAMFILES ?? "/", "Mozilla Firefox/firefox.exe"),
];

/** The browser that was named, else an installed Firefox, else Playwright's download, else an installed Chromium. */
export function findBrowser({ browser, browserPath, headed }: BrowserChoice): FoundBrowser | undefined {
  if (browserPath) {
    const channel = browser === "firefox" && !isPlaywrightsFirefox(browserPath) ? STOCK_FIREFOX_CHANNEL : undefined;
    if (existsSync(browserPath)) return { executablePath: browserPath, ...(channel && { channel }) };
    throw new CouldNotTest(`There is no browser at ${browserPath}. Correct EARSHOT_BROWSER_PATH, or unset it.`);
  }
  if (browser === "chrome" || browser === "msedge") return { channel: browser };
  const installed = browser === "firefox" && firstFound(FIREFOX_COMMANDS, FIREFOX_APPLICATIONS);
  if (installed) return { executablePath: installed, channel: STOCK_FIREFOX_CHANNEL };
  const download = ENGINES[browser].executablePath();
  if (existsSync(download) || (browser === "chromium" && !headed && hasShellBeside(download))) return {};
  if (browser !== "chromium") return undefined;
  // The headless shell is two to three times as fast, but has no window.
  const commands = headed ? COMMANDS : ["chromium-headless-shell", ...COMMANDS];
  const executablePath = firstFound(commands, APPLICATIONS);
  return executablePath ? { executablePath } : undefined;
}

function firstFound(commands: string[], paths: string[]): string | undefined {
  const onPath = commands.map((command) => which.sync(command, { nothrow: true }));
  return [...onPath, ...paths].find((path) => path && existsSync(path)) ?? undefined;
}

function isPlaywrightsFirefox(path: string): boolean {
  return existsSync(join(dirname(path), "playwright.cfg"));
}

/** `playwright install --only-shell` puts the headless shell beside where Chromium would be. */
function hasShellBeside(path: string): boolean {
  const revision = /^chromium-(\d+)$/.exec(basename(path))?.[1];
  if (revision) return existsSync(join(dirname(path), `chromium_headless_shell-${revision}`, "INSTALLATION_COMPLETE"));
  return dirname(path) !== path && hasShellBeside(dirname(path));
}
