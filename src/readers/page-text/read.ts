import type { Tabs } from "../../browser/tabs";
import { PageText } from "../../speech/dialects/page-text";
import { listTexts } from "./texts";

/** A frame that is being replaced gives nothing. */
export async function readPageText({ frames }: Tabs): Promise<PageText> {
  const texts = await Promise.all(frames.map((frame) => frame.evaluate(listTexts).catch(() => [])));
  return new PageText(texts.flat());
}
