import { type AxNode, domNodeOf } from "./tree/node";

const HIGHLIGHT = { contentColor: { r: 255, g: 170, b: 0, a: 0.4 } };

/** Shows the cursor in a headed browser, on the browser's own overlay, which is no part of the page. */
export async function highlight(node: AxNode | undefined): Promise<void> {
  const { document, domId: backendNodeId } = domNodeOf(node) ?? {};
  if (!document) return;
  const { session } = document;
  await Promise.allSettled([
    session.send("DOM.enable"),
    session.send("Overlay.enable"),
    session.send("Overlay.highlightNode", { backendNodeId, highlightConfig: HIGHLIGHT }),
  ]);
}
