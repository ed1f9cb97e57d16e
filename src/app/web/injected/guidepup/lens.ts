// Like every file in this folder, it is sent to the page as source text, so it uses nothing from outside itself.

export type Lens = ReturnType<typeof createLens>;

/**
 * Corrects what Guidepup's reader finds in the DOM, for the length of one call. The reader awaits only promises,
 * so no task of the page runs while a correction is in place.
 */
export function createLens(mask: string) {
  const passwords = new WeakSet<Element>();
  let undo: (() => void)[] = [];

  function shadow(owner: object, name: string, get: () => unknown): void {
    const own = Object.getOwnPropertyDescriptor(owner, name);
    Object.defineProperty(owner, name, { configurable: true, get });
    undo.push(() => (own ? Object.defineProperty(owner, name, own) : Reflect.deleteProperty(owner, name)));
  }

  function shadowAttributes(element: Element, values: Record<string, string | null>): void {
    const read = element.getAttribute.bind(element);
    const get = (name: string): string | null => (name in values ? (values[name] ?? null) : read(name));
    shadow(element, "getAttribute", () => get);
    shadow(element, "hasAttribute", () => (name: string) => get(name) !== null);
  }

  function correct(input: HTMLInputElement): void {
    // A field stays a password when a "Show password" button changes its type.
    if (input.type === "password") passwords.add(input);
    if (passwords.has(input)) {
      const value = input.value && mask;
      shadow(input, "value", () => value);
      // The reader gives a password field no role, so it could not be found as a field.
      shadowAttributes(input, { role: input.getAttribute("role") ?? "textbox" });
    } else if (input.type === "checkbox" || input.type === "radio") {
      // The reader takes the attribute for the state.
      shadowAttributes(input, { checked: input.indeterminate ? "mixed" : input.checked ? "" : null });
    }
  }

  async function through<Result>(work: () => Promise<Result>): Promise<Result> {
    for (const input of document.querySelectorAll("input")) correct(input);
    for (const summary of document.querySelectorAll("details > summary:first-of-type:not([role])")) {
      shadowAttributes(summary, { role: "button", "aria-expanded": String(summary.matches("[open] > *")) });
    }
    try {
      return await work();
    } finally {
      for (const step of undo.reverse()) step();
      undo = [];
    }
  }

  return { through, shadow, isPassword: (node: Node): boolean => passwords.has(node as Element) };
}
