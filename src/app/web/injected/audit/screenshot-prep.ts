// Gets an element ready to have its picture taken.
import { getActiveElement, lineage, native, shadowOf, unseen } from "../dom";
import { boxOf, elementAt } from "./elements";

const world = globalThis as { earshotHeld?: Set<Animation> };
const held = (): Set<Animation> => (world.earshotHeld ??= new Set());
const runsEndlessly = ({ playState, effect }: Animation): boolean =>
  playState === "running" && effect?.getComputedTiming().endTime === Infinity;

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
  const own = native(element).getAnimations({ subtree: true });
  for (const pulse of own.filter(runsEndlessly)) {
    const { delay = 0, duration } = (pulse.effect as AnimationEffect).getComputedTiming();
    pulse.pause();
    pulse.currentTime = delay + Number(duration) / 4;
    held().add(pulse);
  }
  const { outlineStyle, outline, boxShadow, backgroundColor, borderColor } = getComputedStyle(element);
  // Two pictures of a pulsing ring differ even when it is held, so it would be taken for a change that comes by itself.
  const pulses = own.filter((each) => held().has(each)).length;
  return [outlineStyle === "none" ? "" : outline, boxShadow, backgroundColor, borderColor, pulses].join();
}

/** Holds still what turns or pulses without end, such as a spinner. Gives a function that lets it go on. */
export function pauseEndless(): () => void {
  for (const animation of document.getAnimations().filter(runsEndlessly)) {
    animation.pause();
    held().add(animation);
  }
  return () => {
    for (const animation of held()) if (animation.playState === "paused") animation.play();
    held().clear();
  };
}

export const hasFocus = (id: number): boolean => getActiveElement() === elementAt(id);
export const windowSize = (): { width: number; height: number } => ({ width: innerWidth, height: innerHeight });

export function dropFocus(id: number): void {
  if (hasFocus(id)) native(elementAt(id)).blur();
}

/** For a page that takes focus back when it goes. */
export const dropFocusUnseen = (id: number): void => unseen(() => dropFocus(id));
