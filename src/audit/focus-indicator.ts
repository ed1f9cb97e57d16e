// Compares a picture of each tab stop with focus and one without.

import { bringIntoView, dropFocus, pauseEndless, settle, showsCaret } from "../app/web/injected/audit/pose";
import type { Check } from "./check";
import { WCAG } from "./criteria";
import { compare } from "../comparing/pixels";
import type { Handle, Sweep } from "./sweep";
import { tourFromTop } from "./tour";

/** How far outside an element its ring is looked for, before the whole window is. */
const MARGIN = 12;
const LEAST_PIXELS = 4;

type Area = { x: number; y: number; width: number; height: number };

/** Nothing when the element is off screen. */
async function areaAround(sweep: Sweep, element: Handle): Promise<Area | undefined> {
  const { page } = sweep.visit.reader.tabs;
  const box = await sweep.answer(element.boundingBox());
  const view =
    page.viewportSize() ?? (await sweep.answer(page.evaluate(() => ({ width: innerWidth, height: innerHeight }))));
  if (!box) return undefined;
  const [x, y] = [Math.max(0, Math.floor(box.x - MARGIN)), Math.max(0, Math.floor(box.y - MARGIN))];
  const width = Math.min(view.width, Math.ceil(box.x + box.width + MARGIN)) - x;
  const height = Math.min(view.height, Math.ceil(box.y + box.height + MARGIN)) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

/** Starts and ends with focus on the element. Without an area, it looks at the whole window. */
async function changesWithFocus(sweep: Sweep, element: Handle, clip?: Area): Promise<boolean> {
  const { reader } = sweep.visit;
  const shoot = async (): Promise<{ style: string; png: Buffer }> => ({
    style: await sweep.ask(element, settle),
    // Hiding the caret or stopping animations would have Playwright go through the whole page for each picture.
    png: await sweep.answer(reader.tabs.page.screenshot({ clip, caret: "initial", scale: "css" })),
  });
  const focused = await shoot();
  await reader.during(() => sweep.ask(element, dropFocus, false));
  await sweep.rest();
  await sweep.ask(element, dropFocus, true);
  const plain = await shoot();
  await sweep.focus(element);
  if (focused.png.equals(plain.png)) return false;
  // Unless the element's own style explains the change, it may be a clock's or a video's.
  const again = clip && focused.style !== plain.style ? undefined : await shoot();
  const cameBack = again && (await sweep.ask(element, (each, { dom }) => dom.focused() === each));
  return (await compare(focused.png, plain.png, cameBack ? again.png : undefined)).pixels >= LEAST_PIXELS;
}

async function faultIn(sweep: Sweep, element: Handle): Promise<string | undefined> {
  await sweep.ask(element, bringIntoView);
  if (await sweep.ask(element, showsCaret)) return undefined;
  await sweep.ask(element, settle);
  const area = await areaAround(sweep, element);
  if ((area && (await changesWithFocus(sweep, element, area))) || (await changesWithFocus(sweep, element))) {
    return undefined;
  }
  return area ? "The tab stop looks the same with focus and without." : "The tab stop stays off screen with focus.";
}

export const focusIndicator: Check = {
  expectation: "every tab stop to show its focus",
  subject: "tab stop",
  async run(sweep) {
    const resume = await sweep.answer(sweep.visit.reader.tabs.page.evaluateHandle(pauseEndless));
    const { stops } = await tourFromTop(sweep, async (stop) => {
      const problem = stop.handle && (await faultIn(sweep, stop.handle));
      if (problem) await sweep.report({ check: "focus indicator", problem, criterion: WCAG.focusVisible }, stop);
    });
    await sweep.answer(resume.evaluate((goOn) => goOn()));
    return stops.length;
  },
};
