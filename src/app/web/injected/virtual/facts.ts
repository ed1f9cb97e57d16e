import { closest, getActiveElement, isRendered, lineage, native, walk } from "../dom";
import { readCaret } from "./caret";

/** What Chromium's tree leaves out and an element's attributes do not give. */
export interface Measured {
  /** `spaced` is a box within a line: apart from its neighbours, yet in one phrase with them. */
  layout?: "block" | "spaced";
  /** On a text node: the edge of such an element lies before it. The tree leaves some of them out. */
  gap?: "block" | "spaced";
  radioPosition?: { index: number; size: number };
  errorMessage?: string;
  /** Of a multi-line field that has focus. */
  caretLine?: string;
}

export type FactSheet = ReturnType<typeof createFactSheet>;

/** Collects elements to send to the reader, each with its facts. Data refers to them by index. */
export function createFactSheet() {
  const TELLING =
    "input,select,textarea,svg,details,[lang],[role],[colspan],[rowspan],[headers],th[id],[aria-current],[aria-sort],[aria-live],[aria-atomic]," +
    "[aria-relevant],[aria-posinset],[aria-setsize],[aria-rowindex],[aria-colindex],[aria-rowcount],[aria-colcount]";
  const LAID_OUT_BY_ROLE = /^(p|li|ul|ol|td|th|tr|h[1-6]|button|option|br|img)$/;
  const PHRASING = /^(span|a|b|i|em|strong|small|code|abbr|time|mark|sup|sub|label|svg)$|-/;
  const focus = getActiveElement();
  const indexes = new Map<Node, number>();
  const measured: Measured[] = [];
  const radioGroups = new Map<Node, Map<string, Map<Element, number>>>();

  function layoutOf(element: Element): Measured["layout"] | "none" {
    const owner = /^(li|td|th)$/.test(native(element).localName) ? native(element).closest("ul,ol,table") : element;
    if (LAID_OUT_BY_ROLE.test(native(element).localName) && !native(element).role && !owner?.role) return undefined;
    const style = getComputedStyle(element);
    const { display } = style;
    if (display === "none") return display;
    if (display === "inline" || display === "contents" || display.startsWith("ruby")) return undefined;
    if (display.startsWith("inline")) return "spaced";
    if (!PHRASING.test(native(element).localName)) return "block";
    const row = element.parentElement && getComputedStyle(element.parentElement);
    const inRow =
      !!row?.display.endsWith("flex") && row.flexDirection === "row" && !native(element).localName.includes("-");
    return inRow || style.position === "absolute" || style.float !== "none" ? "spaced" : "block";
  }

  function radioPosition(radio: HTMLInputElement): Measured["radioPosition"] {
    const owner = radio.form ?? (radio.getRootNode() as Document);
    const groups = radioGroups.get(owner) ?? new Map<string, Map<Element, number>>();
    if (!radioGroups.has(owner)) {
      radioGroups.set(owner, groups);
      for (const each of (radio.getRootNode() as Document).querySelectorAll<HTMLInputElement>("input[type=radio]")) {
        if (each.form !== radio.form || !each.checkVisibility()) continue;
        const group = groups.get(each.name) ?? new Map<Element, number>();
        groups.set(each.name, group.set(each, group.size + 1));
      }
    }
    const group = groups.get(radio.name);
    const index = group?.get(radio);
    return group && index ? { index, size: group.size } : undefined;
  }

  function record(element: Element, layout: Measured["layout"] | "none"): number {
    const known = indexes.get(element);
    if (known !== undefined) return known;
    const isRadio = element instanceof HTMLInputElement && element.type === "radio" && !!element.name;
    const errors = native(element).ariaErrorMessageElements?.filter(
      (each) => isRendered(each) && !closest(each, "[aria-hidden=true]"),
    );
    indexes.set(element, measured.length);
    measured.push({
      layout: layout === "none" ? undefined : layout,
      radioPosition: isRadio ? radioPosition(element) : undefined,
      caretLine: element === focus && !(element instanceof HTMLInputElement) ? readCaret(element)?.line : undefined,
      errorMessage: errors?.map((each) => native(each as HTMLElement).innerText).join(" "),
    });
    return measured.length - 1;
  }

  function addText(text: Node): number {
    const index = indexes.get(text) ?? measured.push({}) - 1;
    indexes.set(text, index);
    return index;
  }

  function recordEdges(element: Element, gap: Measured["layout"]): void {
    const walker = document.createTreeWalker(native(element).getRootNode(), NodeFilter.SHOW_TEXT);
    let last: Node = element;
    for (let inner = native(last).lastChild; inner; inner = native(inner).lastChild) last = inner;
    for (const edge of last === element ? [] : [element, last]) {
      walker.currentNode = edge;
      let text = walker.nextNode();
      while (text && !text.nodeValue?.trim()) text = walker.nextNode();
      if (!text) return;
      const index = addText(text);
      if (measured[index]?.gap !== "block") measured[index] = { gap };
    }
  }

  const addAlone = (element: Element): number => indexes.get(element) ?? record(element, layoutOf(element));

  const addIfTelling = (element: Element): unknown => native(element).matches(TELLING) && addAlone(element);

  /** Adds an element and those around it, and gives its index. */
  function add(element: Element): number {
    for (const each of lineage(element).slice(1)) if (native(each).matches(TELLING)) record(each, undefined);
    return addAlone(element);
  }

  /** Adds those elements in a subtree that have something to tell, looking at no more than `most`. */
  function addWithin(top: Element, most = Number.POSITIVE_INFINITY): void {
    let seen = 0;
    walk(top, (element) => {
      if (++seen > most) return false;
      const layout = layoutOf(element);
      if (layout === "none") return false;
      if (layout || native(element).matches(TELLING)) record(element, layout);
      if (layout === "spaced" || (layout && /none|presentation/.test(native(element).role ?? "")))
        recordEdges(element, layout);
      return true;
    });
  }

  /** The data as JSON, then the elements, whose identities and attributes the protocol supplies. */
  const pack = (data: unknown): unknown[] => [JSON.stringify({ data, measured }), ...indexes.keys()];
  return { add, addAlone, addIfTelling, addWithin, pack };
}
