// A new browser context costs more than a whole small scenario, so a tab is wiped and used again. That is
// done only when nothing happened in it that a wipe cannot be shown to undo.
import { setTimeout as pause } from "node:timers/promises";
import type { Browser, BrowserContextOptions } from "playwright";
import { installHooks } from "../../app/web/injected/main-world/hooks";
import { watchForTraces } from "../../app/web/injected/main-world/traces";
import { Tabs } from "../../app/web/tabs";
import { Connection } from "./connection";
import { type Tab, watchNetwork } from "./tab";
import { mayBeWiped, wipe } from "./wipe";

/** Playwright holds on to a tab's requests for as long as it is open. */
const MOST_USES = 200;
const WIPE_MS = 2000;

export class TabPool {
  /** Oldest first. With two, one is got ready while the other is in use. */
  private readonly spares: { key: string; tab: Promise<Tab | undefined> }[] = [];
  private isClosed = false;

  constructor(
    private readonly browser: Browser,
    private readonly mostSpares: 1 | 2,
  ) {}

  async take(options: BrowserContextOptions): Promise<Tab> {
    const fits = ({ key }: { key: string }): boolean => key === JSON.stringify(options);
    const index = this.spares.findIndex(fits);
    const [spare] = index < 0 ? [] : this.spares.splice(index, 1);
    // A second visit shows that more are likely.
    if (spare && !this.spares.some(fits) && this.mostSpares > 1) void this.keep(options, this.create(options));
    const tab = await spare?.tab;
    return tab && !tab.page.isClosed() ? tab : this.create(options);
  }

  /** The next tab is got ready while the caller goes on. */
  async giveBack(tab: Tab, isPlain: boolean): Promise<void> {
    tab.connection.events = undefined;
    const canWipe = isPlain && mayBeWiped(tab) && ++tab.uses < MOST_USES;
    await Promise.all([
      canWipe || discard(tab),
      this.keep(tab.options, canWipe ? this.wipeOrReplace(tab) : this.create(tab.options)),
    ]);
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.browser.close();
  }

  private async keep(options: BrowserContextOptions, tab: Promise<Tab>): Promise<void> {
    this.spares.push({ key: JSON.stringify(options), tab: tab.catch(() => undefined) });
    if (this.spares.length > this.mostSpares) await this.spares.shift()?.tab.then(discard);
  }

  private async wipeOrReplace(tab: Tab): Promise<Tab> {
    // The next visit's page is asked for first. After the last visit, there is nothing to wipe for.
    await pause(1);
    if (this.isClosed) return tab;
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<false>((resolve) => {
      timer = setTimeout(resolve, WIPE_MS, false).unref();
    });
    const isClean = await Promise.race([wipe(tab).catch(() => false), late]);
    clearTimeout(timer);
    if (isClean) return tab;
    await discard(tab);
    return this.create(tab.options);
  }

  private async create(options: BrowserContextOptions): Promise<Tab> {
    const context = await this.browser.newContext(options);
    await Tabs.prepare(context, installHooks, watchForTraces);
    const page = await context.newPage();
    const tab: Tab = {
      page,
      connection: await Connection.open(page),
      options,
      uses: 0,
      origins: new Set(),
      unanswered: new Set(),
    };
    watchNetwork(tab);
    return tab;
  }
}

async function discard(tab: Tab | undefined): Promise<void> {
  await tab?.page
    .context()
    .close()
    .catch(() => {});
}
