// Runs in the page's own world before its scripts, and passes on what no other world can see.
// It is sent as source text, so it uses nothing from outside itself.

export function installHooks(): void {
  const { apply } = Reflect;
  const { CustomEvent, FocusEvent, queueMicrotask } = window;
  const dispatch = performance.dispatchEvent.bind(performance);
  if (!dispatch(new Event("earshot:has-hooks", { cancelable: true }))) return;
  performance.addEventListener("earshot:has-hooks", (event) => event.preventDefault());

  // `relatedTarget` is the one way to hand a node from one world to another.
  const hand = (type: string, node: unknown): boolean =>
    dispatch(new FocusEvent(`earshot:${type}`, { relatedTarget: node as Node }));

  function after<Result>(
    owner: object,
    name: string,
    tell: (result: Result, self: unknown, args: unknown[]) => void,
  ): void {
    const methods = owner as Record<string, () => unknown>;
    if (!methods[name]) return;
    methods[name] = new Proxy(methods[name], {
      apply(original, self, args) {
        const result = apply(original, self, args);
        tell(result, self, args);
        return result;
      },
    });
  }

  // The other way: the reader offers an element, and Playwright collects it from this world.
  let offered: unknown = null;
  performance.addEventListener("earshot:offer", (event) => {
    offered = (event as FocusEvent).relatedTarget;
  });
  performance.addEventListener("earshot:collect", () => {
    hand("offered", offered);
    offered = null;
  });

  after(Element.prototype, "attachShadow", (root) => hand("shadow-root", root));
  after<ElementInternals>(HTMLElement.prototype, "attachInternals", (internals, element) => {
    queueMicrotask(
      () => (internals.ariaLive || /alert|status|log/.test(internals.role ?? "")) && hand("region", element),
    );
  });
  for (const owner of [Document.prototype, Element.prototype]) {
    after(owner, "ariaNotify", (_, node, args) => {
      const urgent = (args[1] as { priority?: string } | undefined)?.priority === "high";
      hand("notifier", node);
      dispatch(
        new CustomEvent(urgent ? "earshot:notify-assertive" : "earshot:notify-polite", { detail: `${args[0]}` }),
      );
    });
  }
}
