// Runs in the reader's own world of the page, which the page's scripts can neither see nor alter.
// Each function in this folder is sent as source text, so it takes what it needs as arguments.

export type Dom = ReturnType<typeof createDom>;

/** The DOM as it is rendered: through slots and shadow roots, closed ones too. */
export function createDom() {
  const roots = new WeakMap<Element, ShadowRoot>();
  const shadowOf = (element: Element): ShadowRoot | undefined => roots.get(element) ?? element.shadowRoot ?? undefined;

  function slotOf(node: Node): Element | undefined {
    const root = node.parentElement && shadowOf(node.parentElement);
    const slots = root ? [...root.querySelectorAll("slot")] : [];
    return slots.find((slot) => slot.assignedNodes().includes(node));
  }

  function parentOf(node: Node): Element | undefined {
    if (node instanceof ShadowRoot) return node.host;
    const parent = node.parentNode;
    return slotOf(node) ?? (parent instanceof ShadowRoot ? parent.host : (node.parentElement ?? undefined));
  }

  /** The element behind a pseudo-element. The protocol hands over some as elements, and some as no node at all. */
  function ownerOf(node: Node | { element: Element }): Element | undefined {
    if (!("nodeType" in node)) return node.element;
    return node instanceof Element && node.localName.startsWith("::") ? (node.parentElement ?? undefined) : undefined;
  }

  /** The node, if it is an element, and the elements around it, innermost first. */
  function lineage(node: Node): Element[] {
    const elements: Element[] = [];
    const own = ownerOf(node) ?? (node instanceof Element ? node : parentOf(node));
    for (let each = own; each; each = parentOf(each)) elements.push(each);
    return elements;
  }

  /** Visits elements in rendered order. `enter` returns false to pass over an element's content. */
  function walk(top: Element, enter: (element: Element) => boolean): void {
    const stack = [top];
    for (let element = stack.pop(); element; element = stack.pop()) {
      if (!enter(element)) continue;
      const assigned = element instanceof HTMLSlotElement ? element.assignedElements() : [];
      if (assigned.length) stack.push(...assigned.reverse());
      else {
        const parent = shadowOf(element) ?? element;
        for (let child = parent.lastElementChild; child; child = child.previousElementSibling) stack.push(child);
      }
    }
  }

  function focused(): Element | undefined {
    let focus = document.activeElement;
    while (focus && shadowOf(focus)?.activeElement) focus = shadowOf(focus)?.activeElement ?? null;
    return !focus || (focus === document.body && !focus.matches(":focus")) ? undefined : focus;
  }

  const isWithin = (node: Node, selector: string): boolean => lineage(node).some((each) => each.matches(selector));

  function isRendered(element: Element): boolean {
    const boxed = lineage(element).find((each) => getComputedStyle(each).display !== "contents");
    return !!boxed?.checkVisibility({ visibilityProperty: true });
  }

  /** Makes a change that the page is not told of. */
  function unseen(change: () => void): void {
    performance.dispatchEvent(new Event("earshot:unseen"));
    change();
    performance.dispatchEvent(new Event("earshot:seen"));
  }

  const remember = (root: ShadowRoot): unknown => roots.set(root.host, root);
  return { shadowOf, remember, ownerOf, lineage, walk, focused, isWithin, isRendered, unseen };
}
