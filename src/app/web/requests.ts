import type { Page, Request } from "playwright";

/** Streams stay open by design, and a beacon's answer is never read. */
const NEVER_AWAITED = new Set(["eventsource", "websocket", "media", "ping"]);

/** The requests that pages have under way. */
export class Requests {
  /** Grows with every start and end, so that two looks can tell whether anything happened between them. */
  changes = 0;
  private readonly pending = new Map<Request, Page>();

  /** Returns how to stop watching. */
  watch(page: Page): () => void {
    const start = (request: Request): void => {
      if (NEVER_AWAITED.has(request.resourceType())) return;
      this.pending.set(request, page);
      this.changes++;
    };
    const end = (request: Request): void => {
      if (this.pending.delete(request)) this.changes++;
    };
    // A fetch whose body is not read may never finish. The probe sees the bodies that are read.
    const answered = (response: { request(): Request }): void => {
      if (response.request().resourceType() === "fetch") end(response.request());
    };
    // The browser does not always report the end of a request whose document has gone.
    const left = (frame: unknown): void => {
      for (const request of this.pending.keys()) if (request.frame() === frame) end(request);
    };
    page.on("request", start).on("response", answered).on("requestfinished", end).on("requestfailed", end);
    page.on("framedetached", left);
    return () => {
      page.off("request", start).off("response", answered).off("requestfinished", end).off("requestfailed", end);
      page.off("framedetached", left);
    };
  }

  isBusy(page: Page): boolean {
    return [...this.pending.values()].includes(page);
  }

  isNavigating(page: Page): boolean {
    return [...this.pending.keys()].some(
      (request) => request.isNavigationRequest() && request.frame() === page.mainFrame(),
    );
  }

  /** Stops waiting for what is under way now, such as a long poll. */
  forget(): void {
    this.pending.clear();
  }
}
