import type { Politeness } from "../../../../speech/announcement";
import { closest, matches, native } from "../dom";
import type { Origin } from "../outlook";
import type { FactSheet } from "./facts";
import type { Focus } from "./focus";
import { earlier, ownedBy, type Regions } from "./regions";

/** Elements are indexes into the fact sheet. */
export interface Moment {
  /** The document's first moment. What it holds by then is not news. */
  isLoad: boolean;
  /** Present when the reader has come to this document: by a load, or because its tab came to the front. */
  page?: { title: string; language: string; root?: number; serverMs: number };
  /** The title that an application gave its page as it started. */
  newTitle?: string;
  /** Of the first change, where a part has none of its own. */
  origin: Origin;
  /** Absent when focus is as it was. */
  focus?: {
    element?: number;
    activeDescendant?: number;
    isOnPseudoElement?: boolean;
    isHidden: boolean;
    wasTyped: boolean;
    origin?: Origin;
  };
  regions: { element: number; isConnected: boolean; isBusy: boolean; hasNewElement: boolean; origin?: Origin }[];
  notices: { text: string; politeness: Politeness; element: number; origin: Origin }[];
  /** Where a link within the page has led. */
  target?: number;
  /** The browser may be showing a validation message. */
  wasInvalid: boolean;
  /** Grows when items may have joined or left a table or a set. */
  structure: number;
  /** Grows with every change to the DOM. */
  mutations: number;
}

const FOCUS_CONTENT_ELEMENTS = 300;
const SHAPING_CELLS = "[colspan],[rowspan],[aria-colspan],[aria-rowspan],th[id]";
/** A reader takes about this long to start on a page, and says the title that it has by then. */
const TITLE_MS = 1000;

function serverTime(): number {
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return load?.requestStart ? load.responseStart - load.requestStart : 0;
}

/** Gathers what has happened since the last moment was taken. */
export function gatherChanges(focus: Focus, regions: Regions, currentOrigin: () => Origin) {
  const flags = { isLoad: true, isArrival: true, wasInvalid: false, wasJump: false };
  let [wasTyped, isStepping] = [false, false];
  let [structure, mutations] = [0, 0];
  let notices: { text: string; politeness: Politeness; node: Node; origin: Origin }[] = [];
  let [title, newTitle]: (string | undefined)[] = [];
  let firstOrigin: Origin | undefined;
  let focusOrigin: Origin | undefined;

  /** Call it for every change. */
  function noteOrigin(origin: Origin): void {
    firstOrigin = earlier(firstOrigin, origin);
  }

  function noticeEvent(event: Event, origin: Origin): void {
    if (event.type === "focusin") focusOrigin = origin;
    if (event instanceof KeyboardEvent) isStepping = event.type === "keydown" && /^(Arrow|Page|Enter)/.test(event.key);
    if (event.type === "keydown") wasTyped = false;
    // An arrow key in a number field, and Enter in any, count as input too.
    wasTyped ||=
      event.type === "beforeinput" && (!isStepping || matches(event.target as Element, "textarea,[contenteditable]"));
    flags.wasInvalid ||= event.type === "invalid";
  }

  function notice(records: MutationRecord[], { latest, time, isStanding }: Origin): void {
    if (!latest && !isStanding && time <= TITLE_MS && document.title !== title) newTitle = document.title;
    const reshapes = ({ target, attributeName }: MutationRecord): boolean =>
      !attributeName ||
      /hidden|role|span|index|count|level|sort|label/.test(attributeName.replace("tabindex", "")) ||
      (/class|style/.test(attributeName) && matches(target as Element, "tr,tbody,li,[role]:not([role$=cell])"));
    if (records.some(reshapes)) structure++;
    mutations++;
  }

  const hasAny = (): boolean =>
    Object.values(flags).includes(true) ||
    notices.length > 0 ||
    newTitle !== undefined ||
    focus.hasChanges() ||
    regions.hasChanges();

  function takeFocus(sheet: FactSheet): Moment["focus"] {
    const element = focus.take();
    if (!element) return { isHidden: false, wasTyped };
    const active = native(element).ariaActiveDescendantElement;
    const table = closest(active ?? element, "table,[role$=grid],[role=table]");
    for (const cell of native(table)?.querySelectorAll(SHAPING_CELLS) ?? []) sheet.add(cell);
    sheet.addWithin(element, FOCUS_CONTENT_ELEMENTS);
    return {
      element: sheet.add(element),
      activeDescendant: active ? sheet.add(active) : undefined,
      isOnPseudoElement: focus.isOnPseudoElement(element),
      isHidden: !!closest(element, "[aria-hidden=true]"),
      wasTyped,
      origin: focusOrigin,
    };
  }

  /** `reveal` is given the regions that are about to be read. */
  function take(sheet: FactSheet, reveal: (elements: Element[]) => void): Moment {
    const { isLoad, isArrival, wasInvalid, wasJump } = flags;
    const target = wasJump || isLoad ? document.querySelector(":target") : null;
    const root: HTMLElement | null = document.documentElement;
    const changed = regions.take();
    const shown = changed.flatMap(({ region }) => (native(region).isConnected ? [region, ...ownedBy(region)] : []));
    reveal(shown);
    for (const element of shown) sheet.addWithin(element);
    const moment: Moment = {
      isLoad,
      page: isArrival
        ? {
            title: document.title,
            language: root?.lang ?? "",
            root: root ? sheet.add(root) : undefined,
            serverMs: serverTime(),
          }
        : undefined,
      newTitle,
      origin: firstOrigin ?? currentOrigin(),
      focus: focus.hasChanges() || isArrival ? takeFocus(sheet) : undefined,
      regions: changed.map(({ region, ...change }) => ({
        ...change,
        element: sheet.add(region),
        isConnected: native(region).isConnected,
        isBusy: !!closest(region, "[aria-busy=true]"),
      })),
      notices: notices.map(({ node, ...rest }) => ({
        ...rest,
        element: sheet.add(node instanceof Element ? node : document.documentElement),
      })),
      target: target ? sheet.add(target) : undefined,
      wasInvalid,
      structure,
      mutations,
    };
    clear();
    return moment;
  }

  function clear(): void {
    Object.assign(flags, { isLoad: false, isArrival: false, wasInvalid: false, wasJump: false });
    notices = [];
    title = document.title;
    newTitle = undefined;
    forgetOrigins();
  }

  function forgetOrigins(): void {
    firstOrigin = focusOrigin = undefined;
  }

  const notify = (text: string, politeness: Politeness, node: Node): unknown =>
    notices.push({ text, politeness, node, origin: currentOrigin() });
  return { flags, noteOrigin, forgetOrigins, notice, noticeEvent, notify, hasAny, take, clear };
}
