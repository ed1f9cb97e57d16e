// Sent to the page as source text, so it uses nothing from outside itself.

/** Whether this is an HTML field that has nothing a browser would make a name of. */
export function isUnnamedField(element: Element): boolean {
  const attributes = ["aria-label", "title", "placeholder"];
  if (!element.matches("input, select, textarea")) return false;
  if (attributes.some((name) => element.getAttribute(name)?.trim())) return false;
  const { labels, ariaLabelledByElements } = element as HTMLInputElement;
  return ![...(labels ?? []), ...(ariaLabelledByElements ?? [])].some(
    (label) => label.textContent?.trim() || label.ariaLabel || label.querySelector("[alt], [aria-label], slot"),
  );
}
