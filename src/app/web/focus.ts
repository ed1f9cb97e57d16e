// Keyboard focus as the browser has it, through frames and open shadow roots.
import type { ElementHandle, Frame } from "playwright";
import { getActiveElement } from "./injected/dom";
import type { Tabs } from "./tabs";

/** Nothing when focus is on the page itself, or has left it. */
export function focusedElement(tabs: Tabs): Promise<ElementHandle<Element> | undefined> {
  if (!tabs.hasPage) return Promise.resolve(undefined);
  return tabs.answer(focusIn(tabs.page.mainFrame()));
}

async function focusIn(frame: Frame): Promise<ElementHandle<Element> | undefined> {
  const handle = await frame.evaluateHandle(getActiveElement);
  const element = (handle.asElement() as ElementHandle<Element> | null) ?? undefined;
  const inner = frame.childFrames().length ? await element?.contentFrame() : undefined;
  return (inner && (await focusIn(inner))) || element;
}
