// Runs in the page's own world before its scripts. It is sent as source text, so it uses nothing from outside itself.

/**
 * Reports the first use of anything by which a page can leave something for the next page in its context:
 * `store` for what a wipe can undo, and `trace` for the rest.
 */
export function watchForTraces(): void {
  const { apply } = Reflect;
  const dispatch = performance.dispatchEvent.bind(performance);
  const unsent: Record<string, Event | undefined> = {
    store: new Event("earshot:store"),
    trace: new Event("earshot:trace"),
  };

  function watch(
    kind: "store" | "trace",
    owner: object | undefined,
    names: string,
    part: "get" | "set" | "value",
    counts?: (args: unknown[]) => unknown,
  ): void {
    const report = (args: unknown[]): void => {
      const event = unsent[kind];
      if (!event || (counts && !counts(args))) return;
      dispatch(event);
      unsent[kind] = undefined;
    };
    for (const name of names.split(" ")) {
      const descriptor = owner && Object.getOwnPropertyDescriptor(owner, name);
      if (!owner || !descriptor?.[part]) continue;
      descriptor[part] = new Proxy(descriptor[part], {
        apply(original, self, args) {
          report(args);
          return apply(original, self, args);
        },
        construct(original, args, subclass) {
          report(args);
          return Reflect.construct(original, args, subclass);
        },
      });
      Object.defineProperty(owner, name, descriptor);
    }
  }

  const outlivesPage = (args: unknown[]): unknown =>
    (args[0] as Request)?.keepalive || (args[1] as RequestInit)?.keepalive;
  watch("store", window, "localStorage sessionStorage", "get");
  watch("store", Document.prototype, "cookie", "set");
  watch("trace", window, "indexedDB caches cookieStore sharedStorage", "get");
  watch("trace", window, "Worker SharedWorker fetchLater webkitRequestFileSystem", "value");
  watch("trace", window, "fetch", "value", outlivesPage);
  watch("trace", Navigator.prototype, "serviceWorker storage storageBuckets credentials", "get");
  watch("trace", Navigator.prototype, "sendBeacon registerProtocolHandler", "value");
  watch("trace", window.Notification, "requestPermission", "value");
  watch("trace", XMLHttpRequest.prototype, "open", "value", (args) => args[3] || `${args[1]}`.includes("@"));
}
