import type { Frame, Page, Request, Response } from "playwright";

/** The page itself follows what its scripts ask for. A beacon's answer is never read. */
const LEFT_OUT = new Set(["fetch", "xhr", "eventsource", "websocket", "ping"]);
/** A script or a sound that has arrived is decoded on another thread, and nothing shows that it is about to run. */
const COMPILING_MS = 50;

export interface OpenRequest {
  request: Request;
  page: Page;
  /** The action during which it was made. */
  action: number;
}

/** The requests that the browser has under way for pages: for documents, scripts, styles and images. */
export class Requests {
  /** Grows with every start and end, so that two looks can tell whether anything happened between them. */
  changes = 0;
  private readonly pending = new Map<Request, OpenRequest>();
  private compilingUntil = 0;

  constructor(private readonly currentAction: () => number) {}

  /** Returns how to stop watching. */
  watch(page: Page): () => void {
    const lateScripts = new WeakSet<Request>();
    let isParsed = true;
    const parsed = (): void => {
      isParsed = true;
    };
    const start = (request: Request): void => {
      if (LEFT_OUT.has(request.resourceType())) return;
      if (/script|media/.test(request.resourceType()) && isParsed) lateScripts.add(request);
      this.pending.set(request, { request, page, action: this.currentAction() });
      this.changes++;
    };
    const end = (request: Request): void => {
      if (this.pending.delete(request)) this.changes++;
      if (lateScripts.has(request)) this.compilingUntil = Date.now() + COMPILING_MS;
    };
    // The browser does not always report the end of a request whose document has gone.
    const left = (frame: Frame, but?: Request): void => {
      for (const request of this.pending.keys()) if (request !== but && request.frame() === frame) end(request);
    };
    const answered = (response: Response): void => {
      const request = response.request();
      // A player's stream stays open.
      if (request.resourceType() === "media") end(request);
      const isPage = response.status() !== 204 && /html/.test(response.headers()["content-type"] ?? "");
      if (!isPage || !request.isNavigationRequest() || !this.pending.has(request)) return;
      left(request.frame(), request);
      if (request.frame() === page.mainFrame()) isParsed = false;
    };
    page.on("request", start).on("response", answered).on("requestfinished", end).on("requestfailed", end);
    page.on("framedetached", left).on("domcontentloaded", parsed);
    return () => {
      page.off("request", start).off("response", answered).off("requestfinished", end).off("requestfailed", end);
      page.off("framedetached", left).off("domcontentloaded", parsed);
    };
  }

  of(page: Page): OpenRequest[] {
    return [...this.pending.values()].filter((open) => open.page === page);
  }

  get isCompiling(): boolean {
    return Date.now() < this.compilingUntil;
  }

  isNavigating(page: Page): boolean {
    return [...this.pending.keys()].some(
      (request) => request.isNavigationRequest() && request.frame() === page.mainFrame(),
    );
  }
}
