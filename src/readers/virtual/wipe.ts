// Makes a used tab as good as new, or finds that it cannot.
import type { BrowserContextOptions, Cookie, Page, Request, Response } from "playwright";
import type { SavedStorage } from "../../app/web/injected/virtual/leaving";
import type { Connection } from "./connection";

export interface Tab {
  page: Page;
  connection: Connection;
  options: BrowserContextOptions;
  uses: number;
  /** Of the top-level pages that were loaded. */
  origins: Set<string>;
  /** The scripts' requests that have no answer yet, and so may still set a cookie. */
  unanswered: Set<Request>;
  /**
   * A site with a Cross-Origin-Opener-Policy gets a new process, with no compiled scripts, unless the page before it has
   * the same policy and origin. A blank page that the site itself goes to inherits both.
   */
  shows?: "site with an opener policy" | "its blank page";
}

/** Left to itself, a renderer keeps hundreds of the pages that it has shown. */
const USES_PER_COLLECTION = 40;
/**
 * The browser remembers these for a site, apart from its cache. Alt-Svc is remembered too, but offers only QUIC, which is
 * switched off. What a preflight allowed goes with the cache.
 */
const REMEMBERED_HEADERS = ["accept-ch", "www-authenticate"];
const DATABASES = "indexeddb,cache_storage,file_systems";

/** Call it once, before the tab is first used. */
export function watchNetwork(tab: Tab): void {
  const { page, connection, origins, unanswered } = tab;
  const spoil = (): void => {
    connection.hasLeftTraces = true;
  };
  const schemes = new Set<string>();
  const isRemembered = (response: Response): boolean => {
    const headers = response.headers();
    const { protocol, hostname } = new URL(response.url());
    schemes.add(`${protocol}${hostname}`);
    const hsts = protocol === "https:" ? headers["strict-transport-security"] : undefined;
    if (hsts) connection.interception.hsts.note(hostname, hsts);
    // Only pages are sent round a remembered HSTS, and a site that uses plain HTTP may ask for more than pages by it.
    const isUpgrading = !!hsts && schemes.has(`http:${hostname}`);
    return isUpgrading || REMEMBERED_HEADERS.some((name) => name in headers);
  };
  page.on("response", (response) => {
    const request = response.request();
    const policy = response.headers()["cross-origin-opener-policy"] ?? "";
    if (/^(same-origin|noopener)/.test(policy) && request.isNavigationRequest() && !request.frame().parentFrame())
      tab.shows = "site with an opener policy";
    unanswered.delete(request);
    if (isRemembered(response)) spoil();
  });
  page.on("request", (request) => {
    if (/^(ping|fetch)$/.test(request.resourceType())) unanswered.add(request);
    // A link's `ping` comes from no script.
    if (request.resourceType() === "ping") connection.beacons++;
    if (/^\w+:\/\/[^/]*@/.test(request.url())) spoil();
  });
  // A beacon whose page has gone is reported as aborted, and goes on.
  page.on(
    "requestfailed",
    (request) => /ABORTED/.test(request.failure()?.errorText ?? "") || unanswered.delete(request),
  );
  page.on("download", spoil);
  // Playwright would otherwise turn this on and off for each visit.
  page.on("requestfinished", () => {});
  connection.session.on("Page.frameStartedNavigating", ({ url, frameId }) => {
    if (!URL.canParse(url) || url.startsWith("about:")) return;
    const { origin, username } = new URL(url);
    const isTop = frameId === connection.mainFrameId;
    if (isTop) tab.shows = undefined;
    if (username || origin === "null" || (!isTop && !origins.has(origin))) spoil();
    else origins.add(origin);
  });
}

export function mayBeWiped({ connection, options }: Tab): boolean {
  return !connection.hasLeftTraces && !!savedState(options);
}

/** Tells whether the tab is now as good as new. */
export async function wipe(tab: Tab): Promise<boolean> {
  const { page, connection, origins, unanswered, uses, options } = tab;
  const { session, beacons, storingOrigins } = connection;
  connection.carryTime(0);
  const saved = savedState(options);
  const restored = storingOrigins.size ? [saved?.origins ?? []] : [];
  await Promise.all([...connection.documents.values()].map((each) => each.call("prepareToLeave", ...restored)));
  if (beacons && unanswered.size) return false;
  const inherits = !!tab.shows;
  await showBlank(connection, inherits);
  tab.shows = inherits ? "its blank page" : undefined;
  const [isBlank] = await Promise.all([
    forgetHistory(connection),
    session.send("Network.clearBrowserCookies"),
    session.send("Network.clearBrowserCache"),
    ...(connection.hasUsedDatabase ? [...origins] : []).map((origin) =>
      session.send("Storage.clearDataForOrigin", { origin, storageTypes: DATABASES }),
    ),
    connection.interception.endVisit().then(async (didServe) => didServe && page.context().clearPermissions()),
    uses % USES_PER_COLLECTION === 0 && session.send("HeapProfiler.collectGarbage"),
  ]);
  origins.clear();
  connection.hasUsedDatabase = false;
  if (saved?.cookies.length) await page.context().addCookies(saved.cookies);
  // The last page may have left a trace on its way out.
  const isClean = !connection.hasLeftTraces && connection.beacons === beacons && !storingOrigins.size;
  connection.beacons = 0;
  unanswered.clear();
  return isBlank && isClean && page.context().pages().length === 1;
}

/** Only code that is not ours could tell the site's blank page from a new one. */
export async function renewBlank(tab: Tab): Promise<void> {
  if (tab.shows !== "its blank page") return;
  tab.shows = undefined;
  await showBlank(tab.connection, false);
  await forgetHistory(tab.connection);
}

/** Tells whether only a blank page is left. */
async function forgetHistory({ session }: Connection): Promise<boolean> {
  const [, { entries }] = await Promise.all([
    session.send("Page.resetNavigationHistory"),
    session.send("Page.getNavigationHistory"),
  ]);
  return entries.length === 1 && entries[0]?.url === "about:blank";
}

async function showBlank({ session, mainFrameId, main }: Connection, isByPage: boolean): Promise<void> {
  const hasArrived = new Promise<void>((resolve) => {
    const check = ({ frame }: { frame: { id: string; url: string } }): void => {
      if (frame.id !== mainFrameId || frame.url !== "about:blank") return;
      session.off("Page.frameNavigated", check);
      resolve();
    };
    session.on("Page.frameNavigated", check);
  });
  await Promise.all([
    hasArrived,
    isByPage
      ? session.send("Runtime.evaluate", { expression: 'location.href = "about:blank"', contextId: main?.contextId })
      : session.send("Page.navigate", { url: "about:blank" }),
  ]);
  // The renderer reports the new page before the browser has taken it into the history.
  await session.send("Runtime.evaluate", { expression: 'window.name = ""' });
}

/** Nothing if the saved sign-in has a database too, which only a new context is given. */
function savedState({
  storageState = { cookies: [], origins: [] },
}: BrowserContextOptions): { cookies: Cookie[]; origins: SavedStorage[] } | undefined {
  if (typeof storageState === "string") return undefined;
  const { cookies = [], origins = [] } = storageState;
  const isPlain = origins.every((each) =>
    Object.entries(each).every(([name, kept]) => /^(origin|localStorage)$/.test(name) || !(kept as unknown[]).length),
  );
  return isPlain ? { cookies, origins } : undefined;
}
