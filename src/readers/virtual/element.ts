import type { ElementHandle } from "playwright";
import type { Tabs } from "../../browser/tabs";
import { isPseudoControl } from "./pseudo-controls";
import { type AxNode, domNodeOf } from "./tree/node";

function collectOffered(): unknown {
  let offered: unknown = null;
  const receive = (event: Event): void => {
    offered = (event as FocusEvent).relatedTarget;
  };
  performance.addEventListener("earshot:offered", receive, { once: true });
  performance.dispatchEvent(new Event("earshot:collect"));
  return offered;
}

/** A Playwright handle on a node's element, in any frame or shadow root. Ask for one at a time. */
export async function elementOf(tabs: Tabs, node: AxNode | undefined): Promise<ElementHandle<Element> | undefined> {
  const { document, domId } = domNodeOf(node) ?? {};
  if (!document || !domId || tabs.dialog || (await isPseudoControl(tabs, node))) return undefined;
  await tabs.answer(document.unlessGone(document.callOn("offer", domId)));
  const frames = tabs.frames;
  const handles = await tabs.answer(Promise.all(frames.map((frame) => frame.evaluateHandle(collectOffered))));
  return handles?.map((handle) => handle.asElement() as ElementHandle<Element> | null).find(Boolean) ?? undefined;
}
