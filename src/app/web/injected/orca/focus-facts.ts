// Sent to the page as source text, so they use nothing from outside themselves.

/** Whether a spoken name could be this element's. */
export function bearsName(element: Element, name: string): boolean {
  const { labels, ariaLabelledByElements, ariaLabel } = element as HTMLInputElement;
  const texts = [element, ...(labels ?? []), ...(ariaLabelledByElements ?? [])].map((each) => each.textContent);
  const isHidden = !!element.closest("[aria-hidden=true]");
  return !isHidden && [ariaLabel, ...texts].some((text) => text?.replace(/\s+/g, " ").trim() === name);
}

/** Whether focus is on an item with this ARIA role, itself or through `aria-activedescendant`. */
export function isOnRole(focus: Element, role: string): boolean {
  const item = focus.ariaActiveDescendantElement ?? focus;
  // A custom element can take a role where a script cannot look.
  return item.role ? item.role === role : role === "tab" && item.localName.includes("-");
}
