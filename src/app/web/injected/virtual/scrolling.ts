// Scrolls as a reader's cursor does, for pages that load or draw their content only when it comes into view.
import { getModal, lineage, native, walk } from "../dom";
import { ask, tell } from "../events";
import type { Origin, ScrollWatch } from "../outlook";

export interface Scrolled {
  top: number;
  height: number;
  /** How many screens long it is. */
  screens: number;
  /** What has happened to its content since the last look. */
  change: "none" | "added" | "replaced";
}

/** A step leaves a little of the last screen in view. */
const SCREEN = 0.9;
/** An item this far down the window has too little room under it. */
const LOW = 0.75;
/** A list that recycles its rows changes at least this many texts at a step. Fewer may be a counter. */
const RECYCLED_TEXTS = 3;

export function whatWatchesScrolling(): ScrollWatch["watched"] {
  const watched = ask<ScrollWatch>("scroll-watch")?.watched ?? "page";
  return watched !== "page" && document.querySelector("[onscroll],iframe[loading=lazy i]") ? "page" : watched;
}

export function createScrolling(nextFrame: () => Promise<unknown>) {
  let scrollers: Element[] = [];
  let current: Element | undefined;
  let [hasAdded, hasRemoved] = [false, false];
  const retexted = new Set<Node>();
  /** What the page watches for coming into view. */
  const sentinels: WeakRef<Element>[] = [];

  function notice(records: MutationRecord[], { isStanding }: Origin): void {
    if (!current || isStanding) return;
    for (const { target, addedNodes, removedNodes, attributeName } of records) {
      if (attributeName || (current !== document.scrollingElement && !lineage(target).includes(current))) continue;
      hasAdded = true;
      if ([...removedNodes].some((node) => node instanceof Element)) hasRemoved = true;
      else if (removedNodes.length || !addedNodes.length) retexted.add(target);
    }
  }

  /** Finds what can be scrolled, and puts each at its top. Gives how many there are. */
  async function start(): Promise<number> {
    const watched = whatWatchesScrolling();
    const modal = watched === "nothing" ? undefined : getModal();
    const page = document.scrollingElement;
    scrollers = [];
    if (watched === "nothing" || !page) return 0;
    if (watched === "page" && !modal && page.scrollHeight > page.clientHeight) scrollers.push(page);
    walk(modal ?? document.documentElement, (element) => {
      const { scrollHeight, clientHeight, localName } = native(element);
      const overflows = element !== page && clientHeight > 0 && scrollHeight > clientHeight + 1;
      if (overflows && localName !== "textarea" && /auto|scroll/.test(getComputedStyle(element).overflowY))
        scrollers.push(element);
      return true;
    });
    const scrolled = scrollers.filter((each) => native(each).scrollTop > 0);
    for (const each of scrolled) native(each).scrollTo({ top: 0, behavior: "instant" });
    if (scrolled.length) await nextFrame();
    return scrollers.length;
  }

  async function scrollTo(index: number, top: number): Promise<void> {
    const scroller = native(scrollers[index] as Element);
    const [before, isNew] = [scroller.scrollTop, current !== scrollers[index]];
    current = scrollers[index];
    if (isNew && current !== document.scrollingElement)
      scroller.scrollIntoView({ block: "nearest", behavior: "instant" });
    tell("act");
    scroller.scrollTo({ top, behavior: "instant" });
    if (isNew || scroller.scrollTop !== before) await nextFrame();
  }

  /** A long step stops where something that the page watches for comes into view. */
  function scrollOn(index: number, screens: number): Promise<void> {
    const scroller = scrollers[index] as Element;
    const { scrollTop, clientHeight } = native(scroller);
    const edge = scroller === document.scrollingElement ? 0 : native(scroller).getBoundingClientRect().top;
    const distances = (screens > 1 ? sentinels : []).map(
      (each) => (native(each.deref())?.getBoundingClientRect().top ?? 0) - edge,
    );
    const longest = distances.reduce(
      (least, each) => (each >= clientHeight ? Math.min(least, each) : least),
      screens * SCREEN * clientHeight,
    );
    return scrollTo(index, scrollTop + longest);
  }

  function take(): Scrolled {
    const { scrollTop, scrollHeight, clientHeight } = native(current as Element);
    const change = hasRemoved || retexted.size >= RECYCLED_TEXTS ? "replaced" : hasAdded ? "added" : "none";
    hasAdded = hasRemoved = false;
    retexted.clear();
    return { top: scrollTop, height: scrollHeight, screens: scrollHeight / clientHeight, change };
  }

  /** Leaves room under it, for what the page draws next. Tells whether it had to scroll. */
  async function show(node: Node, isLast: string): Promise<boolean> {
    const element = native(lineage(node)[0]);
    if (!element) return false;
    const { top, bottom } = element.getBoundingClientRect();
    const scroll = (block: ScrollLogicalPosition): boolean => {
      element.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
      return element.getBoundingClientRect().top !== top;
    };
    const needsRoom = scroll("nearest") || !!isLast || bottom > innerHeight * LOW;
    if (!needsRoom || !scroll("center")) return false;
    tell("act");
    await nextFrame();
    return true;
  }

  const addSentinel = (element: Element): unknown => sentinels.push(new WeakRef(element));
  const stop = (): void => {
    current = undefined;
  };
  return { notice, addSentinel, start, scrollTo, scrollOn, take, show, stop };
}
