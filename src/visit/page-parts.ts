// A real reader does not say what an item is in, so there the page says where a scope begins and ends.
// The item itself is still found by what is spoken.
import type { ElementHandle, Frame } from "playwright";
import { idsOf, listParts, type PagePart } from "../app/web/injected/visit/page-parts";
import { isolateHandle } from "../app/web/playwright/isolation";
import type { RoleWord } from "../speech/roles";
import type { Visit } from "./visit";

/** Nothing for a role that holds no items. */
export async function pagePartsOf({ reader: { tabs } }: Visit, word: RoleWord): Promise<PagePart[] | undefined> {
  const list = async (frame: Frame): Promise<PagePart[] | undefined> => {
    const [parts, outer] = await Promise.all([frame.evaluate(listParts, word), idsAround(frame)]);
    return parts?.map((part) => ({ ...part, ids: [...part.ids, ...outer] }));
  };
  const lists = (await tabs.answer(Promise.all(tabs.frames.map(list)))) ?? [];
  return lists.includes(undefined) ? undefined : (lists.flat() as PagePart[]);
}

/** The ids of an element and of all that is around it, through frames. */
export async function pageIdsOf(element: ElementHandle<Element> | undefined): Promise<string[]> {
  const frame = await element?.ownerFrame();
  return element && frame ? [...(await element.evaluate(idsOf)), ...(await idsAround(frame))] : [];
}

async function idsAround(frame: Frame): Promise<string[]> {
  if (!frame.parentFrame()) return [];
  return pageIdsOf(await isolateHandle((await frame.frameElement()) as ElementHandle<Element>));
}
