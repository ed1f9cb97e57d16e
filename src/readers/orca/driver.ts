import type { Browser, BrowserContextOptions } from "playwright";
import { launchBrowser } from "../../browser/launch";
import { Tabs } from "../../browser/tabs";
import { CouldNotTest } from "../../errors";
import { flag } from "../../settings/parsers";
import type { Settings } from "../../settings/settings";
import { readMatrix } from "../matrix";
import type { Driver, Listener, Reader, ReaderHost } from "../reader";
import { Desktop } from "./desktop";
import { Orca } from "./orca";
import { requirePackages } from "./packages";
import { OrcaReader } from "./reader";

const BROWSER_ARGUMENTS = ["--ozone-platform=x11", "--disable-gpu", "--window-position=0,0", "--lang=en-US"];

function wantsAccelerator(): boolean {
  try {
    return flag(process.env.EARSHOT_ORCA_ACCELERATOR?.trim() || true);
  } catch (error) {
    throw new CouldNotTest(`EARSHOT_ORCA_ACCELERATOR ${(error as Error).message}`);
  }
}

async function start(settings: Settings): Promise<ReaderHost> {
  if (settings.browser === "firefox" || settings.browser === "webkit") {
    throw new CouldNotTest(
      `Earshot runs Orca with Chromium, Chrome or Edge, not ${settings.browser}. Unset EARSHOT_BROWSER.`,
    );
  }
  const accelerate = wantsAccelerator();
  requirePackages();
  const desktop = new Desktop();
  const orca = new Orca(desktop);
  let browser: Browser | undefined;
  const stop = async (): Promise<void> => {
    await browser?.close();
    await desktop.processes.stop();
    orca.close();
  };
  try {
    await desktop.start();
    const [version] = await Promise.all([orca.version(), orca.start(accelerate)]);
    const env = { ...process.env, ...desktop.address } as Record<string, string>;
    const launched = await launchBrowser({ ...settings, headed: true }, { env, args: BROWSER_ARGUMENTS });
    browser = launched;
    return {
      matrix: readMatrix("orca", version, launched, settings.browser),
      async open(options: BrowserContextOptions, listener: Listener): Promise<Reader> {
        const context = await launched.newContext(options);
        const tabs = await Tabs.watch(await context.newPage());
        // A real key answers a dialog box.
        context.on("dialogclosed", () => {
          tabs.dialog = undefined;
        });
        const reader = new OrcaReader(orca, tabs, listener, settings.timeout, () => context.close().catch(() => {}));
        await reader.begin();
        return reader;
      },
      isAlive: () => launched.isConnected() && !desktop.processes.fault,
      stop,
    };
  } catch (cause) {
    await stop();
    throw new CouldNotTest("Orca did not start. docs/orca.md lists what it needs.", { cause });
  }
}

export const driver: Driver = { start };
