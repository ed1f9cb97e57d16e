import type { Page } from "playwright";
import { PageText } from "../../speech/dialects/page-text";
import { listTexts } from "./texts";

/** A frame that is being replaced gives nothing. */
export async function readPageText(page: Page): Promise<PageText> {
  const frames = page.frames().filter((frame) => frame.url());
  const texts = await Promise.all(frames.map((frame) => frame.evaluate(listTexts).catch(() => [])));
  return new PageText(texts.flat());
}
