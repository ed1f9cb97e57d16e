// The DOM as it is rendered: through slots and shadow roots, closed ones too where a reader has learnt of them.

export const FOCUSABLE =
  "a[href],area[href],button,input:not([type=hidden i]),select,textarea,summary,[tabindex],[contenteditable],[controls]";
export const LIVE_REGION = "[aria-live],[role~=alert i],[role~=status i],[role~=log i],output";
export const FRAME = "iframe,frame,object,embed";
export const MODAL = "dialog:modal,[aria-modal=true]";

/** Each bundle has its own copy of this module, so what they share is kept on the isolated world's global. */
const world = globalThis as { earshotShadowRoots?: WeakMap<Element, ShadowRoot> };

const WITHOUT_FIELDS: ProxyHandler<HTMLFormElement> = {
  get(form, name) {
    const member = Reflect.get(HTMLFormElement.prototype, name, form);
    return typeof member === "function" ? member.bind(form) : member;
  },
};

/**
 * A form's fields hide its own members, in every world: `form.id` may be `<input name="id">`. Read the members of a
 * node that may be a form through this. https://html.spec.whatwg.org/multipage/forms.html#dom-form-nameditem
 */
export function native<Kind>(node: Kind): Kind {
  return node instanceof HTMLFormElement ? (new Proxy(node, WITHOUT_FIELDS) as Kind) : node;
}

export const itself = <Value>(value: Value): Value => value;
export const matches = (element: Element, selector: string): boolean => native(element).matches(selector);
export const tagOf = (element: Element): string => native(element).localName;

export function rememberShadowRoot(root: ShadowRoot): void {
  world.earshotShadowRoots ??= new WeakMap();
  world.earshotShadowRoots.set(root.host, root);
}

export function shadowOf(element: Element): ShadowRoot | undefined {
  return world.earshotShadowRoots?.get(element) ?? native(element).shadowRoot ?? undefined;
}

/** `assignedSlot` does not tell of a slot in a closed root. */
function slotOf(node: Node, parent: Element): Element | undefined {
  const root = shadowOf(parent);
  if (root?.mode !== "closed") return (root && native(node as Element).assignedSlot) ?? undefined;
  return [...root.querySelectorAll("slot")].find((slot) => slot.assignedNodes().includes(node));
}

export function parentOf(node: Node): Element | undefined {
  const parent = node instanceof ShadowRoot ? node : native(node).parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? (slotOf(node, parent) ?? parent) : undefined;
}

export function childrenOf(element: Element): Node[] {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length ? assigned : [...native(shadowOf(element) ?? element).childNodes];
}

/** The element behind a pseudo-element. The protocol hands over some as elements, and some as no node at all. */
export function ownerOf(node: Node | { element: Element }): Element | undefined {
  if (!(node instanceof Node)) return node.element;
  return node instanceof Element && tagOf(node).startsWith("::") ? (node.parentElement ?? undefined) : undefined;
}

/** The node, if it is an element, and the elements around it, innermost first. */
export function lineage(node: Node): Element[] {
  const elements: Element[] = [];
  const own = ownerOf(node) ?? (node instanceof Element ? node : parentOf(node));
  for (let each = own; each; each = parentOf(each)) elements.push(each);
  return elements;
}

export function closest(node: Node, selector: string): Element | undefined {
  return lineage(node).find((each) => matches(each, selector));
}

/** Visits elements in rendered order. `enter` returns false to pass over an element's content. */
export function walk(top: Element, enter: (element: Element) => boolean): void {
  const stack = [top];
  for (let element = stack.pop(); element; element = stack.pop()) {
    if (!enter(element)) continue;
    const assigned = element instanceof HTMLSlotElement ? element.assignedElements() : [];
    if (assigned.length) stack.push(...assigned.reverse());
    else {
      const last = native(shadowOf(element) ?? element).lastElementChild;
      for (let child = last; child; child = native(child).previousElementSibling) stack.push(child);
    }
  }
}

/** The elements that match, in rendered order, `top` among them. */
export function findAll(selector: string, top: Element | null = document.documentElement): Element[] {
  const found: Element[] = [];
  if (!top) return found;
  walk(top, (element) => {
    if (matches(element, selector)) found.push(element);
    return true;
  });
  return found;
}

/** Nothing when focus is on the page itself. */
export function getActiveElement(): Element | undefined {
  let focus = document.activeElement;
  while (focus && shadowOf(focus)?.activeElement) focus = shadowOf(focus)?.activeElement ?? null;
  return !focus || (focus === document.body && !focus.matches(":focus")) ? undefined : focus;
}

/** The modal dialog around focus or, failing that, the last one that the browser itself keeps modal. */
export function getModal(): Element | undefined {
  const focus = getActiveElement();
  return (focus && closest(focus, MODAL)) ?? findAll("dialog:modal").at(-1);
}

export function isRendered(element: Element): boolean {
  const boxed = lineage(element).find((each) => getComputedStyle(each).display !== "contents");
  return !!boxed && native(boxed).checkVisibility({ visibilityProperty: true });
}

/** Makes a change that the page is not told of: see main-world/unseen.ts. */
export function unseen<Result>(change: () => Result): Result {
  performance.dispatchEvent(new Event("earshot:unseen"));
  try {
    return change();
  } finally {
    performance.dispatchEvent(new Event("earshot:seen"));
  }
}
