import { findAll, LIVE_REGION, native } from "../dom";

/** What tells why a reader spoke. None of it is ever reported as speech. */
export interface PageState {
  document: number;
  title: string;
  isBlank: boolean;
  /** Rises with each change to the DOM, and each input. */
  changes: number;
  scroll: string;
}

const world = globalThis as { earshotChanges?: { count: number } };

function countChanges(): { count: number } {
  const changes = { count: 0 };
  const count = (): number => changes.count++;
  const everything = { attributes: true, characterData: true, childList: true, subtree: true };
  new MutationObserver(count).observe(document, everything);
  for (const type of ["keydown", "click", "input", "focusin", "focusout"]) addEventListener(type, count, true);
  return changes;
}

export function readPageState(): PageState {
  world.earshotChanges ??= countChanges();
  return {
    document: performance.timeOrigin,
    title: document.title,
    isBlank: location.href === "about:blank",
    changes: world.earshotChanges.count,
    scroll: `${scrollX} ${scrollY}`,
  };
}

export function readLiveTexts(): string[] {
  const regions = findAll(`:is(${LIVE_REGION}):not([aria-live=off i])`).map((region) => native(region as HTMLElement));
  return regions.map((region) => region.innerText ?? region.textContent);
}
