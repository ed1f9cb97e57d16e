// Makes a used tab as good as new, or finds that it cannot.
import type { BrowserContextOptions, Cookie, Page, Response } from "playwright";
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
/** The browser remembers these for a site, apart from its cache. */
const REMEMBERED_HEADERS = ["strict-transport-security", "accept-ch", "www-authenticate", "clear-site-data", "alt-svc"];

/** Call it once, before the tab is first used. */
export function watchNetwork({ page, connection, origins }: Tab): void {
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

export function mayBeWiped({ connection, options }: Tab): boolean {
  return !connection.hasLeftTraces && !!savedCookies(options);
}

/** Tells whether the tab is now as good as new. */
export async function wipe({ page, connection, origins, uses, options }: Tab): Promise<boolean> {
  const { session } = connection;
  connection.carryTime(0);
  await showBlank(connection);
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
  const cookies = savedCookies(options);
  if (cookies?.length) await page.context().addCookies(cookies);
  const isBlank = entries.length === 1 && entries[0]?.url === "about:blank";
  // The last page may have left a trace on its way out.
  return isBlank && !connection.hasLeftTraces && !connection.storingOrigins.size && page.context().pages().length === 1;
}

async function showBlank({ session, mainFrameId, storingOrigins, documents }: Connection): Promise<void> {
  if (storingOrigins.size) await Promise.all([...documents.values()].map((each) => each.call("clearOnLeaving")));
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

/** The cookies of a saved sign-in state. Nothing if it has storage too, which only a new context is given. */
function savedCookies({ storageState }: BrowserContextOptions): Cookie[] | undefined {
  return typeof storageState === "string" || storageState?.origins?.length ? undefined : (storageState?.cookies ?? []);
}
