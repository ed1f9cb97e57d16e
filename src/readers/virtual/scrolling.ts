// Reads pages that load more as they are scrolled, and lists that draw only the rows in view.
import type { Scrolled } from "../../app/web/injected/virtual/scrolling";
import type { Tabs } from "../../app/web/tabs";
import { Wait } from "../../app/web/wait";
import { CouldNotTest } from "../../errors";
import { LIMITS } from "../../limits";
import type { Cursor, View } from "./cursor";
import type { PageDocument } from "./document";
import type { Listening } from "./listening";
import { type Screenful, signatureOf } from "./screenfuls";
import { containersOf } from "./speak";
import { type AxNode, domNodeOf } from "./tree/node";

const TIMERS_MS = 1000;

export class Scrolling {
  /** In the order of the page. Empty unless a list has dropped rows on the way. */
  private screenfuls: Screenful[] = [];
  private action = 0;

  constructor(
    private readonly tabs: Tabs,
    private readonly listening: Listening,
    private readonly cursor: Cursor,
    private readonly view: () => Promise<View>,
  ) {}

  /** What was scrolled through for the current step. */
  get seen(): Screenful[] {
    return this.action === this.tabs.time.action ? this.screenfuls : [];
  }

  /** Brings the cursor's item into view. `isLast` of its container, it needs room for what comes after it. */
  async show(isLast = false): Promise<void> {
    const { cursor, listening, tabs } = this;
    const { node } = cursor;
    const { document, domId = 0 } = (listening.watchesScrolling && domNodeOf(node)) || {};
    const hasScrolled =
      document && (await tabs.answer(document.unlessGone(document.callOn("show", domId, isLast ? "last" : ""))));
    if (!node || !hasScrolled) return;
    await this.rest();
    if (cursor.node !== node || listening.isFresh(node)) return;
    // A virtual list may have drawn the item's row again, in other elements.
    const { items } = await this.view();
    const isIt = (each: AxNode | undefined): boolean => !!each && signatureOf(each) === signatureOf(node);
    if (!isIt(items.placeOf(node.key)?.node)) cursor.node = items.list.find((item) => isIt(item.node))?.node ?? node;
  }

  /** What comes next may be drawn only when there is room for it on the screen. */
  async makeRoom(): Promise<void> {
    const { node } = this.cursor;
    if (!node || !this.listening.watchesScrolling) return;
    const { items } = await this.view();
    const next = items.list[(items.placeOf(node.key)?.index ?? 0) + 1];
    const around = (each: AxNode): string | undefined => containersOf(each).at(-1)?.key;
    if (!next || around(next.node) !== around(node)) await this.show(true);
  }

  /** From the top to the end, or until `isFound`. Tells whether that changed the page. */
  async through(isFound: () => Promise<boolean>): Promise<boolean> {
    this.screenfuls = [];
    this.action = this.tabs.time.action;
    if (!this.listening.watchesScrolling || this.tabs.dialog) return false;
    let hasChanged = false;
    const afterChange = (): Promise<boolean> => {
      hasChanged = true;
      return isFound();
    };
    for (const document of [...this.listening.connection.documents.values()]) {
      const scrollers = (await this.tabs.answer(document.unlessGone(document.call("startScrolling")))) ?? 0;
      let isDone = false;
      for (let index = 0; index < scrollers && !isDone; index++) {
        isDone = !!(await document.unlessGone(this.toEnd(document, index, afterChange)));
      }
      if (scrollers) document.call("stopScrolling").catch(() => {});
      if (isDone) break;
    }
    return hasChanged;
  }

  private async toEnd(document: PageDocument, index: number, afterChange: () => Promise<boolean>): Promise<boolean> {
    const scroll = async (name: "scrollTo" | "scrollOn", amount: number): Promise<Scrolled> => {
      await this.tabs.answer(document.call(name, index, amount));
      await this.rest();
      return (
        (await this.tabs.answer(document.call("takeScrolled"))) ?? { top: 0, height: 0, screens: 0, change: "none" }
      );
    };
    const keep = async (top: number): Promise<unknown> =>
      this.screenfuls.push({ view: await this.view(), revisit: () => scroll("scrollTo", top) });

    let place = await scroll("scrollTo", 0);
    let [stride, loads, isVirtual] = [1, 0, false];
    for (;;) {
      const before = place;
      place = await scroll("scrollOn", stride);
      if (place.top <= before.top && place.height <= before.height) return false;
      stride = isVirtual || place.change !== "none" ? 1 : stride * 2;
      if (place.change === "none") continue;
      if (place.height > before.height || !isVirtual) loads++;
      if (isVirtual) await keep(place.top);
      else if (place.change === "replaced" || place.height > before.height) {
        // The browser keeps what is in view still, so new content above it would be passed over.
        const wasReplaced = place.change === "replaced";
        place = await scroll("scrollTo", before.top);
        // A placeholder that made way for content does not come back. The rows of a virtual list do.
        isVirtual = wasReplaced && place.change === "replaced";
        if (isVirtual) await keep(place.top);
      }
      if (await afterChange()) return true;
      refuseEndless(loads, isVirtual ? place.screens : 0);
    }
  }

  private async rest(): Promise<void> {
    const wait = new Wait(this.tabs, { scope: "soon", horizon: TIMERS_MS, limit: this.tabs.time.timeout });
    await this.listening.during(() => wait.finish());
  }
}

function refuseEndless(loads: number, screens: number): void {
  const remedy = "Test it with a fixed, smaller amount of content, or move to what you need with its own search.";
  if (loads > LIMITS.loadsOnScrolling) {
    throw new CouldNotTest(
      `The page loaded more content ${LIMITS.loadsOnScrolling} times as it was scrolled, as an endless feed does. ${remedy}`,
    );
  }
  if (screens > LIMITS.screensOfList) {
    throw new CouldNotTest(
      `A list that draws only the rows in view is more than ${LIMITS.screensOfList} screens long. ${remedy}`,
    );
  }
}
