// Sent to the page as source text, so it uses nothing from outside itself.

export interface SummaryCandidate {
  hasFocus: boolean;
  /** The text that is not hidden from a reader, block by block. */
  text: string;
}

/** What could be an error summary: the part of the page that has focus, and each live region. */
export function findSummaries(): SummaryCandidate[] {
  const FIELDS = "input:not([type=hidden]), select, textarea, [role=textbox], [role=combobox], [contenteditable]";
  const HEADINGS = "h1, h2, h3, h4, h5, h6, [role=heading]";
  const LISTS = "ul, ol, [role=list]";

  const childrenOf = (element: Element): Node[] => {
    const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    return assigned.length ? assigned : [...(element.shadowRoot ?? element).childNodes];
  };
  const flatten = (element: Element): Element[] => [
    element,
    ...childrenOf(element).flatMap((child) => (child instanceof Element ? flatten(child) : [])),
  ];
  const holds = (element: Element, selector: string): boolean =>
    flatten(element).some((each) => each.matches(selector));
  const textOf = (node: Node): string => {
    if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
    const { display, visibility } = getComputedStyle(node);
    if (display === "none" || visibility === "hidden" || node.matches("[aria-hidden=true], [inert]")) return "";
    // What a reader says in place of the content.
    const label = node.matches("a, button, img, [role=img]") && (node.ariaLabel || node.getAttribute("alt"));
    const text = label ? ` ${label} ` : childrenOf(node).map(textOf).join("");
    return display === "inline" && node.localName !== "br" ? text : ` ${text} `;
  };

  /** A summary holds no field: that is where the messages beside the fields begin. */
  function extentOf(focus: Element): Element[] {
    if (!focus.matches(`${HEADINGS}, a, p`)) return holds(focus, FIELDS) || focus.matches("button") ? [] : [focus];
    const start = focus.matches("a") ? (focus.closest(LISTS) ?? focus) : focus;
    const extent = [start];
    for (let next = start.nextElementSibling; next; next = next.nextElementSibling) {
      if (holds(extent.at(-1) as Element, LISTS) || holds(next, `${FIELDS}, ${HEADINGS}, label`)) break;
      extent.push(next);
    }
    // Loose paragraphs after a heading are part of the summary only inside a box of its own.
    const isBoxed = !!start.parentElement && !holds(start.parentElement, FIELDS);
    return isBoxed || holds(extent.at(-1) as Element, LISTS) ? extent : [start];
  }

  let focus = document.activeElement;
  while (focus?.shadowRoot?.activeElement) focus = focus.shadowRoot.activeElement;
  const regions = flatten(document.documentElement).filter(
    (element) => element.matches("[role=alert], [role=status], [aria-live]") && !holds(element, FIELDS),
  );
  return [
    { hasFocus: true, text: (focus && focus !== document.body ? extentOf(focus) : []).map(textOf).join(" ") },
    ...regions.map((region) => ({ hasFocus: false, text: textOf(region) })),
  ];
}
