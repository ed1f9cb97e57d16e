import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { chromium, firefox, webkit } from "playwright";
import which from "which";
import { CouldNotTest } from "../../errors";
import type { Settings } from "../../settings/settings";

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

/** The browser that was named, else Playwright's download, else an installed Chromium. */
export function findBrowser({ browser, browserPath, headed }: BrowserChoice): FoundBrowser | undefined {
  if (browserPath) {
    if (existsSync(browserPath)) return { executablePath: browserPath };
    throw new CouldNotTest(`There is no browser at ${browserPath}. Correct EARSHOT_BROWSER_PATH, or unset it.`);
  }
  if (browser === "chrome" || browser === "msedge") return { channel: browser };
  const download = ENGINES[browser].executablePath();
  if (existsSync(download) || (browser === "chromium" && !headed && hasShellBeside(download))) return {};
  if (browser !== "chromium") return undefined;
  // The headless shell is two to three times as fast, but has no window.
  const commands = headed ? COMMANDS : ["chromium-headless-shell", ...COMMANDS];
  const onPath = commands.map((command) => which.sync(command, { nothrow: true }));
  const executablePath = [...onPath, ...APPLICATIONS].find((path) => path && existsSync(path));
  return executablePath ? { executablePath } : undefined;
}

/** `playwright install --only-shell` puts the headless shell beside where Chromium would be. */
function hasShellBeside(path: string): boolean {
  const revision = /^chromium-(\d+)$/.exec(basename(path))?.[1];
  if (revision) return existsSync(join(dirname(path), `chromium_headless_shell-${revision}`, "INSTALLATION_COMPLETE"));
  return dirname(path) !== path && hasShellBeside(dirname(path));
}
