// Sent to the page as source text, so it uses nothing from outside itself.

/** Whether a rendered element matches, open shadow roots included. */
export function holdsAny(selector: string): boolean {
  const holds = (root: Document | ShadowRoot): boolean =>
    [...root.querySelectorAll(selector)].some((element) => element.checkVisibility()) ||
    [...root.querySelectorAll("*")].some(({ shadowRoot }) => shadowRoot && holds(shadowRoot));
  return holds(document);
}
