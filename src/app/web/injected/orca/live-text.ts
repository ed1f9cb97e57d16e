// Sent to the page as source text, so it uses nothing from outside itself.

/** The text of every live region, open shadow roots included. */
export function readLiveText(): string {
  const LIVE = "[aria-live], [role=alert], [role=status], [role=log], output";
  const read = (root: Document | ShadowRoot): string[] =>
    [...root.querySelectorAll<HTMLElement>("*")].flatMap((element) => [
      ...(element.matches(LIVE) ? [element.innerText] : []),
      ...(element.shadowRoot ? read(element.shadowRoot) : []),
    ]);
  return read(document).join("\n");
}
