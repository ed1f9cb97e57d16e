// Sent to the page as source text, so it uses nothing from outside itself.

export type Dom = ReturnType<typeof createDom>;

/** What a function that runs in the page is given beside its element. */
export interface Given<Argument = undefined> {
  dom: Dom;
  argument: Argument;
}

/** One for each frame and sweep. Only the sweep holds it, so the page sees nothing of it. */
export function createDom() {
  /** The element and those around it as they are rendered, through slots and shadow roots. */
  function lineage(element: Element | null): Element[] {
    const all: Element[] = [];
    for (let at = element; at; at = at.assignedSlot ?? at.parentElement ?? hostOf(at.parentNode)) all.push(at);
    return all;
  }

  function hostOf(root: Node | null): Element | null {
    return root instanceof ShadowRoot ? root.host : null;
  }

  function closest(element: Element | null, selector: string): Element | undefined {
    return lineage(element).find((each) => each.matches(selector));
  }

  function focused(): Element | null {
    let focus = document.activeElement;
    while (focus?.shadowRoot?.activeElement) focus = focus.shadowRoot.activeElement;
    return focus;
  }

  function placeOf(element: Element): string {
    const root = element.getRootNode() as Document | ShadowRoot;
    const steps: string[] = [];
    for (let at: Element | null = element; at; at = at.parentElement) {
      const { localName } = at;
      const id = at.getAttribute("id");
      if (id && root.getElementById?.(id) === at) {
        steps.unshift(`${localName}#${CSS.escape(id)}`);
        break;
      }
      const alike = [...(at.parentNode?.children ?? [])].filter((each) => each.localName === localName);
      steps.unshift(alike.length > 1 ? `${localName}:nth-of-type(${alike.indexOf(at) + 1})` : localName);
      if (at === document.body) break;
    }
    const host = hostOf(root);
    return `${host ? `${placeOf(host)} >> ` : ""}${steps.join(" > ")}`;
  }

  const ids = new Map<Element | null, number>();
  function idOf(element: Element | null): number {
    if (!ids.has(element)) ids.set(element, ids.size);
    return ids.get(element) as number;
  }

  return { lineage, closest, focused, placeOf, idOf };
}
