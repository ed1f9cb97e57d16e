import { launchBrowser } from "../../app/web/launch";
import { launchWithPipe } from "../../app/web/playwright/pipe";
import { Tabs } from "../../app/web/tabs";
import { CouldNotTest } from "../../errors";
import { VERSION } from "../../version";
import { readMatrix } from "../matrix";
import type { Driver } from "../reader";
import { TabPool } from "./pool";
import { VirtualReader } from "./reader";
import { renewBlank } from "./wipe";

function requireChromium(engine: string): void {
  if (engine !== "firefox" && engine !== "webkit") return;
  throw new CouldNotTest(
    `The virtual reader reads Chromium's accessibility tree, so it cannot run on ${engine}. Set EARSHOT_READER=guidepup-virtual, or use Chromium.`,
  );
}

export const driver: Driver = {
  async start(settings) {
    requireChromium(settings.browser);
    const browser = await launchWithPipe((argument) => launchBrowser(settings, { args: [argument] }));
    const pool = new TabPool(browser, settings.headed ? 1 : 2);
    return {
      matrix: readMatrix("virtual", VERSION, browser, settings.browser),
      async open(options, listener) {
        const tab = await pool.take(options);
        const tabs = await Tabs.watch(tab.page);
        tabs.prepareToLend = () => renewBlank(tab);
        const onClose = (): Promise<void> => {
          const { isPlain } = tabs;
          tabs.stopWatching();
          return pool.giveBack(tab, isPlain);
        };
        const reader = new VirtualReader(tabs, {
          showsCursor: settings.headed,
          onClose,
        });
        await reader.listening.start(tab.connection);
        reader.listener = listener;
        return reader;
      },
      isAlive: () => browser.isConnected(),
      stop: () => pool.close(),
    };
  },

  async attach(page, settings, listener) {
    const browser = page.context().browser();
    if (!browser) throw new CouldNotTest("The page has no browser that the reader can connect to.");
    requireChromium(browser.browserType().name());
    const tabs = await Tabs.watch(page);
    tabs.lend();
    const onClose = (): Promise<void> => {
      tabs.stopWatching();
      return reader.listening.disconnect();
    };
    const reader = new VirtualReader(tabs, { showsCursor: settings.headed, onClose });
    await reader.listening.start(undefined);
    // What the page said before the reader came is not part of the visit.
    await reader.during(async () => {});
    reader.listener = listener;
    return { reader, matrix: readMatrix("virtual", VERSION, browser) };
  },
};
