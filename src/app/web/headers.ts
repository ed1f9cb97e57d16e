import type { CDPSession, Page } from "playwright";
import { CouldNotTest } from "../../errors";

/**
 * Adds headers to the requests that the page's context makes to one origin. Gives a function that ends it.
 * Playwright's own ways would send them to every site, or along a redirect to another. Chromium's do neither.
 */
export async function sendHeaders(
  page: Page,
  origin: string,
  headers: Record<string, string>,
): Promise<() => Promise<void>> {
  const context = page.context();
  const browser = context.browser();
  if (browser?.browserType().name() !== "chromium") {
    throw new CouldNotTest("Only Chromium can keep headers to one origin. Use it, or remove the headers option.");
  }
  const replaced = new Set(Object.keys(headers).map((name) => name.toLowerCase()));
  const sessions: CDPSession[] = [];

  async function intercept(session: CDPSession, isOurFrame: (id: string) => boolean | Promise<boolean>): Promise<void> {
    sessions.push(session);
    session.on("Fetch.requestPaused", async ({ requestId, request, frameId }) => {
      const kept = Object.entries(request.headers).filter(([name]) => !replaced.has(name.toLowerCase()));
      const all = [...kept, ...Object.entries(headers)].map(([name, value]) => ({ name, value }));
      const isOurs = new URL(request.url).origin === origin && (await isOurFrame(frameId));
      // The request may have been cancelled meanwhile.
      session.send("Fetch.continueRequest", { requestId, headers: isOurs ? all : undefined }).catch(() => {});
    });
    await session.send("Fetch.enable", { patterns: [{ urlPattern: `${origin}/*` }] });
  }

  // A tab's session has its frames' requests. Only the browser's has those of a service worker and the first of a new
  // tab, and it has every other visit's too.
  const [ofTab, ofBrowser] = await Promise.all([context.newCDPSession(page), browser.newBrowserCDPSession()]);
  const ours = (await ofTab.send("Target.getTargetInfo")).targetInfo.browserContextId;
  const isOurTarget = (targetId: string): Promise<boolean> =>
    ofBrowser.send("Target.getTargetInfo", { targetId }).then(
      ({ targetInfo }) => targetInfo.browserContextId === ours,
      () => false,
    );
  const watchTab = (tab: Page): unknown =>
    context
      .newCDPSession(tab)
      .then((session) => intercept(session, () => true))
      .catch(() => {});
  context.on("page", watchTab);
  await Promise.all([intercept(ofTab, () => true), intercept(ofBrowser, isOurTarget)]);
  return async () => {
    context.off("page", watchTab);
    await Promise.allSettled(sessions.map((session) => session.detach()));
  };
}
