import type { Page } from "playwright";
import { launchBrowser } from "../../browser/launch";
import { Tabs } from "../../browser/tabs";
import { CouldNotTest } from "../../errors";
import { VERSION } from "../../version";
import { readMatrix } from "../matrix";
import type { Driver, Listener } from "../reader";
import { VirtualReader } from "./reader";

function requireChromium(engine: string): void {
  if (engine !== "firefox" && engine !== "webkit") return;
  throw new CouldNotTest(
    `The virtual reader reads Chromium's accessibility tree, so it cannot run on ${engine}. Set EARSHOT_READER=guidepup-virtual, or use Chromium.`,
  );
}

async function read(
  page: Page,
  listener: Listener,
  onClose: (reader: VirtualReader) => Promise<void>,
): Promise<VirtualReader> {
  const reader = await VirtualReader.start(await Tabs.watch(page), onClose);
  // What a page said before the reader came is not part of the visit.
  await reader.during(async () => {});
  reader.listener = listener;
  return reader;
}

export const driver: Driver = {
  async start(settings) {
    requireChromium(settings.browser);
    const browser = await launchBrowser(settings);
    return {
      matrix: readMatrix("virtual", VERSION, browser, settings.browser),
      async open(options, listener) {
        const context = await browser.newContext(options);
        return read(await context.newPage(), listener, () => context.close().catch(() => {}));
      },
      isAlive: () => browser.isConnected(),
      stop: () => browser.close(),
    };
  },

  async attach(page, _settings, listener) {
    const browser = page.context().browser();
    if (!browser) throw new CouldNotTest("The page has no browser that the reader can connect to.");
    requireChromium(browser.browserType().name());
    const reader = await read(page, listener, (attached) => attached.disconnect());
    reader.tabs.lend();
    return { reader, matrix: readMatrix("virtual", VERSION, browser) };
  },
};
