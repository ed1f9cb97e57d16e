// Sent to the page as source text, so it uses nothing from outside itself.

/** What tells why a reader spoke. None of it is ever reported as speech. */
export interface Glance {
  document: number;
  title: string;
  isBlank: boolean;
  /** Rises with each change to the DOM, and each input. */
  changes: number;
  scroll: string;
  liveTexts: string[];
}

export function glance(): Glance {
  const key = Symbol.for("earshot.changes");
  if (!(key in window)) {
    const counter = { changes: 0 };
    const count = (): number => counter.changes++;
    Object.defineProperty(window, key, { value: counter });
    new MutationObserver(count).observe(document, {
      attributes: true,
      characterData: true,
      childList: true,
      subtree: true,
    });
    for (const type of ["keydown", "click", "input", "focusin", "focusout"]) addEventListener(type, count, true);
  }
  const regions = document.querySelectorAll<HTMLElement>(
    "[aria-live]:not([aria-live=off]),output,[role=alert],[role=status],[role=log]",
  );
  return {
    document: performance.timeOrigin,
    title: document.title,
    isBlank: location.href === "about:blank",
    changes: Reflect.get(window, key).changes,
    scroll: `${scrollX} ${scrollY}`,
    liveTexts: Array.from(regions, (region) => region.innerText),
  };
}
