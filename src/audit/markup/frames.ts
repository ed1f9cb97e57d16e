import type { Frame } from "playwright";
import { isShown, runsScripts } from "../../app/web/injected/audit/elements";
import type { Sweep } from "../sweep";

/** The frames that a reader can enter, less a browser's own error pages. */
export function shownFrames(sweep: Sweep): Promise<{ frame: Frame; runsScripts: boolean }[]> {
  return sweep.once(async () => {
    const isReached = async (frame: Frame): Promise<boolean> => {
      const owner = await sweep.ownerOf(frame);
      return !owner || ((await sweep.ask(owner, isShown)) && (await isReached(owner.frame)));
    };
    const frames = [];
    for (const [frame, runs] of await sweep.inFrames(runsScripts)) {
      if (frame.url().startsWith("chrome-error:")) sweep.notes.add("A frame did not load, so it was not checked.");
      else if (await isReached(frame)) frames.push({ frame, runsScripts: runs });
    }
    return frames;
  }, shownFrames);
}
