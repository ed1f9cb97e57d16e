// A tab that visits take turns in, and what its requests leave in the browser.
import type { BrowserContextOptions, Page, Request, Response } from "playwright";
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
    // Alt-Svc is remembered too, but offers only QUIC, which is switched off. What a preflight allowed goes with the cache.
    const isSigningIn = /basic|digest|ntlm|negotiate/i.test(headers["www-authenticate"] ?? "");
    // Only a page can ask for client hints. https://wicg.github.io/client-hints-infrastructure/#create-or-override-the-cached-client-hints-set
    return isUpgrading || isSigningIn || ("accept-ch" in headers && response.request().isNavigationRequest());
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
