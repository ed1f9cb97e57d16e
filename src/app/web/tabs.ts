import type { BrowserContext, Dialog, Frame, Page, Request } from "playwright";
import { CouldNotTest } from "../../errors";
import { LIMITS } from "../../limits";
import { askPageWithChanges } from "./injected/late-changes";
import { installInMainWorld } from "./injected/main-world/install";
import type { Change, Outlook, Question } from "./injected/outlook";
import { PageTime } from "./page-time";
import { isolateInjectedCode } from "./playwright/isolation";
import { pipeOf } from "./playwright/pipe";
import { Requests } from "./requests";

/** A tab that was announced but has not appeared by then was blocked, or is a download. */
const NEW_TAB_MS = 2000;

const OWN_SCRIPT = `(${installInMainWorld})();`;

/** The answer for a document that is being replaced. */
export const BUSY: Outlook = { isAwaited: true, canSkip: false, drift: 0 };

const prepared = new WeakSet<BrowserContext>();

/** The tabs of one visit. The newest open one is the current page. */
export class Tabs {
  /** False for what a native program has in their place. */
  readonly hasPage: boolean = true;
  readonly time = new PageTime();
  readonly requests = new Requests(() => this.time.action);
  /** An open alert, confirm or prompt box. The page answers nothing until it is closed. */
  dialog: Dialog | undefined;
  wasLent = false;
  /** Called when a tab opens or closes, with the page that is now current. Rest waits for it. */
  onSwitch: (page: Page) => Promise<void> = async () => {};
  /** Await it before a visit is given to code that is not ours. */
  prepareToLend: () => Promise<void> = async () => {};
  onChanges: (changes: Change[]) => void = () => {};
  onDialog: (dialog: Dialog) => void = () => {};
  /** Puts a question to every document of the current page. A driver may know a quicker way. */
  askDocuments = (question: Question): Promise<Outlook[]> =>
    Promise.all(this.frames.map((frame) => frame.evaluate(askPageWithChanges, question).catch(() => BUSY)));

  /** A driver may know a quicker way. */
  intercept = async (url: string, body: string): Promise<void> => {
    const isPage = ({ origin, pathname }: URL): boolean => origin + pathname === url;
    await this.page.route(isPage, (route) => route.fulfill({ body, contentType: "text/html; charset=utf-8" }));
  };

  private pages: Page[] = [];
  private fault: string | undefined;
  private failedLoad: string | undefined;
  private hadTabs = false;
  private switching = 0;
  private tabExpectedUntil = 0;
  private readonly interrupts = new Set<() => void>();
  private readonly unwatch: (() => void)[] = [];

  private constructor(private readonly first: Page) {
    isolateInjectedCode(first);
    this.watch(first);
  }

  /** Readies a context that has no page yet, with a driver's own scripts. `watch` then has nothing to wait for. */
  static async prepare(context: BrowserContext, ...scripts: (() => void)[]): Promise<void> {
    prepared.add(context);
    await context.addInitScript(OWN_SCRIPT + scripts.map((script) => `(${script})();`).join(""));
  }

  /** Watches a page and the tabs that it opens. */
  static async watch(page: Page): Promise<Tabs> {
    const tabs = new Tabs(page);
    if (!prepared.has(page.context())) await tabs.addScript(OWN_SCRIPT);
    return tabs;
  }

  get page(): Page {
    return this.pages.at(-1) ?? this.first;
  }

  /** The current page's frames, less the lazy ones that have no document yet and so would never answer. */
  get frames(): Frame[] {
    return this.page.frames().filter((frame) => frame.url());
  }

  /** The current page, for code that is not ours and may change anything about it. */
  lend(): Page {
    this.wasLent = true;
    return this.page;
  }

  /** Gives a way to ask whether code that is not ours may have touched the page since now. */
  watchBorrowers(): () => boolean {
    const pipe = pipeOf(this.first.context().browser());
    const answers = pipe?.answersToPlaywright;
    return () => this.wasLent && (!pipe || pipe.answersToPlaywright !== answers);
  }

  /** Runs a script in every document from now on, before the page's own. It must bear being run twice. */
  async addScript(script: string | (() => void)): Promise<void> {
    const context = this.first.context();
    await Promise.all([context.addInitScript(script), ...this.frames.map((frame) => frame.evaluate(script))]);
  }

  /** Answers an address with HTML from here on. */
  async serve(url: string, body: string): Promise<void> {
    const context = this.page.context();
    const isChromium = context.browser()?.browserType().name() === "chromium";
    await Promise.all([
      this.intercept(url, body),
      // Chromium takes a page that came from no server for a public one, and would keep it from a local site.
      isChromium && context.grantPermissions(["local-network-access"], { origin: new URL(url).origin }),
    ]);
  }

  /** One working page that only our own code has touched. */
  get isPlain(): boolean {
    return !this.wasLent && !this.fault && !this.dialog && this.first.context().pages().length === 1 && !this.hadTabs;
  }

