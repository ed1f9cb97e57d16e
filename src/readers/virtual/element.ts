import type { ElementHandle } from "playwright";
import { collectOffered } from "../../app/web/injected/virtual/offered";
import type { Tabs } from "../../app/web/tabs";
import { isPseudoControl } from "./pseudo-controls";
import { type AxNode, domNodeOf } from "./tree/node";

/** A Playwright handle on a node's element, in any frame or shadow root. Ask for one at a time. */
export async function elementOf(tabs: Tabs, node: AxNode | undefined): Promise<ElementHandle<Element> | undefined> {
  const { document, domId } = domNodeOf(node) ?? {};
  if (!document || !domId || tabs.dialog || (await isPseudoControl(tabs, node))) return undefined;
  await tabs.answer(document.unlessGone(document.callOn("offer", domId)));
  const frames = tabs.frames;
  const handles = await tabs.answer(Promise.all(frames.map((frame) => frame.evaluateHandle(collectOffered))));
  return handles?.map((handle) => handle.asElement() as ElementHandle<Element> | null).find(Boolean) ?? undefined;
}

export async function present(node: AxNode): Promise<void> {
  const { document, domId } = domNodeOf(node) ?? {};
  if (document && domId) await document.unlessGone(document.callOn("present", domId, node.key));
}
