import { launchBrowser } from "../../app/web/launch";
import { Tabs } from "../../app/web/tabs";
import { CouldNotTest } from "../../errors";
import { readMatrix } from "../matrix";
import type { Driver } from "../reader";
import { GuidepupVirtualReader } from "./reader";

const { version } = require("@guidepup/virtual-screen-reader/package.json");

export const driver: Driver = {
  async start(settings) {
    const browser = await launchBrowser(settings);
    return {
      matrix: readMatrix("guidepup-virtual", version, browser, settings.browser),
      async open(options, listener) {
        const context = await browser.newContext(options);
        return GuidepupVirtualReader.start(await Tabs.watch(await context.newPage()), listener, false);
      },
      isAlive: () => browser.isConnected(),
      stop: () => browser.close(),
    };
  },

  async attach(page, _settings, listener) {
    const browser = page.context().browser();
    if (!browser) throw new CouldNotTest("The page has no browser that the reader can connect to.");
    const reader = await GuidepupVirtualReader.start(await Tabs.watch(page), listener, true);
    return { reader, matrix: readMatrix("guidepup-virtual", version, browser) };
  },
};