  /** For a driver that learns of a new tab before Playwright does. */
  expectTab(): void {
    this.tabExpectedUntil = Date.now() + NEW_TAB_MS;
  }

  isChangingPage(): boolean {
    return this.switching > 0 || Date.now() < this.tabExpectedUntil || this.requests.isNavigating(this.page);
  }

  assertUsable(): void {
    const reason = this.fault ?? this.failedLoad;
    // Another page can still be opened after one that did not load.
    this.failedLoad = undefined;
    if (reason) throw new CouldNotTest(reason);
  }

  /**
   * Awaits something that needs the page to respond. It gives nothing if a dialog box blocks the page, and
   * fails if the page dies or stays stuck.
   */
  async answer<Result>(question: Promise<Result>, limit: number = LIMITS.answerMs): Promise<Result | undefined> {
    let interrupt = (): void => {};
    const interrupted = new Promise<undefined>((resolve) => {
      interrupt = () => resolve(undefined);
    });
    const timer = setTimeout(() => {
      this.fail(`The page did not respond for ${limit / 1000} s. A script may be stuck, or the site has stalled.`);
    }, limit);
    this.interrupts.add(interrupt);
    if (this.dialog || this.fault) interrupt();
    try {
      return await Promise.race([question, interrupted]);
    } finally {
      clearTimeout(timer);
      this.interrupts.delete(interrupt);
      this.assertUsable();
    }
  }

  /** The outlook of each document. Nothing if a dialog box blocks the page. */
  async ask(terms: Omit<Question, "action" | "ownSince">): Promise<Outlook[]> {
    const question = { ...terms, action: this.time.action, ownSince: this.time.ownSince };
    // What is said during the question is timed after the skip.
    const { skip = 0 } = question;
    this.time.addDrift(skip);
    const outlooks = (await this.answer(this.askDocuments(question))) ?? [];
    const drifts = outlooks.flatMap(({ drift }) => drift || []);
    // Each document skips by the same amount, and stands still by itself.
    this.time.addDrift((drifts.length ? Math.min(...drifts) : 0) - skip);
    this.time.skipped = Math.max(this.time.skipped, ...outlooks.map(({ skipped = 0 }) => skipped));
    this.onChanges(outlooks.flatMap(({ changes = [] }) => changes));
    return outlooks;
  }

  /** Answers the open dialog box. */
  async closeDialog(accept: boolean, text?: string): Promise<void> {
    const { dialog } = this;
    this.dialog = undefined;
    await (accept ? dialog?.accept(text) : dialog?.dismiss());
  }

  /** Ends the visit's use of the page: this and every later question fails with the reason. */
  fail(reason: string): void {
    this.fault ??= reason;
    for (const interrupt of this.interrupts) interrupt();
  }

  stopWatching(): void {
    this.fail("The visit has ended. Start a new one.");
    for (const stop of this.unwatch.splice(0)) stop();
  }

  private watch(page: Page): void {
    const opened = (tab: Page): void => {
      this.hadTabs = true;
      this.watch(tab);
      this.tabExpectedUntil = 0;
      this.switchTo(tab);
    };
    const closed = (): void => {
      const wasCurrent = page === this.page;
      this.pages = this.pages.filter((open) => open !== page);
      if (!this.pages.length) this.fail("The page was closed, or its browser was ended.");
      else if (wasCurrent) this.switchTo(this.page);
    };
    const crashed = (): void => this.fail("The page crashed. It may have run out of memory.");
    const prompted = (dialog: Dialog): void => {
      // A step that leaves a page means to leave it.
      if (dialog.type() === "beforeunload") return void dialog.accept().catch(() => {});
      this.dialog = dialog;
      this.onDialog(dialog);
      for (const interrupt of this.interrupts) interrupt();
    };
    const failed = (request: Request): void => {
      const error = request.failure()?.errorText ?? "";
      // A load is aborted by a download, or by another load.
      if (
        !request.isNavigationRequest() ||
        /abort|cancel|interrupt/i.test(error) ||
        request.frame() !== page.mainFrame()
      )
        return;
      this.failedLoad = `${request.url()} did not load: ${error}`;
    };
    this.pages.push(page);
    page
      .on("popup", opened)
      .on("close", closed)
      .on("crash", crashed)
      .on("dialog", prompted)
      .on("requestfailed", failed);
    this.unwatch.push(this.requests.watch(page), () => {
      page
        .off("popup", opened)
        .off("close", closed)
        .off("crash", crashed)
        .off("dialog", prompted)
        .off("requestfailed", failed);
    });
  }

  private switchTo(page: Page): void {
    this.switching++;
    this.onSwitch(page)
      .catch((error: Error) => page.isClosed() || this.fail(`A new tab could not be read: ${error.message}`))
      .finally(() => this.switching--);
  }
}
