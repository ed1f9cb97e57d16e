import { listTexts } from "../../app/web/injected/real/texts";
import type { Tabs } from "../../app/web/tabs";
import { PageText } from "../../speech/dialects/page-text";

/** A frame that is being replaced gives nothing. */
export async function readPageText({ frames }: Tabs): Promise<PageText> {
  const texts = await Promise.all(frames.map((frame) => frame.evaluate(listTexts).catch(() => [])));
  return new PageText(texts.flat());
}
