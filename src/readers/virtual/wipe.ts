// Makes a used tab as good as new, or finds that it cannot.
import type { BrowserContextOptions, Cookie, Page, Response } from "playwright";
import type { SavedStorage } from "../../app/web/injected/virtual/leaving";
import type { Connection } from "./connection";

export interface Tab {
  page: Page;
  connection: Connection;
  options: BrowserContextOptions;
  uses: number;
  /** Of the top-level pages that were loaded. */
  origins: Set<string>;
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
export function watchNetwork({ page, connection, origins }: Tab): void {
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

export function mayBeWiped({ connection, options }: Tab): boolean {
  return !connection.hasLeftTraces && !!savedState(options);
}

/** Tells whether the tab is now as good as new. */
export async function wipe({ page, connection, origins, uses, options }: Tab): Promise<boolean> {
  const { session } = connection;
  connection.carryTime(0);
  const saved = savedState(options);
  await showBlank(connection, saved?.origins ?? []);
  // The renderer reports the new page before the browser has taken it into the history.
  await session.send("Runtime.evaluate", { expression: 'window.name = ""' });
  const [, { entries }] = await Promise.all([
    session.send("Page.resetNavigationHistory"),
    session.send("Page.getNavigationHistory"),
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
  const isBlank = entries.length === 1 && entries[0]?.url === "about:blank";
  // The last page may have left a trace on its way out.
  return isBlank && !connection.hasLeftTraces && !connection.storingOrigins.size && page.context().pages().length === 1;
}

async function showBlank(
  { session, mainFrameId, storingOrigins, documents }: Connection,
  saved: SavedStorage[],
): Promise<void> {
  if (storingOrigins.size) await Promise.all([...documents.values()].map((each) => each.call("clearOnLeaving", saved)));
  const hasArrived = new Promise<void>((resolve) => {
    const check = ({ frame }: { frame: { id: string; url: string } }): void => {
      if (frame.id !== mainFrameId || frame.url !== "about:blank") return;
      session.off("Page.frameNavigated", check);
      resolve();
    };
    session.on("Page.frameNavigated", check);
  });
  await Promise.all([hasArrived, session.send("Page.navigate", { url: "about:blank" })]);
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
