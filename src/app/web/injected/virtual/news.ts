import type { Politeness } from "../../../../speech/announcement";
import { closest, lineage } from "../dom";
import type { FactSheet } from "./facts";
import type { Focus } from "./focus";
import type { Regions } from "./regions";

/** Elements are indexes into the fact sheet. */
export interface Moment {
  /** The document's first moment. What it holds by then is not news. */
  isLoad: boolean;
  /** Present when the reader has come to this document: by a load, or because its tab came to the front. */
  page?: { title: string; language: string; root?: number };
  /** Absent when focus is as it was. */
  focus?: {
    element?: number;
    activeDescendant?: number;
    isOnPseudoElement?: boolean;
    isHidden: boolean;
    wasTyped: boolean;
  };
  regions: { element: number; isConnected: boolean; isBusy: boolean }[];
  notices: { text: string; politeness: Politeness; element: number }[];
  /** Where a link within the page has led. */
  target?: number;
  /** The browser may be showing a validation message. */
  wasInvalid: boolean;
  /** Grows when items may have joined or left a table or a set. */
  structure: number;
}

/** Gathers what has happened since the last moment was taken. */
export function gatherNews(focus: Focus, regions: Regions) {
  const FOCUS_CONTENT_ELEMENTS = 300;
  const SHAPING_CELLS = "[colspan],[rowspan],[aria-colspan],[aria-rowspan],th[id]";
  const flags = { isLoad: true, isArrival: true, wasInvalid: false, wasJump: false };
  let [wasTyped, isStepping] = [false, false];
  let structure = 0;
  let notices: { text: string; politeness: Politeness; node: Node }[] = [];

  function noticeEvent(event: Event): void {
    if (event instanceof KeyboardEvent) isStepping = event.type === "keydown" && /^(Arrow|Page|Enter)/.test(event.key);
    if (event.type === "keydown") wasTyped = false;
    // An arrow key in a number field, and Enter in any, count as input too.
    wasTyped ||=
      event.type === "beforeinput" && (!isStepping || (event.target as Element).matches("textarea,[contenteditable]"));
    flags.wasInvalid ||= event.type === "invalid";
  }

  function notice(records: MutationRecord[]): void {
    const reshapes = ({ target, attributeName }: MutationRecord): boolean =>
      !attributeName ||
      /hidden|role|span|index|count|level|sort|label/.test(attributeName.replace("tabindex", "")) ||
      (/class|style/.test(attributeName) && (target as Element).matches("tr,tbody,li,[role]:not([role$=cell])"));
    if (records.some(reshapes)) structure++;
  }

  const hasAny = (): boolean =>
    regions.hasChanges() || focus.hasChanges() || notices.length > 0 || Object.values(flags).includes(true);

  function takeFocus(sheet: FactSheet): Moment["focus"] {
    const element = focus.take();
    if (!element) return { isHidden: false, wasTyped };
    const active = element.ariaActiveDescendantElement;
    const table = lineage(active ?? element).find((each) => each.matches("table,[role$=grid],[role=table]"));
    for (const cell of table?.querySelectorAll(SHAPING_CELLS) ?? []) sheet.add(cell);
    sheet.addWithin(element, FOCUS_CONTENT_ELEMENTS);
    return {
      element: sheet.add(element),
      activeDescendant: active ? sheet.add(active) : undefined,
      isOnPseudoElement: focus.isOnPseudoElement(element),
      isHidden: !!closest(element, "[aria-hidden=true]"),
      wasTyped,
    };
  }

  /** `reveal` is given the regions that are about to be read. */
  function take(sheet: FactSheet, reveal: (elements: Element[]) => void): Moment {
    const { isLoad, isArrival, wasInvalid, wasJump } = flags;
    const target = wasJump || isLoad ? document.querySelector(":target") : null;
    const root: HTMLElement | null = document.documentElement;
    const changed = regions.take();
    reveal(changed.filter((region) => region.isConnected));
    for (const region of changed) sheet.addWithin(region);
    const moment: Moment = {
      isLoad,
      page: isArrival
        ? { title: document.title, language: root?.lang ?? "", root: root ? sheet.add(root) : undefined }
        : undefined,
      focus: focus.hasChanges() || isArrival ? takeFocus(sheet) : undefined,
      regions: changed.map((region) => ({
        element: sheet.add(region),
        isConnected: region.isConnected,
        isBusy: !!closest(region, "[aria-busy=true]"),
      })),
      notices: notices.map(({ node, ...rest }) => ({
        ...rest,
        element: sheet.add(node instanceof Element ? node : document.documentElement),
      })),
      target: target ? sheet.add(target) : undefined,
      wasInvalid,
      structure,
    };
    clear();
    return moment;
  }

  function clear(): void {
    Object.assign(flags, { isLoad: false, isArrival: false, wasInvalid: false, wasJump: false });
    notices = [];
  }

  const notify = (text: string, politeness: Politeness, node: Node): unknown =>
    notices.push({ text, politeness, node });
  return { flags, notice, noticeEvent, notify, hasAny, take, clear };
}
