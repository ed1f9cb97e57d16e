// A new browser context costs more than a whole small scenario, so a tab is wiped and used again. That is
// done only when nothing happened in it that a wipe cannot be shown to undo.
import { setTimeout as pause } from "node:timers/promises";
import type { Browser, BrowserContextOptions, Page, Response } from "playwright";
import { Tabs } from "../../browser/tabs";
import { Connection } from "./connection";
import { installHooks } from "./page/hooks";
import { watchForTraces } from "./page/traces";

export interface Tab {
  page: Page;
  connection: Connection;
  options: BrowserContextOptions;
  uses: number;
  /** Of the top-level pages that were loaded. */
  origins: Set<string>;
}

/** Playwright holds on to a tab's requests for as long as it is open. */
const MOST_USES = 200;
/** Left to itself, a renderer keeps hundreds of the pages that it has shown. */
const USES_PER_COLLECTION = 40;
const WIPE_MS = 2000;
/** The browser remembers these for a site, apart from its cache. */
const REMEMBERED_HEADERS = ["strict-transport-security", "accept-ch", "www-authenticate", "clear-site-data", "alt-svc"];

export class TabPool {
  /** Oldest first. With two, one is got ready while the other is in use. */
  private readonly spares: { key: string; tab: Promise<Tab | undefined> }[] = [];

  private isClosed = false;

  constructor(
    private readonly browser: Browser,
    private readonly mostSpares: 1 | 2,
  ) {}

  async take(options: BrowserContextOptions): Promise<Tab> {
    const index = this.spares.findIndex(({ key }) => key === JSON.stringify(options));
    const [spare] = index < 0 ? [] : this.spares.splice(index, 1);
    // A second visit shows that more are likely.
    if (spare && !this.spares.length && this.mostSpares > 1) void this.keep(options, this.create(options));
    const tab = await spare?.tab;
    return tab && !tab.page.isClosed() ? tab : this.create(options);
  }

  /** The next tab is got ready while the caller goes on. */
  async giveBack(tab: Tab, isPlain: boolean): Promise<void> {
    tab.connection.events = undefined;
    // A saved sign-in state is put in place only when a context is made.
    const canWipe = isPlain && !tab.options.storageState && !tab.connection.hasLeftTraces && ++tab.uses < MOST_USES;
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
    const tab: Tab = { page, connection: await Connection.open(page), options, uses: 0, origins: new Set() };
    watchNetwork(tab);
    return tab;
  }
}

function watchNetwork({ page, connection, origins }: Tab): void {
  const spoil = (): void => {
    connection.hasLeftTraces = true;
  };
  const isRemembered = (response: Response): boolean => {
    const headers = response.headers();
    const wasPreflighted =
      /^(fetch|xhr)$/.test(response.request().resourceType()) && "access-control-allow-origin" in headers;
    return wasPreflighted || REMEMBERED_HEADERS.some((name) => name in headers);
  };
  page.on("response", (response) => isRemembered(response) && spoil());
  page.on(
    "request",
    (request) => (request.resourceType() === "ping" || /^\w+:\/\/[^/]*@/.test(request.url())) && spoil(),
  );
  page.on("download", spoil);
  // Playwright would otherwise turn these on and off for each visit.
  page.on("requestfinished", () => {}).on("requestfailed", () => {});
  connection.session.on("Page.frameStartedNavigating", ({ url, frameId }) => {
    if (!URL.canParse(url) || url.startsWith("about:")) return;
    const { origin, username } = new URL(url);
    const isTop = frameId === connection.mainFrameId;
    if (username || origin === "null" || (!isTop && !origins.has(origin))) spoil();
    else origins.add(origin);
  });
}

/** Tells whether the tab is now as good as new. */
async function wipe({ page, connection, origins, uses }: Tab): Promise<boolean> {
  const { session } = connection;
  await connection.showBlank();
  // The renderer reports the new page before the browser has taken it into the history.
  await session.send("Runtime.evaluate", { expression: 'window.name = ""' });
  const [, { entries }] = await Promise.all([
    session.send("Page.resetNavigationHistory"),
    session.send("Page.getNavigationHistory"),
    session.send("Network.clearBrowserCookies"),
    session.send("Network.clearBrowserCache"),
    ...[...origins].map((origin) => session.send("Storage.clearDataForOrigin", { origin, storageTypes: "all" })),
    connection.stopIntercepting().then(async (did) => did && page.context().clearPermissions()),
    uses % USES_PER_COLLECTION === 0 && session.send("HeapProfiler.collectGarbage"),
  ]);
  origins.clear();
  const isBlank = entries.length === 1 && entries[0]?.url === "about:blank";
  // The last page may have left a trace on its way out.
  return isBlank && !connection.hasLeftTraces && page.context().pages().length === 1;
}

async function discard(tab: Tab | undefined): Promise<void> {
  await tab?.page
    .context()
    .close()
    .catch(() => {});
}
