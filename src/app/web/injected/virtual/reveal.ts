import { lineage, native, unseen, walk } from "../dom";

/**
 * Chromium shows a screen reader the off-screen content of `content-visibility: auto`, but not the protocol,
 * unless a switch is set that makes every page load far dearer. So that content is laid out for the instant
 * in which the tree is fetched, with the containment that it had.
 */
export function createRevealer() {
  const OVERRIDES = { "content-visibility": "visible", contain: "content" };
  let undo: (() => void)[] = [];

  function override(element: HTMLElement): void {
    const { style } = native(element);
    const attribute = native(element).getAttribute("style");
    const before = Object.keys(OVERRIDES).map(
      (name) => [name, style.getPropertyValue(name), style.getPropertyPriority(name)] as const,
    );
    for (const [name, value] of Object.entries(OVERRIDES)) style.setProperty(name, value, "important");
    undo.push(() => {
      for (const property of before) style.setProperty(...property);
      if (native(element).getAttribute("style") === attribute) return;
      if (attribute === null) native(element).removeAttribute("style");
      else native(element).setAttribute("style", attribute);
    });
  }

  /** Reveals what is in and around these elements. */
  function reveal(tops: Element[]): void {
    const found = new Set<Element>();
    const look = (element: Element): boolean => {
      const { contentVisibility, display } = getComputedStyle(element);
      if (contentVisibility === "auto") found.add(element);
      return display !== "none";
    };
    for (const top of tops) {
      lineage(top).forEach(look);
      walk(top, look);
    }
    if (!found.size) return;
    unseen(() => {
      for (const element of found) override(element as HTMLElement);
    });
  }

  function conceal(): void {
    const steps = undo.reverse();
    undo = [];
    if (!steps.length) return;
    unseen(() => {
      for (const step of steps) step();
    });
  }

  return { reveal, conceal };
}
