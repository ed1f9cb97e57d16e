import { tell } from "../events";
import { type Around, wrapAccessor, wrapConstructor, wrapMethod } from "./wrapping";

/**
 * Reports the first use of anything by which a page can leave something for the next page in its context:
 * `store` for what a wipe can undo, and `trace` for the rest.
 */
export function watchForTraces(): void {
  const told = { store: false, trace: false };

  function watch(
    kind: "store" | "trace",
    owner: object | undefined,
    names: string,
    part: "get" | "set" | "value" | "new",
    counts?: (args: unknown[]) => unknown,
  ): void {
    const report: Around = (call, _, args) => {
      if (!told[kind] && (!counts || counts(args))) told[kind] = tell(kind);
      return call();
    };
    for (const name of names.split(" ")) {
      if (part === "new") wrapConstructor(name, report);
      else if (part === "value") wrapMethod(owner, name, report);
      else wrapAccessor(owner, name, part, report);
    }
  }

  const outlivesPage = (args: unknown[]): unknown =>
    (args[0] as Request)?.keepalive || (args[1] as RequestInit)?.keepalive;
  watch("store", window, "localStorage sessionStorage", "get");
  watch("store", Document.prototype, "cookie", "set");
  watch("trace", window, "indexedDB caches cookieStore sharedStorage", "get");
  watch("trace", window, "Worker SharedWorker", "new");
  watch("trace", window, "fetchLater webkitRequestFileSystem", "value");
  watch("trace", window, "fetch", "value", outlivesPage);
  watch("trace", Navigator.prototype, "serviceWorker storage storageBuckets credentials", "get");
  watch("trace", Navigator.prototype, "sendBeacon registerProtocolHandler", "value");
  watch("trace", window.Notification, "requestPermission", "value");
  watch("trace", XMLHttpRequest.prototype, "open", "value", (args) => args[3] || /@/.test(`${args[1]}`));
}
