// What shows that an element with no role can be operated.
import { matches } from "../dom";

const world = globalThis as { earshotClickable?: Set<EventTarget | undefined> };
const OPERATED =
  "[onclick],[onkeydown],[onkeyup],[onkeypress],[aria-haspopup],[aria-expanded],[aria-pressed],[aria-checked],[aria-selected],[aria-controls],[aria-label]," +
  "[class*=btn i],[class*=button i],:is([role=listbox],[role=menu],[role=menubar],[role=tablist],[role=toolbar],[role=tree]) *";

/** Only the browser's protocol knows of listeners. Node has each element that has one send this event. */
export function collectClickable(): void {
  world.earshotClickable?.clear();
  if (world.earshotClickable) return;
  const clickable = new Set<EventTarget | undefined>();
  world.earshotClickable = clickable;
  addEventListener("earshot:clickable", (event) => clickable.add(event.composedPath()[0]), true);
}

export const listensForClicks = (element: Element): boolean => !!world.earshotClickable?.has(element);

/** Where listeners are not known, anything may have one. */
export function seemsOperable(element: Element): boolean {
  const isKnown = !!world.earshotClickable;
  return (
    !isKnown ||
    listensForClicks(element) ||
    matches(element, OPERATED) ||
    getComputedStyle(element).cursor === "pointer"
  );
}
