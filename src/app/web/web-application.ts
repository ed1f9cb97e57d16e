// A browser's page as a real screen reader's driver needs it.
import { setTimeout as pause } from "node:timers/promises";
import type { Browser, BrowserContextOptions, ElementHandle, Frame } from "playwright";
import type { Role } from "../../speech/roles";
import type { EventSource, FocusedElement, PageState, WebApplication } from "../application";
import { focusedElement } from "./focus";
import { elementAtCaret, landmarkKindAtCaret } from "./injected/real/caret";
import { awaitKey, expectKey } from "./injected/real/expect-key";
import { placeFence, sendFence } from "./injected/real/fence";
import * as inPage from "./injected/real/focused-element";
import { readLiveTexts, readPageState } from "./injected/real/page-state";
import { listTexts, rendersAny } from "./injected/real/texts";
import { addTopMarker, removeTopMarker } from "./injected/real/top-marker";
import { startTabbingAt } from "./injected/start-tabbing";
import { type Chord, spellChord } from "./keys";
import { Tabs } from "./tabs";

/** A key that has not reached the page by then went to the reader or the browser. */
const KEY_MS = 500;
const LOAD_MS = 10_000;

export class BrowserPage implements WebApplication {
  private constructor(
    private readonly browser: Browser,
    readonly tabs: Tabs,
  ) {}

  /** A blank page that shares nothing with any other. */
  static async open(browser: Browser, options: BrowserContextOptions): Promise<BrowserPage> {
    const context = await browser.newContext(options);
    await Tabs.prepare(context);
    const tabs = await Tabs.watch(await context.newPage());
    // A dialog box may be answered with real keys, not through Playwright.
    context.on("dialogclosed", () => {
      tabs.dialog = undefined;
    });
    return new BrowserPage(browser, tabs);
  }

  get engine(): string {
    return this.browser.browserType().name();
  }

  get url(): string {
    return this.tabs.page.url();
  }

  get hasDialogBox(): boolean {
    return !!this.tabs.dialog;
  }

  get opensAtTop(): boolean {
    return !new URL(this.url).hash;
  }

  assertUsable(): void {
    this.tabs.assertUsable();
  }

  bringToFront(): Promise<void> {
    return this.tabs.page.bringToFront();
  }

  async focusId(): Promise<string | undefined> {
    const { page } = this.tabs;
    if (page.frames().length === 1) return this.unlessGone(page.evaluate(inPage.identifyFocus));
    const element = await this.unlessGone(focusedElement(this.tabs));
    return element && this.unlessGone(element.evaluate(inPage.identify));
  }

  async focusedElement(): Promise<FocusedElement | undefined> {
    const element = await this.unlessGone(focusedElement(this.tabs));
    return element && this.hold(element);
  }

  async elementSpoken(spoken: string, name: string): Promise<ElementHandle<Element> | undefined> {
    const focus = await this.unlessGone(focusedElement(this.tabs));
    const facts = focus && (await this.hold(focus).facts());
    const isIt = name
      ? facts?.names.some((each) => each && (each.includes(name) || name.includes(each)))
      : !!facts && (!!facts.inputType || !facts.names.some(Boolean));
    return isIt ? focus : this.atCaret(spoken);
  }

  async texts(): Promise<string[]> {
    return (await this.askFrames((frame) => frame.evaluate(listTexts))).flat();
  }

  async liveTexts(): Promise<string[]> {
    return (await this.askFrames((frame) => frame.evaluate(readLiveTexts))).flat();
  }

  async rendersAny(selector: string): Promise<boolean> {
    return (await this.askFrames((frame) => frame.evaluate(rendersAny, selector))).includes(true);
  }

  state(): Promise<PageState | undefined> {
    return this.unlessGone(this.tabs.page.evaluate(readPageState));
  }

  async untilLoaded(): Promise<void> {
    await this.unlessGone(this.tabs.page.waitForLoadState("load", { timeout: LOAD_MS }));
  }

  async addTopMarker(words: string): Promise<boolean> {
    return !this.hasDialogBox && !!(await this.tabs.answer(this.tabs.page.evaluate(addTopMarker, words)));
  }

  async removeTopMarker(): Promise<void> {
    await this.unlessGone(this.tabs.page.evaluate(removeTopMarker));
  }

