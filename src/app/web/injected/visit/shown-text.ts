import { childrenOf, matches, native } from "../dom";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface ShownText {
  text: string;
  isField: boolean;
  /** Only if they were asked for. */
  boxes: Box[];
}

const HOLDS_NO_TEXT =
  "head,script,style,noscript,input:is([type=checkbox i],[type=radio i],[type=range i],[type=color i],[type=hidden i],[type=password i])";

/** Every text and field value, in rendered order. With boxes, only those that are drawn. */
export function readShownText(withBoxes: boolean): ShownText[] {
  const shown: ShownText[] = [];
  const range = document.createRange();
  const add = (text: string, isField: boolean, node: Text | Element): void => {
    if (!text.trim()) return;
    const boxes = withBoxes ? boxesOf(node, range) : [];
    if (!withBoxes || boxes.length) shown.push({ text, isField, boxes });
  };
  const stack: Node[] = document.documentElement ? [document.documentElement] : [];
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (node instanceof Text) add(node.data, false, node);
    else if (!(node instanceof Element) || matches(node, HOLDS_NO_TEXT)) continue;
    else if (node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement) add(node.value, true, node);
    else if (node instanceof HTMLSelectElement) add(node.selectedOptions[0]?.label ?? "", false, node);
    else for (const child of childrenOf(node).reverse()) stack.push(child);
  }
  return shown;
}

function boxesOf(node: Text | Element, range: Range): Box[] {
  if (node instanceof Text) range.selectNodeContents(node);
  const rectangles = (node instanceof Text ? range : node).getClientRects();
  return Array.from(rectangles, ({ x, y, width, height }) => ({ x, y, width, height }));
}

export function scrollIntoWindow(element: Element): void {
  const { top, bottom } = native(element).getBoundingClientRect();
  const block = top < 0 || bottom > innerHeight ? "center" : "nearest";
  native(element).scrollIntoView({ block, inline: "nearest", behavior: "instant" });
}
