// The requests of a tab that do not go out by the browser's own network. Unlike a Playwright route, this leaves every other
// request and the cache alone.
import type { Page } from "playwright";
import type { Session } from "../../app/web/playwright/session";
import { LIMITS } from "../../limits";
import { HstsHosts } from "./hsts";

interface Paused {
  url: string;
  method: string;
  headers: Record<string, string>;
  postData?: string;
}

interface Answer {
  responseCode: number;
  responseHeaders: { name: string; value: string }[];
  body: string;
}

export class Interception {
  readonly hsts = new HstsHosts();
  private readonly served = new Map<string, string>();
  private patterns = "[]";

  constructor(
    private readonly page: Page,
    private readonly session: Session,
  ) {
    session.on("Fetch.requestPaused", ({ requestId, request }) => {
      this.answer(request)
        .then(
          (answer) =>
            answer
              ? session.send("Fetch.fulfillRequest", { requestId, ...answer })
              : session.send("Fetch.continueRequest", { requestId }),
          () => session.send("Fetch.failRequest", { requestId, errorReason: "ConnectionRefused" }),
        )
        // The request may have been cancelled meanwhile.
        .catch(() => {});
    });
  }

  /** Answers an address with HTML from here on. */
  async serve(url: string, body: string): Promise<void> {
    this.served.set(url, body);
    await this.update();
  }

  /** Readies the tab for another visit. Tells whether a page was served in the last. */
  async endVisit(): Promise<boolean> {
    const didServe = this.served.size > 0;
    this.served.clear();
    this.hsts.endVisit();
    await this.update();
    return didServe;
  }

  private async update(): Promise<void> {
    const literals = [...this.served.keys()].map((address) => address.replace(/[*\\]/g, "\\$&"));
    const patterns = [
      ...literals.flatMap((address) => [{ urlPattern: address }, { urlPattern: `${address}\\?*` }]),
      ...(this.hsts.hasEarlier ? [{ urlPattern: "http://*", resourceType: "Document" as const }] : []),
    ];
    if (JSON.stringify(patterns) === this.patterns) return;
    this.patterns = JSON.stringify(patterns);
    await (patterns.length ? this.session.send("Fetch.enable", { patterns }) : this.session.send("Fetch.disable"));
  }

  private async answer({ url, method, headers, postData }: Paused): Promise<Answer | undefined> {
    const html = this.served.get(url.replace(/\?.*/, ""));
    if (html !== undefined) {
      const responseHeaders = [{ name: "content-type", value: "text/html; charset=utf-8" }];
      return { responseCode: 200, responseHeaders, body: Buffer.from(html).toString("base64") };
    }
    if (!this.hsts.upgradesOnlyForEarlier(url)) return undefined;
    // The browser cannot be made to forget HSTS, so this request goes round it, with the context's cookies.
    const options = { method, headers, data: postData, maxRedirects: 0, timeout: LIMITS.navigationMs };
    const response = await this.page.request.fetch(url, options);
    const body = (await response.body()).toString("base64");
    return { responseCode: response.status(), responseHeaders: response.headersArray(), body };
  }
}
