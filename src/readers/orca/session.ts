// A desktop with an Orca and a browser on it. It serves one visit at a time, because it has one keyboard.
import type { Browser, BrowserContextOptions } from "playwright";
import { launchBrowser } from "../../app/web/launch";
import { Tabs } from "../../app/web/tabs";
import { CouldNotTest } from "../../errors";
import type { Settings } from "../../settings/settings";
import { type Matrix, readMatrix } from "../matrix";
import type { Listener, Reader } from "../reader";
import { Desktop } from "./desktop";
import { Orca } from "./orca";
import { OrcaReader } from "./reader";

const BROWSER_ARGUMENTS = ["--ozone-platform=x11", "--disable-gpu", "--window-position=0,0"];

export class Session {
  private constructor(
    private readonly desktop: Desktop,
    private readonly orca: Orca,
    private readonly browser: Browser,
    readonly matrix: Matrix,
  ) {}

  static async start(settings: Settings, accelerate: boolean): Promise<Session> {
    const desktop = new Desktop();
    const orca = new Orca(desktop);
    try {
      await desktop.start();
      const [version] = await Promise.all([orca.version(), orca.start(accelerate)]);
      // The browser has words of its own, such as "Unlabeled image", which must be English too.
      const env = { ...process.env, LANGUAGE: "en_US", ...desktop.address } as Record<string, string>;
      const browser = await launchBrowser({ ...settings, headed: true }, { env, args: BROWSER_ARGUMENTS });
      return new Session(desktop, orca, browser, readMatrix("orca", version, browser, settings.browser));
    } catch (cause) {
      await desktop.processes.stop();
      orca.close();
      const remedy = "It needs the distribution's own packages and a browser that is not a snap: see docs/orca.md.";
      throw new CouldNotTest(`Orca did not start. ${remedy}`, { cause });
    }
  }

  /** Without the accelerator, Orca cannot be made to forget an earlier visit's window and messages. */
  get isReusable(): boolean {
    return this.orca.isAccelerated && this.isAlive;
  }

  get isAlive(): boolean {
    return this.browser.isConnected() && !this.desktop.processes.fault;
  }

  /** `onClose` is called once, when the visit has ended. */
  async open(options: BrowserContextOptions, listener: Listener, onClose: () => Promise<void>): Promise<Reader> {
    const context = await this.browser.newContext(options);
    await Tabs.prepare(context);
    const tabs = await Tabs.watch(await context.newPage());
    // A dialog box is answered with real keys, not through Playwright.
    context.on("dialogclosed", () => {
      tabs.dialog = undefined;
    });
    let closing: Promise<void> | undefined;
    const close = (): Promise<void> => {
      tabs.stopWatching();
      closing ??= context.close().then(onClose, onClose);
      return closing;
    };
    const reader = new OrcaReader(this.orca, tabs, listener, close);
    await reader.begin();
    return reader;
  }

  async stop(): Promise<void> {
    await this.browser.close();
    await this.desktop.processes.stop();
    this.orca.close();
  }
}
