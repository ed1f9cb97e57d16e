import type { Page } from "playwright";
import { CouldNotTest } from "../../errors";

/**
 * Adds headers to the requests that the page's browser makes to one origin. Gives a function that ends it.
 * Playwright's own ways would send them to every site, or along a redirect to another. Chromium's do neither.
 */
export async function sendHeaders(
  page: Page,
  origin: string,
  headers: Record<string, string>,
): Promise<() => Promise<void>> {
  const browser = page.context().browser();
  if (browser?.browserType().name() !== "chromium") {
    throw new CouldNotTest("Only Chromium can keep headers to one origin. Use it, or remove the headers option.");
  }
  const replaced = new Set(Object.keys(headers).map((name) => name.toLowerCase()));
  const session = await browser.newBrowserCDPSession();
  session.on("Fetch.requestPaused", ({ requestId, request }) => {
    const kept = Object.entries(request.headers).filter(([name]) => !replaced.has(name.toLowerCase()));
    const all = [...kept, ...Object.entries(headers)].map(([name, value]) => ({ name, value }));
    const isOurs = new URL(request.url).origin === origin;
    // The request may have been cancelled meanwhile.
    session.send("Fetch.continueRequest", { requestId, headers: isOurs ? all : undefined }).catch(() => {});
  });
  await session.send("Fetch.enable", { patterns: [{ urlPattern: `${origin}/*` }] });
  return () => session.detach().catch(() => {});
}
