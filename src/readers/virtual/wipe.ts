// Makes a used tab as good as new, or finds that it cannot.
import type { BrowserContextOptions, Cookie } from "playwright";
import type { SavedStorage } from "../../app/web/injected/virtual/leaving";
import type { Connection } from "./connection";
import type { Tab } from "./tab";

/** Left to itself, a renderer keeps hundreds of the pages that it has shown. */
const USES_PER_COLLECTION = 40;
const DATABASES = "indexeddb,cache_storage,file_systems";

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
