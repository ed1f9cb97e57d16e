// What the markup rules share: the elements that a reader can reach, and the shape of a suspicion.
import { childrenOf, getModal, matches, native, walk } from "../../dom";
import { elementsAmong } from "../elements";

export interface Suspect {
  rule: string;
  id: number;
  problem: string;
  /** For a case that is more or less sure than its rule. */
  kind?: "finding" | "advice";
}

export type Report = (rule: string, element: Element, problem: string, kind?: Suspect["kind"]) => void;
export type MarkupRules = (content: Content, report: Report) => void;

const WIDGET_ROLES =
  "button link checkbox radio switch tab option menuitem menuitemcheckbox menuitemradio treeitem combobox textbox searchbox slider spinbutton scrollbar listbox";
export const CONTROL = `a[href],button,input,select,textarea,summary,[contenteditable],[controls],${WIDGET_ROLES.split(" ").map((role) => `[role~=${role}]`)}`;
export const HEADING = "h1,h2,h3,h4,h5,h6,[role=heading]";

export class Content {
  /** In rendered order. */
  readonly elements: Element[] = [];
  private readonly exposed = new Set<Element>();

  constructor(scope: number[]) {
    const own = elementsAmong(scope);
    for (const top of own.length ? own : [getModal() ?? document.body ?? document.documentElement]) {
      walk(top, (element) => {
        if (matches(element, "[aria-hidden=true i],[inert],script,style,svg *")) return false;
        const isShown = native(element).checkVisibility({ visibilityProperty: true });
        if (isShown) this.exposed.add(element);
        return isShown || getComputedStyle(element).display !== "none";
      });
    }
    this.elements = [...this.exposed];
  }

  has(element: Element): boolean {
    return this.exposed.has(element);
  }

  all<Kind extends Element = HTMLElement>(selector: string): Kind[] {
    return this.elements.filter((element) => matches(element, selector)) as Kind[];
  }
}

/** The text of the element's own text nodes. */
export function ownText(element: Element): string {
  const texts = childrenOf(element).flatMap((node) => (node instanceof Text ? node.data : []));
  return texts.join(" ").replace(/\s+/g, " ").trim();
}

export const countWords = (text: string): number => text.match(/[\p{L}\p{N}]+/gu)?.length ?? 0;
export const pixels = (length: string): number => Number.parseFloat(length) || 0;
export const isBold = (element: Element): boolean => Number(getComputedStyle(element).fontWeight) >= 600;

/** The text nodes with words that come before or after a node, nearest first, as far as `limit` of them. */
export function* textsFrom(
  node: Node,
  way: "previousNode" | "nextNode",
  content: Content,
  limit = 12,
): Generator<Text> {
  const walker = document.createTreeWalker(native(node).getRootNode(), NodeFilter.SHOW_TEXT);
  walker.currentNode = node;
  for (let [given, seen] = [0, 0]; given < limit && seen < limit * 20 && walker[way](); seen++) {
    const text = walker.currentNode as Text;
    if (!countWords(text.data) || !text.parentElement || !content.has(text.parentElement)) continue;
    if (native(node).contains(text)) continue;
    given++;
    yield text;
  }
}
