import { tell } from "../events";
import { type Around, prototypeOf, wrapAccessor, wrapConstructor, wrapMethod } from "./wrapping";

/**
 * Reports the first use of anything by which a page can leave something for the next page in its context:
 * `store` for web storage and cookies, `database` for what else a wipe can undo, and `trace` for the rest. Each
 * request that may outlive the page is a `beacon`.
 */
export function watchForTraces(): void {
  const told = { store: false, database: false, trace: false, beacon: false };

  function watch(
    kind: keyof typeof told,
    owner: object | undefined,
    names: string,
    part: "get" | "set" | "value" | "new",
    counts?: (args: unknown[]) => unknown,
  ): void {
    const report: Around = (call, _, args) => {
      if (!told[kind] && (!counts || counts(args))) told[kind] = tell(kind) && kind !== "beacon";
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
  watch("database", window, "indexedDB caches", "get");
  watch("database", Navigator.prototype, "storage", "get");
  // A worker ends with its page, but has the same databases.
  watch("database", window, "Worker", "new");
  watch("trace", window, "sharedStorage", "get");
  watch("trace", prototypeOf("CookieStore"), "set delete", "value");
  watch("trace", prototypeOf("CredentialsContainer"), "get create store preventSilentAccess", "value");
  watch("trace", window, "SharedWorker", "new");
  watch("trace", prototypeOf("ServiceWorkerContainer"), "register", "value");
  watch("trace", window, "fetchLater webkitRequestFileSystem", "value");
  watch("beacon", window, "fetch", "value", outlivesPage);
  watch("trace", Navigator.prototype, "storageBuckets", "get");
  watch("beacon", Navigator.prototype, "sendBeacon", "value");
  watch("trace", Navigator.prototype, "registerProtocolHandler", "value");
  watch("trace", window.Notification, "requestPermission", "value");
  watch("trace", XMLHttpRequest.prototype, "open", "value", (args) => args[3] || /@/.test(`${args[1]}`));
}
