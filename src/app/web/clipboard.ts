// A browser has one clipboard for all its contexts, and with a window it is the user's own. So each document is given
// a stand-in, and the visit passes what is copied in one to the others.
import type { BrowserContext, Frame, Page } from "playwright";
import { installClipboard, offerClipboard } from "./injected/main-world/clipboard";

const BINDING = "earshotCopied";

/** A context may serve one visit after another. This has the one that it serves now. */
const receivers = new WeakMap<BrowserContext, (content: string, from: Frame) => void>();

/** Gives the documents that a context opens from now on an empty clipboard. The function that it returns drops it. */
export async function giveClipboard(context: BrowserContext): Promise<() => void> {
  let content: string | undefined;
  // A frame may go at any time.
  const offer = (frame: Frame): unknown => content && frame.evaluate(offerClipboard, content).catch(() => {});
  const watch = (page: Page): void => {
    page.on("framenavigated", offer);
    for (const frame of page.frames()) offer(frame);
  };
  const isNew = !receivers.has(context);
  receivers.set(context, (copied, from) => {
    content = copied;
    for (const frame of context.pages().flatMap((page) => page.frames())) if (frame !== from) offer(frame);
  });
  if (isNew) {
    await context.exposeBinding(BINDING, ({ frame }, copied) => receivers.get(context)?.(String(copied), frame));
    await context.addInitScript(installClipboard, BINDING);
  }
  context.on("page", watch);
  for (const page of context.pages()) watch(page);
  return () => {
    receivers.set(context, () => {});
    context.off("page", watch);
    for (const page of context.pages()) page.off("framenavigated", offer);
  };
}
