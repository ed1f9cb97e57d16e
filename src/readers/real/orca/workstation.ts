// A desktop with an Orca and a browser on it. It serves one visit at a time, because it has one keyboard.
import { PrivateDesktop } from "../../../app/native/private-desktop";
import { type Browser, launchBrowser } from "../../../app/web/launch";
import { BrowserPage } from "../../../app/web/web-application";
import { CouldNotTest } from "../../../errors";
import type { Settings } from "../../../settings/settings";
import { type Matrix, readMatrix } from "../../matrix";
import type { Listener, Reader, ReaderHost } from "../../reader";
import { RealReader } from "../reader";
import { NEW_WINDOW_END } from "./messages";
import { Orca } from "./orca";
import { OrcaOnPage } from "./page-backend";

const CHROMIUM_ARGUMENTS = ["--ozone-platform=x11", "--disable-gpu", "--window-position=0,0"];

export class Workstation {
  private constructor(
    private readonly desktop: PrivateDesktop,
    private readonly orca: Orca,
    private readonly browser: Browser,
    readonly matrix: Matrix,
  ) {}

  static async start(settings: Settings, accelerate: boolean): Promise<Workstation> {
    const desktop = new PrivateDesktop();
    const orca = new Orca(desktop);
    try {
      await desktop.start();
      const [version] = await Promise.all([orca.version(), orca.start(accelerate)]);
      // The browser has words of its own, such as "Unlabeled image", which must be English too.
      const env = { ...process.env, LANGUAGE: "en_US", ...desktop.address } as Record<string, string>;
      const browser = await launchBrowser(
        { ...settings, headed: true },
        { env, args: settings.browser === "firefox" ? [] : CHROMIUM_ARGUMENTS },
      );
      return new Workstation(desktop, orca, browser, readMatrix("orca", version, browser, settings.browser));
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
  async open(
    options: Parameters<ReaderHost["open"]>[0],
    listener: Listener,
    onClose: () => Promise<void>,
  ): Promise<Reader> {
    const page = await BrowserPage.open(this.browser, options);
    // Orca takes in the new window, of which nothing is reported.
    await page.bringToFront();
    await this.orca.untilSaid(NEW_WINDOW_END);
    await this.orca.forgetSpeech();
    return new RealReader(page, listener, (host) => new OrcaOnPage(this.orca, page, host, onClose));
  }

  async stop(): Promise<void> {
    await this.browser.close();
    await this.desktop.processes.stop();
    this.orca.close();
  }
}
