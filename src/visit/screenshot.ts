// Pictures of the page for reports. Marks are painted on the picture, never put into the page.
import type { ElementHandle, Frame } from "playwright";
import { type Box, readShownText, type ShownText, scrollIntoWindow } from "../app/web/injected/visit/shown-text";
import { CouldNotTest } from "../errors";
import type { Secrets } from "../speech/secrets";
import { hasTypedSecret, holdersOfSecrets, secretFieldsOf } from "./secret-fields";
import type { Visit } from "./visit";

const SCREENSHOT_MS = 8000;

type Colour = [red: number, green: number, blue: number];
const COVER: Colour = [40, 44, 52];
/** From the inside out. White on both sides shows it on any background. */
const OUTLINE: Colour[] = [[255, 255, 255], ...Array<Colour>(4).fill([214, 0, 120]), [255, 255, 255]];

export interface Screenshot {
  png: Buffer;
  showsCursor: boolean;
}

/** The window, with the reading cursor outlined and secrets covered. It may scroll the cursor into view. */
export async function screenshot(visit: Visit, secrets: Secrets = visit.secrets): Promise<Screenshot> {
  const { tabs, program } = visit.reader;
  if (program && hasTypedSecret(visit)) throw new CouldNotTest("A secret cannot be covered in a native program.");
  if (program) return { png: await program.picture(), showsCursor: false };
  const take = async (): Promise<Screenshot> => {
    const cursor = await visit.reader.cursorElement?.();
    const box = cursor && (await bringIntoView(cursor).catch(() => undefined));
    // Hiding the caret would add a style sheet to the page.
    const picture = await tabs.page.screenshot({ caret: "initial", scale: "css", timeout: SCREENSHOT_MS });
    const covers = await secretBoxes(visit, secrets);
    return { png: paint(picture, covers, box ?? undefined), showsCursor: !!box };
  };
  tabs.assertUsable();
  const taken = tabs.dialog ? undefined : await tabs.answer(take(), SCREENSHOT_MS);
  if (taken) return taken;
  throw new CouldNotTest("A dialog box is blocking the page.");
}

export async function showsSecret(visit: Visit): Promise<boolean> {
  if (visit.reader.program) return hasTypedSecret(visit);
  return (await visit.reader.tabs.answer(secretBoxes(visit)))?.length !== 0;
}

async function bringIntoView(element: ElementHandle<Element>): Promise<Box | null> {
  await element.evaluate(scrollIntoWindow);
  return element.boundingBox();
}

async function secretBoxes(visit: Visit, ...known: Secrets[]): Promise<Box[]> {
  const all = [...new Set([visit.secrets, ...known])].filter(({ isEmpty }) => !isEmpty);
  if (!all.length) return [];
  const inFrame = async (frame: Frame): Promise<(Box | null)[]> => {
    const shown = await frame.evaluate(readShownText, true);
    const boxes = all.flatMap((secrets) => boxesHolding(shown, secrets));
    return boxes.length && frame.parentFrame() ? [await (await frame.frameElement()).boundingBox()] : boxes;
  };
  const frames = visit.reader.tabs.frames;
  const fields = secretFieldsOf(visit).map((field) => field.boundingBox().catch(() => null));
  return (await Promise.all([...frames.map(inFrame), ...fields])).flat().filter((box) => box !== null);
}

function boxesHolding(shown: ShownText[], secrets: Secrets): Box[] {
  const alone = shown.filter(
    ({ text, isField }) => secrets.mask(text.trim()) !== text.trim() || (isField && secrets.includesPiece(text)),
  );
  return [...new Set([...alone, ...holdersOfSecrets(shown, secrets)])].flatMap(({ boxes }) => boxes);
}

function paint(picture: Buffer, covers: Box[], cursor?: Box): Buffer {
  if (!covers.length && !cursor) return picture;
  const { PNG }: typeof import("pngjs") = require("pngjs");
  const image = PNG.sync.read(picture);
  const fill = (left: number, top: number, right: number, bottom: number, colour: Colour): void => {
    for (let y = Math.max(Math.floor(top), 0); y < Math.min(bottom, image.height); y++) {
      for (let x = Math.max(Math.floor(left), 0); x < Math.min(right, image.width); x++) {
        image.data.set(colour, (y * image.width + x) * 4);
      }
    }
  };
  for (const { x, y, width, height } of covers) fill(x, y, x + width, y + height, COVER);
  if (cursor) {
    // An item that fills the window keeps its outline inside the picture.
    const room = OUTLINE.length;
    const [x, y] = [Math.max(Math.floor(cursor.x) - 1, room), Math.max(Math.floor(cursor.y) - 1, room)];
    const endX = Math.min(Math.ceil(cursor.x + cursor.width) + 1, image.width - room);
    const endY = Math.min(Math.ceil(cursor.y + cursor.height) + 1, image.height - room);
    for (const [ring, colour] of OUTLINE.entries()) {
      const [left, top, right, bottom] = [x - ring - 1, y - ring - 1, endX + ring + 1, endY + ring + 1];
      fill(left, top, right, top + 1, colour);
      fill(left, bottom - 1, right, bottom, colour);
      fill(left, top, left + 1, bottom, colour);
      fill(right - 1, top, right, bottom, colour);
    }
  }
  return PNG.sync.write(image, { colorType: 2, filterType: 2, deflateStrategy: 0, deflateLevel: 6 });
}
