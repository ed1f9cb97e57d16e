// Sent to the page as source text, so each function uses nothing from outside itself.
import type { Given } from "./dom";

/** Scrolls to the element and waits until it is still. */
export async function bringIntoView(element: Element, { dom }: Given): Promise<void> {
  const top = (): number => element.getBoundingClientRect().top;
  element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  if (!dom.lineage(element).some((each) => getComputedStyle(each).scrollBehavior === "smooth")) return;
  for (let still = 0, frames = 0; still < 3 && frames < 120; frames++) {
    const before = top();
    await new Promise(requestAnimationFrame);
    still = top() === before ? still + 1 : 0;
  }
}

/** Ends transitions, and gives the styles that usually mark focus. */
export function settle(element: Element, { dom }: Given): string {
  const roots = new Set(dom.lineage(element).map((each) => each.getRootNode() as Document | ShadowRoot));
  if (element.shadowRoot) roots.add(element.shadowRoot);
  for (const animation of [...roots].flatMap((root) => root.getAnimations())) {
    const ends = Number.isFinite(animation.effect?.getComputedTiming().endTime);
    if (ends && animation.playState === "running" && animation.playbackRate) animation.finish();
  }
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

/** A caret marks focus, but it blinks, so a picture may miss it. */
export function showsCaret(element: Element): boolean {
  const takesText = element.matches(":read-write:not([type^=date],[type=time],[type=month],[type=week])");
  const { x, y, width, height } = element.getBoundingClientRect();
  const onTop = (element.getRootNode() as Document).elementFromPoint(x + width / 2, y + height / 2);
  return (
    takesText &&
    Math.min(width, height) > 4 &&
    element.contains(onTop) &&
    element.checkVisibility({ opacityProperty: true }) &&
    !/^rgba\(.*, 0\)$/.test(getComputedStyle(element).caretColor)
  );
}

/** A page that takes focus back when it goes is not told the second time. */
export function dropFocus(element: Element, { dom, argument: isUnseen }: Given<boolean>): void {
  if (dom.focused() !== element) return;
  if (isUnseen) performance.dispatchEvent(new Event("earshot:unseen"));
  (element as HTMLElement).blur();
  if (isUnseen) performance.dispatchEvent(new Event("earshot:seen"));
}
