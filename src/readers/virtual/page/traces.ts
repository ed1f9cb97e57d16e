// Runs in the page's own world before its scripts. It is sent as source text, so it uses nothing from outside itself.

/** Reports the first use of anything by which a page can leave a trace for the next page in its context. */
export function watchForTraces(): void {
  const { apply } = Reflect;
  const dispatch = performance.dispatchEvent.bind(performance);
  let event: Event | undefined = new Event("earshot:trace");

  function watch(
    owner: object | undefined,
    names: string,
    part: "get" | "set" | "value",
    counts?: (args: unknown[]) => unknown,
  ): void {
    const report = (args: unknown[]): void => {
      if (!event || (counts && !counts(args))) return;
      dispatch(event);
      event = undefined;
    };
    for (const name of names.split(" ")) {
      const descriptor = owner && Object.getOwnPropertyDescriptor(owner, name);
      if (!owner || !descriptor?.[part]) continue;
      descriptor[part] = new Proxy(descriptor[part], {
        apply(original, self, args) {
          report(args);
          return apply(original, self, args);
        },
        construct(original, args, kind) {
          report(args);
          return Reflect.construct(original, args, kind);
        },
      });
      Object.defineProperty(owner, name, descriptor);
    }
  }

  const outlivesPage = (args: unknown[]): unknown =>
    (args[0] as Request)?.keepalive || (args[1] as RequestInit)?.keepalive;
  watch(window, "localStorage sessionStorage indexedDB caches cookieStore sharedStorage", "get");
  watch(window, "Worker SharedWorker fetchLater webkitRequestFileSystem", "value");
  watch(window, "fetch", "value", outlivesPage);
  watch(Navigator.prototype, "serviceWorker storage storageBuckets credentials", "get");
  watch(Navigator.prototype, "sendBeacon registerProtocolHandler", "value");
  watch(window.Notification, "requestPermission", "value");
  watch(Document.prototype, "cookie", "set");
  watch(XMLHttpRequest.prototype, "open", "value", (args) => args[3] || `${args[1]}`.includes("@"));
}
