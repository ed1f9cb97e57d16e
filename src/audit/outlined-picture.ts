// Pictures of the part of the window around an element.
import { bringIntoView, windowSize } from "../app/web/injected/audit/screenshot-prep";
import { showsSecret } from "../visit/screenshot";
import type { Spot, Sweep } from "./sweep";

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface OutlinedPicture {
  jpeg: Buffer;
  width: number;
  height: number;
  /** Where the element is in the picture. */
  outline: Area;
}

/** Past this, a report would be slow to make and to open. */
const MOST_PICTURES = 300;
const SURROUNDINGS = { across: 160, down: 60 };

/** The element's box, and that box with a margin as far as the window goes. Nothing when it is off screen. */
export async function areaAround(
  sweep: Sweep,
  spot: Spot,
  { across, down }: typeof SURROUNDINGS,
): Promise<{ box: Area; area: Area } | undefined> {
  const box = await sweep.answer((await sweep.handleOf(spot)).boundingBox());
  const view = sweep.visit.reader.tabs.page.viewportSize() ?? (await sweep.inPage(windowSize));
  if (!box) return undefined;
  const [x, y] = [Math.max(0, Math.floor(box.x - across)), Math.max(0, Math.floor(box.y - down))];
  const width = Math.min(view.width, Math.ceil(box.x + box.width + across)) - x;
  const height = Math.min(view.height, Math.ceil(box.y + box.height + down)) - y;
  return width > 0 && height > 0 ? { box, area: { x, y, width, height } } : undefined;
}

/** Nothing when the element cannot be seen, or a secret can. */
export async function outlinedPicture(sweep: Sweep, spot: Spot, taken: number): Promise<OutlinedPicture | undefined> {
  if (taken >= MOST_PICTURES) return void sweep.notes.add(`Only the first ${MOST_PICTURES} findings have a picture.`);
  await sweep.ask(spot, bringIntoView);
  const around = await areaAround(sweep, spot, SURROUNDINGS);
  if (!around || (await showsSecret(sweep.visit))) return undefined;
  const { box, area } = around;
  const jpeg = await sweep.answer(
    sweep.visit.reader.tabs.page.screenshot({ clip: area, type: "jpeg", quality: 70, caret: "initial", scale: "css" }),
  );
  return { jpeg, width: area.width, height: area.height, outline: { ...box, x: box.x - area.x, y: box.y - area.y } };
}
