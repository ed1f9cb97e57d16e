// Sent to the page as source text, so it uses nothing from outside itself.

/** Whether the page gives a field nothing that a browser would make a name of. */
export function isUnnamed(field: Element): boolean {
  const { labels, ariaLabelledByElements } = field as HTMLInputElement;
  const isNamedByContent = field.matches(":not(input):is([role=checkbox], [role=radio], [role=switch], [role=button])");
  const sources = [...(labels ?? []), ...(ariaLabelledByElements ?? []), ...(isNamedByContent ? [field] : [])];
  const attributes = ["aria-label", "title", "placeholder", "aria-placeholder"];
  // A custom element can name itself where a script cannot look.
  if (field.localName.includes("-") || attributes.some((name) => field.getAttribute(name)?.trim())) return false;
  return !sources.some((source) => source.textContent?.trim() || source.querySelector("[alt], [aria-label], slot"));
}
