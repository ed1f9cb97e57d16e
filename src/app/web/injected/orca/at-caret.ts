// Sent to the page as source text, so it uses nothing from outside itself.

/** The element around the caret, which Orca puts in the text that it reads, if its text is part of `spoken`. */
export function elementAtCaret(spoken: string): Element | null {
  const node = getSelection()?.anchorNode;
  const squeeze = (text: string): string => text.replace(/\s+/g, "");
  const text = squeeze(node?.textContent ?? "");
  if (!node || !text || !squeeze(spoken).includes(text)) return null;
  return node instanceof Element ? node : node.parentElement;
}
