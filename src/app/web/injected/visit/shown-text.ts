// Runs in the page.

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface ShownText {
  text: string;
  isField: boolean;
  boxes: Box[];
}

/** Every text and field value that is drawn, in document order. */
export function readShownText(): ShownText[] {
  const shown: ShownText[] = [];
  const range = document.createRange();
  const add = (text: string, isField: boolean, rectangles: DOMRectList): void => {
    const boxes = Array.from(rectangles, ({ x, y, width, height }) => ({ x, y, width, height }));
    if (text && boxes.length) shown.push({ text, isField, boxes });
  };
  const read = (root: Node): void => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (node instanceof Text) {
        range.selectNode(node);
        add(node.data, false, range.getClientRects());
      } else if (node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement) {
        if (!/^(?:checkbox|radio|range|color)$/.test(node.type)) add(node.value, true, node.getClientRects());
      } else if (node instanceof HTMLSelectElement) {
        add(node.selectedOptions[0]?.label ?? "", false, node.getClientRects());
      }
      if (node instanceof Element && node.shadowRoot) read(node.shadowRoot);
    }
  };
  read(document);
  return shown;
}
