// Styles tell of most rings. Where they leave doubt, a picture of the stop with focus is compared with one without.
import { setTimeout as pause } from "node:timers/promises";
import {
  bringIntoView,
  dropFocus,
  dropFocusUnseen,
  hasFocus,
  pauseEndless,
  settle,
} from "../../app/web/injected/audit/screenshot-prep";
import type { FocusLook } from "../../app/web/injected/audit/tab-stops";
import { compare } from "../../comparing/pixels";
import type { Check } from "../check";
import { type Area, areaAround } from "../outlined-picture";
import type { Spot, Sweep } from "../sweep";
import { tourFromTop } from "./tour";

/** How far outside an element its ring is looked for, before the whole window is. */
const MARGIN = { across: 12, down: 12 };
const LEAST_PIXELS = 4;
/** When the pictures of so many stops that are styled alike agree, the others need none. */
const SAMPLES = 2;
const PART_TRANSITION_MS = 400;
const LOOKS_THE_SAME = "The tab stop looks the same with focus and without.";

/** No script can end a transition on a part of the browser's own control, such as a slider's thumb. */
async function endTransitionOfParts(sweep: Sweep, spot: Spot): Promise<void> {
  if (await sweep.isWithin(spot, "input[type=range],input[type=file]")) await pause(PART_TRANSITION_MS);
}

/** Starts and ends with focus on the element. Without an area, it looks at the whole window. */
async function changesWithFocus(sweep: Sweep, spot: Spot, clip?: Area): Promise<boolean> {
  const shoot = async (): Promise<{ style: string; png: Buffer }> => ({
    style: await sweep.ask(spot, settle),
    // Hiding the caret or stopping animations would have Playwright go through the whole page for each picture.
    png: await sweep.answer(sweep.visit.reader.tabs.page.screenshot({ clip, caret: "initial", scale: "css" })),
  });
  const focused = await shoot();
  await sweep.change(spot, dropFocus);
  // A script may take its mark away on a timer.
  if (!clip) await sweep.rest();
  await sweep.ask(spot, dropFocusUnseen);
  await endTransitionOfParts(sweep, spot);
  const plain = await shoot();
  await sweep.focus(spot);
  if (!clip) await sweep.rest();
  await endTransitionOfParts(sweep, spot);
  if (focused.png.equals(plain.png)) return false;
  // Unless the element's own style explains the change, it may be a clock's or a video's.
  const again = clip && focused.style !== plain.style ? undefined : await shoot();
  const cameBack = again && (await sweep.ask(spot, hasFocus));
  return (await compare(focused.png, plain.png, cameBack ? again.png : undefined)).pixels >= LEAST_PIXELS;
}

/** Empty when the stop shows its focus, and nothing when it cannot be given focus again. */
async function faultInPictures(sweep: Sweep, spot: Spot, hasChanged: boolean): Promise<string | undefined> {
  await sweep.focus(spot);
  // A script may draw the ring only when a key brings focus, as a grid's does.
  for (const keys of hasChanged && (await sweep.ask(spot, hasFocus)) ? ["Shift+Tab", "Tab"] : [])
    await sweep.press(keys);
  if (!(await sweep.ask(spot, hasFocus))) await sweep.focus(spot);
  if (!(await sweep.ask(spot, hasFocus))) return undefined;
  // It may also draw it on a timer.
  await sweep.rest();
  await sweep.ask(spot, bringIntoView);
  await endTransitionOfParts(sweep, spot);
  await sweep.ask(spot, settle);
  const area = (await areaAround(sweep, spot, MARGIN))?.area;
  if ((area && (await changesWithFocus(sweep, spot, area))) || (await changesWithFocus(sweep, spot))) return "";
  return area ? LOOKS_THE_SAME : "The tab stop stays off screen with focus.";
}

export const focusIndicator: Check = {
  expectation: "every tab stop to show its focus",
  subject: "tab stop",
  async run(sweep) {
    const { stops, looks } = await sweep.once(tourFromTop);
    const inDoubt = stops.filter(({ at }) => at && looks.get(at.id)?.isPlainlyShown === false);
    if (!inDoubt.length) return stops.length;
    const verdicts = new Map<string, string[]>();
    const faultIn = async (spot: Spot, { look, hasChanged, isPseudoElement }: FocusLook): Promise<string> => {
      if (isPseudoElement) {
        sweep.notes.add("The focus rings of controls that CSS makes, such as a carousel's, were not judged.");
        return "";
      }
      const earlier = verdicts.get(look) ?? [];
      // One picture that bears out a change of style is enough.
      if (hasChanged && earlier.length === 1 && !earlier[0]) return "";
      if (earlier.length >= SAMPLES && new Set(earlier).size === 1) return earlier[0] as string;
      const fault = await faultInPictures(sweep, spot, hasChanged);
      if (fault !== undefined) verdicts.set(look, [...earlier, fault]);
      // It has gone, as a menu's item does, so its styles are all there is to go by.
      return fault ?? (hasChanged ? "" : LOOKS_THE_SAME);
    };

    const resume = await sweep.answer(sweep.visit.reader.tabs.page.evaluateHandle(pauseEndless));
    try {
      for (const stop of inDoubt) {
        const spot = stop.at as Spot;
        if (sweep.scope && !(await sweep.isInside(spot, sweep.scope))) continue;
        const problem = await faultIn(spot, looks.get(spot.id) as FocusLook);
        if (problem) await sweep.report("focus-visible", problem, stop);
      }
    } finally {
      await sweep.answer(resume.evaluate((goOn) => goOn()));
    }
    return stops.length;
  },
};