  async startTabbingAtTop(): Promise<void> {
    await this.tabs.answer(this.tabs.page.evaluate(startTabbingAt, null));
  }

  type(text: string): Promise<void> {
    return this.input(this.tabs.page.keyboard.type(text));
  }

  press(chord: Chord): Promise<void> {
    return this.input(this.tabs.page.keyboard.press(spellChord(chord)));
  }

  async expectKey({ key }: Chord): Promise<() => Promise<boolean>> {
    const { tabs } = this;
    if (tabs.dialog) return async () => true;
    const focus = tabs.page.frames().length > 1 ? await focusedElement(tabs) : undefined;
    const frame = (await focus?.ownerFrame()) ?? tabs.page.mainFrame();
    // Space activates a control when it is released.
    await tabs.answer(frame.evaluate(expectKey, key === "Space" ? ("keyup" as const) : ("keydown" as const)));
    return async () =>
      (await this.unlessGone(Promise.race([frame.evaluate(awaitKey), pause(KEY_MS, false, { ref: false })]))) ?? true;
  }

  answerDialogBox(accept: boolean): Promise<void> {
    return this.tabs.closeDialog(accept);
  }

  landmarkAtCaret(): Promise<Role | undefined> {
    return this.tabs.answer(this.tabs.page.evaluate(landmarkKindAtCaret));
  }

  async clickAtCaret(spoken: string): Promise<boolean> {
    const element = await this.atCaret(spoken);
    if (element) await this.tabs.answer(element.click({ force: true, noWaitAfter: true }));
    return !!element;
  }

  eventSources(): EventSource[] {
    const frames = this.url === "about:blank" ? [] : this.tabs.frames.filter((frame) => frame.url() !== "about:blank");
    const isFirefox = this.engine === "firefox";
    return frames.map((frame) => ({
      frame,
      sendFence: async (mark) => !!(await this.unlessGone(frame.evaluate(isFirefox ? placeFence : sendFence, mark))),
      clearFence: async () => void (isFirefox && (await this.unlessGone(frame.evaluate(placeFence, null)))),
    }));
  }

  async processId(): Promise<number | undefined> {
    if (this.engine !== "chromium") return undefined;
    const session = await this.browser.newBrowserCDPSession();
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    await session.detach();
    return processInfo.find(({ type }) => type === "browser")?.id;
  }

  async close(): Promise<void> {
    this.tabs.stopWatching();
    await this.tabs.page
      .context()
      .close()
      .catch(() => {});
  }

  private async atCaret(spoken: string): Promise<ElementHandle<Element> | undefined> {
    const found = await this.askFrames((frame) => frame.evaluateHandle(elementAtCaret, spoken));
    return found.map((handle) => handle.asElement() as ElementHandle<Element> | null).find(Boolean) ?? undefined;
  }

  private hold(element: ElementHandle<Element>): FocusedElement {
    const call = <Result>(question: (element: Element) => Result): Promise<Result | undefined> =>
      this.unlessGone(element.evaluate(question));
    return {
      facts: () => call(inPage.readFocusFacts),
      isInModalDialog: async () => !!(await call(inPage.isInModalDialog)),
      blur: () => call(inPage.blur),
      focus: () => call(inPage.focusAgain),
      keepSelection: async () => ((await call(inPage.isAllSelected)) ? () => call(inPage.selectAll) : async () => {}),
    };
  }

  /** The input may close its own tab, which is no fault. */
  private async input(sending: Promise<void>): Promise<void> {
    const { page } = this.tabs;
    await this.tabs.answer(sending.catch((error) => page.isClosed() || Promise.reject(error)));
  }

  /** A frame that is being replaced gives nothing. */
  private async askFrames<Result>(ask: (frame: Frame) => Promise<Result>): Promise<Result[]> {
    const answers = this.hasDialogBox ? [] : await this.tabs.answer(Promise.allSettled(this.tabs.frames.map(ask)));
    return answers?.flatMap((answer) => (answer.status === "fulfilled" ? [answer.value] : [])) ?? [];
  }

  private unlessGone<Result>(question: Promise<Result>): Promise<Result | undefined> {
    return this.tabs.answer(question.catch(() => undefined));
  }
}
