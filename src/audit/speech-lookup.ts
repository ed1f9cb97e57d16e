// Finds what the reader said of an element. Asking the reader for an item's element is dear, so it halves the page.
import { renderedOrder } from "../app/web/injected/audit/elements";
import { isSimulated } from "../visit/stops";
import type { Item, Spot, Sweep } from "./sweep";

/** How many items of an element with several are quoted. */
const MOST_QUOTED = 2;

async function readOrder(sweep: Sweep): Promise<Map<number, [first: number, last: number]>> {
  const frames = await sweep.inFrames(renderedOrder);
  return new Map(frames.flatMap(([, spans]) => spans.map(([id, first, last]) => [id, [first, last]])));
}

/** One for each announcement. That of a container is left out, as it comes with the element of its first item. */
async function readItems(sweep: Sweep): Promise<Item[]> {
  const items = await sweep.items();
  return items.filter(({ spot }, index) => spot !== items[index + 1]?.spot);
}

/** Empty when the reader passed over the element, and nothing when it cannot tell. */
export async function speechOf(sweep: Sweep, target: Spot): Promise<string | undefined> {
  const [order, items] = [await sweep.once(readOrder), await sweep.once(readItems)];
  const pathOf = async (spot: Spot | undefined): Promise<Spot[]> =>
    spot ? [...(await pathOf(await sweep.ownerOf(spot.frame))), spot] : [];
  const wanted = await pathOf(target);
  if (!order.has(target.id) || !isSimulated(sweep.visit)) return undefined;

  /** Text is known only by the element around it, which may hold the target too. */
  const sideOf = async (item: Item): Promise<"before" | "within" | "after" | "around"> => {
    const path = await pathOf(await item.spot());
    for (const [depth, { id }] of wanted.entries()) {
      const [[first, last], own] = [order.get(id) ?? [0, 0], order.get(path[depth]?.id ?? 0)];
      if (!own || (own[0] < first && own[1] >= last)) return "around";
      if (own[0] < first) return "before";
      if (own[0] > last) return "after";
    }
    return "within";
  };

  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    let at = middle;
    while (at < high && (await sideOf(items[at] as Item)) === "around") at++;
    if (at < high && (await sideOf(items[at] as Item)) === "before") low = at + 1;
    else high = middle;
  }
  const speech: string[] = [];
  let around: Item | undefined;
  for (let at = low; at < items.length && speech.length < MOST_QUOTED; at++) {
    const side = await sideOf(items[at] as Item);
    if (side === "within") speech.push((items[at] as Item).text);
    else if (side === "around" && !speech.length) around ??= items[at];
    else break;
  }
  if (speech.length) return speech.join(", ");
  // An element with no item of its own is heard as a part of the text or the control around it, if it has words.
  const words = (await sweep.ledger.describe(target)).label.slice(0, 20).toLowerCase();
  return [around, items[low - 1]].find((item) => words && item?.text.toLowerCase().includes(words))?.text ?? "";
}
