// Has each frame note what the keyboard rules need to know of the element with focus.
import type { Frame, JSHandle } from "playwright";
import { focusedElement } from "../../app/web/focus";
import {
  type FocusLook,
  recordTabStops,
  type StopFacts,
  type StopRecorder,
} from "../../app/web/injected/audit/tab-stops";
import type { Spot, Sweep } from "../sweep";

const recorders = async (): Promise<Map<Frame, JSHandle<StopRecorder>>> => new Map();

export async function recorderIn(sweep: Sweep, frame: Frame): Promise<JSHandle<StopRecorder>> {
  const byFrame = await sweep.once(recorders);
  const recorder = byFrame.get(frame) ?? (await sweep.answer(frame.evaluateHandle(recordTabStops)));
  byFrame.set(frame, recorder);
  return recorder;
}

/** The element with keyboard focus. */
export async function noteFocus(sweep: Sweep, withLook = false): Promise<(Spot & StopFacts) | undefined> {
  const { tabs } = sweep.visit.reader;
  const noteIn = async (frame: Frame): Promise<(Spot & StopFacts) | undefined> => {
    const recorder = await recorderIn(sweep, frame);
    const facts = await sweep.answer(recorder.evaluate((each, look) => each.noteFocus(look), withLook));
    return facts && { ...facts, frame };
  };
  const outer = await noteIn(tabs.page.mainFrame());
  const inner = outer?.isFrame && (await sweep.spotOf(await focusedElement(tabs)));
  return inner && inner.frame !== outer.frame ? noteIn(inner.frame) : outer;
}

/** How each element that has been noted with its look changed with focus. */
export async function takeLooks(sweep: Sweep): Promise<Map<number, FocusLook>> {
  const looks = new Map<number, FocusLook>();
  for (const [frame, recorder] of await sweep.once(recorders)) {
    if (frame.isDetached()) continue;
    for (const look of await sweep.answer(recorder.evaluate((each) => each.takeLooks()))) looks.set(look.id, look);
  }
  return looks;
}
