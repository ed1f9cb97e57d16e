// The buttons and markers of a CSS carousel are pseudo-elements, which no script can focus or click.
import type { Tabs } from "../../app/web/tabs";
import type { PageDocument } from "./document";
import type { AxNode } from "./tree/node";

export async function isPseudoControl(tabs: Tabs, node: AxNode | undefined): Promise<boolean> {
  if (!node?.document || !node.domId || node.properties.focusable !== true) return false;
  return !!(await tabs.answer(node.document.unlessGone(node.document.resolve(node.domId))))?.isPseudoElement;
}

export async function focusPseudoControl(document: PageDocument, backendNodeId: number): Promise<void> {
  await document.session.send("DOM.focus", { backendNodeId });
  await document.call("refocus");
}
