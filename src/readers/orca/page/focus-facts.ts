// Sent to the page as source text, so they use nothing from outside themselves.

/** Whether a spoken name could be this element's. */
export function bearsName(element: Element, name: string): boolean {
  const { labels, ariaLabelledByElements, ariaLabel } = element as HTMLInputElement;
  const texts = [element, ...(labels ?? []), ...(ariaLabelledByElements ?? [])].map((each) => each.textContent);
  const isHidden = !!element.closest("[aria-hidden=true]");
  return !isHidden && [ariaLabel, ...texts].some((text) => text?.replace(/\s+/g, " ").trim() === name);
}

export function isOnOption(focus: Element): boolean {
  return (focus.ariaActiveDescendantElement ?? focus).matches("[role=option]");
}
