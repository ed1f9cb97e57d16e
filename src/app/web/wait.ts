// One wait for a page's outstanding work, a look at a time.
import { setTimeout as pause } from "node:timers/promises";
import { LIMITS } from "../../limits";
import type { Outlook, Question, Scope } from "./injected/outlook";
import type { Tabs } from "./tabs";

export interface Terms {
  scope: Scope;
  /** How long it may last, by the page's clock. */
  limit: number;
  /** For the scope `soon`. Other scopes look as far ahead as the wait has left. */
  horizon?: number;
  /** What a page that loads meanwhile gets instead, however long it took to arrive. */
  onNewPage?: Pick<Terms, "limit" | "horizon">;
  beginsAction?: boolean;
}

export type Progress = "busy" | "at rest" | "timed out";

/** Most waits are over in a few milliseconds, and a long one should not keep the page busy with questions. */
function pollAfter(waitedMs: number): number {
  return Math.min(10, 1 + waitedMs / 25);
}

export class Wait {
  /** The address of a request of the action's own that was open at the last look, or "" for a body. */
  openRequest: string | undefined;
  looks = 0;
  sawNewPage = false;
  private deadline: number;
  private horizon: number | undefined;
  private skip: number | undefined;
  private readonly realStart = Date.now();
  private arrivedAt = Date.now();

  constructor(
    private readonly tabs: Tabs,
    private readonly terms: Terms,
  ) {
    this.deadline = tabs.time.now() + terms.limit;
    this.horizon = terms.horizon;
  }

  get isOver(): boolean {
    return this.tabs.time.now() >= this.deadline;
  }

  async finish(): Promise<Progress> {
    let progress = await this.look();
    while (progress === "busy") progress = await this.look();
    return progress;
  }

  /** Lets a little time go by, or skips to the next timer, and sees what is left. */
  async look(): Promise<Progress> {
    const { tabs } = this;
    const { time, requests } = tabs;
    if (this.looks++ && !this.skip) await pause(pollAfter(Date.now() - this.realStart));
    tabs.assertUsable();
    if (tabs.dialog) return this.end("at rest");
    if (tabs.isChangingPage()) return this.awaitPage();
    this.arrivedAt = Date.now();

    const { changes } = requests;
    const isLoading = this.awaitsRequests();
    const outlooks = await this.ask({ begin: this.terms.beginsAction && !isLoading ? "if at rest" : undefined });
    const isSettled = changes === requests.changes && !requests.isCompiling && !tabs.isChangingPage();
    if (tabs.dialog) return this.end("at rest");
    this.openRequest =
      outlooks.map((each) => each.openRequest).find((open) => open !== undefined) ?? this.ownResource();
    if (isSettled && !isLoading && !outlooks.some(({ isAwaited }) => isAwaited)) return this.end("at rest");

    const left = this.deadline - time.now();
    // The page's clock stands still while the reader listens, which on a page that never stops is nearly always.
    const isOverdue = Date.now() > this.realStart + LIMITS.navigationMs + 2 * this.terms.limit;
    if ((left <= 0 || isOverdue) && !tabs.isChangingPage()) {
      if (this.terms.beginsAction) await this.ask({ begin: "now" });
      return this.end("timed out");
    }
    const canSkip =
      time.maySkip && isSettled && !requests.of(tabs.page).length && outlooks.every((each) => each.canSkip);
    const nextDue = Math.min(...outlooks.map((each) => each.nextDue ?? Number.POSITIVE_INFINITY));
    if (canSkip && Number.isFinite(nextDue)) this.skip = Math.max(0.01, Math.min(nextDue, left));
    return "busy";
  }

  private end(progress: Progress): Progress {
    // The script that opened a dialog box goes on when the next action answers it, so the two count as one.
    if (this.terms.beginsAction && !this.tabs.dialog) this.tabs.time.action++;
    return progress;
  }

  private async ask(extra: Partial<Question>): Promise<Outlook[]> {
    const { tabs, skip } = this;
    const { maySkip } = tabs.time;
    const horizon = this.horizon ?? Math.max(1, this.deadline - tabs.time.now() - (skip ?? 0));
    this.skip = undefined;
    return tabs.ask({ scope: this.terms.scope, horizon, skip, maySkip, ...extra });
  }

  private awaitPage(): Progress {
    if (
      Date.now() > this.arrivedAt + LIMITS.navigationMs ||
      Date.now() > this.realStart + LIMITS.navigationMs + this.terms.limit
    ) {
      this.tabs.fail(
        `No page had arrived after ${LIMITS.navigationMs / 1000} s. The site has stalled, or reloads without end.`,
      );
    }
    const { limit, horizon } = this.terms.onNewPage ?? this.terms;
    this.deadline = this.tabs.time.now() + limit;
    this.horizon = horizon;
    this.sawNewPage = true;
    this.skip = undefined;
    return "busy";
  }

  private awaitsRequests(): boolean {
    const { requests, page, time } = this.tabs;
    const { scope } = this.terms;
    return requests.of(page).some(({ action, request }) => {
      const isPicture = request.resourceType() === "image";
      return action >= time.ownSince || scope === "anything" || (scope === "speech" && !isPicture);
    });
  }

  /** An image that is slow to come, such as a tracking pixel, does not keep a page from being judged. */
  private ownResource(): string | undefined {
    const { requests, page, time } = this.tabs;
    const own = requests.of(page).filter(({ action }) => action >= time.ownSince);
    return own.find(({ request }) => !/image|font|media/.test(request.resourceType()))?.request.url();
  }
}
