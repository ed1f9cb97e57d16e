// Sent to the page as source text, so it uses nothing from outside itself.

/** The same for one element, and different for every other in any document. The element is not touched. */
export function identify(element: Element): string {
  const key = Symbol.for("earshot.ids");
  if (!(key in globalThis)) Object.defineProperty(globalThis, key, { value: new WeakMap() });
  const ids: WeakMap<Element, string> = Reflect.get(globalThis, key);
  const id = ids.get(element) ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
  ids.set(element, id);
  return id;
}
