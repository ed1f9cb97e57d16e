// Gets an element ready to have its picture taken.
import { getActiveElement, lineage, native, shadowOf, unseen } from "../dom";
import { boxOf, elementAt } from "./elements";

/** Scrolls to the element and waits until it is still. The middle of the window is clear of sticky bars. */
export async function bringIntoView(id: number): Promise<void> {
  const element = elementAt(id);
  const block = boxOf(element).height > innerHeight ? "start" : "center";
  native(element).scrollIntoView({ block, inline: "nearest", behavior: "instant" });
  if (!lineage(element).some((each) => getComputedStyle(each).scrollBehavior === "smooth")) return;
  for (let still = 0, frames = 0; still < 3 && frames < 120; frames++) {
    const before = boxOf(element).top;
    await new Promise(requestAnimationFrame);
    still = boxOf(element).top === before ? still + 1 : 0;
  }
}

export function finishAnimations(animations: Animation[]): void {
  for (const animation of animations) {
    const ends = Number.isFinite(animation.effect?.getComputedTiming().endTime);
    if (ends && animation.playState === "running" && animation.playbackRate) animation.finish();
  }
}

/** Ends transitions, and gives the styles that usually mark focus. */
export function settle(id: number): string {
  const element = elementAt(id);
  const roots = new Set(lineage(element).map((each) => native(each).getRootNode() as Document | ShadowRoot));
  finishAnimations([...roots, shadowOf(element)].flatMap((root) => root?.getAnimations() ?? []));
  const { outlineStyle, outline, boxShadow, backgroundColor, borderColor } = getComputedStyle(element);
  return [outlineStyle === "none" ? "" : outline, boxShadow, backgroundColor, borderColor].join();
}

/** Holds still what turns or pulses without end, such as a spinner. Gives a function that lets it go on. */
export function pauseEndless(): () => void {
  const endless = document
    .getAnimations()
    .filter(({ playState, effect }) => playState === "running" && effect?.getComputedTiming().endTime === Infinity);
  for (const animation of endless) animation.pause();
  return () => {
    for (const animation of endless) if (animation.playState === "paused") animation.play();
  };
}

export const hasFocus = (id: number): boolean => getActiveElement() === elementAt(id);
export const windowSize = (): { width: number; height: number } => ({ width: innerWidth, height: innerHeight });

export function dropFocus(id: number): void {
  if (hasFocus(id)) native(elementAt(id)).blur();
}

/** For a page that takes focus back when it goes. */
export const dropFocusUnseen = (id: number): void => unseen(() => dropFocus(id));
