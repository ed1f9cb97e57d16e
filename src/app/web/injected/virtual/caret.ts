// The caret and the selection of the field that has focus.
import { getActiveElement, native, unseen } from "../dom";

export interface Caret {
  /** The field's text, with a line break between blocks. */
  text: string;
  start: number;
  end: number;
  /** The end of the selection that moves. */
  at: number;
  /** The line that `at` is on, as the field wraps it. */
  line: string;
  isMultiline: boolean;
}

/** A stretch of an editor's text, and where it starts in the whole. */
interface Piece {
  node: Text;
  start: number;
}

const MIRRORED =
  "font letter-spacing word-spacing line-height tab-size text-transform text-indent white-space overflow-wrap word-break direction";

function blockOf(node: Node, editor: Element): Element {
  let block = node.parentElement ?? editor;
  while (block !== editor && getComputedStyle(block).display.startsWith("inline"))
    block = block.parentElement ?? editor;
  return block;
}

function readEditor(editor: Element): { text: string; pieces: Piece[]; breaks: Map<Node, number> } {
  const walker = document.createTreeWalker(editor, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  const [pieces, breaks]: [Piece[], Map<Node, number>] = [[], new Map()];
  let text = "";
  let block: Element | undefined;
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const isBreak = node instanceof HTMLBRElement;
    // White space between blocks is not drawn.
    if (!isBreak && !(node instanceof Text && (node.data.trim() || boxAt(node, 0)))) continue;
    const own = blockOf(node, editor);
    if (block && own !== block) text += "\n";
    block = own;
    if (node instanceof Text) {
      pieces.push({ node, start: text.length });
      text += getComputedStyle(own).whiteSpaceCollapse === "collapse" ? node.data.replace(/\s/g, " ") : node.data;
    } else {
      breaks.set(node, text.length);
      // The last break of a block only keeps it open.
      if (node.nextSibling) text += "\n";
    }
  }
  return { text, pieces, breaks };
}

function boxAt(node: Text, offset: number): DOMRect | undefined {
  const range = document.createRange();
  range.setStart(node, offset);
  range.setEnd(node, Math.min(offset + 1, node.length));
  return range.getClientRects()[0];
}

/** Of the paragraph around `at`, the characters that are drawn level with it. */
function lineAt(text: string, at: number, pieces: Piece[]): string {
  const first = at ? text.lastIndexOf("\n", at - 1) + 1 : 0;
  const last = text.includes("\n", at) ? text.indexOf("\n", at) : text.length;
  const boxOf = (index: number): DOMRect | undefined => {
    const piece = pieces.findLast(({ start }) => start <= index);
    return piece && index - piece.start < piece.node.length ? boxAt(piece.node, index - piece.start) : undefined;
  };
  const own = first < last ? boxOf(Math.min(at, last - 1)) : undefined;
  if (!own) return text.slice(first, last);
  const isLevel = (index: number): boolean => {
    const box = boxOf(index);
    return !box || Math.abs(box.top + box.bottom - own.top - own.bottom) < own.height;
  };
  let [start, end] = [Math.min(at, last - 1), Math.min(at, last - 1)];
  while (start > first && isLevel(start - 1)) start--;
  while (end < last && isLevel(end)) end++;
  return text.slice(start, end);
}

/** No script can measure the text in a text area, so a copy of it is laid out for an instant. */
function lineInTextArea(area: HTMLTextAreaElement, at: number): string {
  const [own, mirror] = [getComputedStyle(area), document.createElement("div")];
  const node = new Text(area.value);
  const width = area.clientWidth - Number.parseFloat(own.paddingLeft) - Number.parseFloat(own.paddingRight);
  mirror.style.cssText = `all:initial;display:block;position:fixed;visibility:hidden;width:${width}px`;
  for (const name of MIRRORED.split(" ")) mirror.style.setProperty(name, own.getPropertyValue(name));
  mirror.append(node);
  return unseen(() => {
    document.documentElement.append(mirror);
    const line = lineAt(area.value, at, [{ node, start: 0 }]);
    mirror.remove();
    return line;
  });
}

function caretInEditor(editor: Element): Caret {
  const { text, pieces, breaks } = readEditor(editor);
  const selection = (editor.getRootNode() as Document).getSelection?.() ?? getSelection();
  const indexOf = (node: Node | null | undefined, offset = 0): number => {
    if (!node || !editor.contains(node)) return 0;
    const own = pieces.find((piece) => piece.node === node);
    if (own) return own.start + offset;
    const point = document.createRange();
    point.setStart(node, offset);
    const starts = [...pieces.map((piece) => [piece.node, piece.start] as const), ...breaks];
    const later = starts.filter(([each]) => point.comparePoint(each, 0) >= 0).map(([, start]) => start);
    const inner = node === editor ? undefined : pieces.findLast((piece) => node.contains(piece.node));
    return Math.min(...later, inner ? inner.start + inner.node.length : text.length);
  };
  const [anchor, at] = [
    indexOf(selection?.anchorNode, selection?.anchorOffset),
    indexOf(selection?.focusNode, selection?.focusOffset),
  ];
  return {
    text,
    start: Math.min(anchor, at),
    end: Math.max(anchor, at),
    at,
    line: lineAt(text, at, pieces),
    isMultiline: true,
  };
}

/** Nothing for a password, and for a field whose caret no script can see, such as that of an email address. */
export function readCaret(field = getActiveElement()): Caret | undefined {
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) {
    return field instanceof HTMLElement && native(field).isContentEditable ? caretInEditor(field) : undefined;
  }
  const { value: text, selectionStart: start, selectionEnd: end, selectionDirection, type } = field;
  if (start === null || end === null || type === "password") return undefined;
  const at = selectionDirection === "backward" ? start : end;
  const isMultiline = field instanceof HTMLTextAreaElement;
  return { text, start, end, at, line: isMultiline && text ? lineInTextArea(field, at) : text, isMultiline };
}
