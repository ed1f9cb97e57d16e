// Stops the calls by which a script opens a window or sends data. It runs in pages and in their workers.
import { isFirstInstall, listen, tell } from "../../events";
import { wrapMethod } from "../../main-world/wrapping";

/** Gives a function that tells whether a call is to be stopped. Nothing if this guard is there already. */
function raise(guard: string): ((what: string) => boolean) | undefined {
  if (!isFirstInstall(guard)) return void tell(`raise-${guard}`);
  let [isUp, hasStopped] = [true, false];
  listen(`raise-${guard}`, () => {
    isUp = true;
  });
  listen("lift-guard", () => {
    isUp = false;
  });
  listen("has-stopped", (event) => {
    if (hasStopped) event.preventDefault();
    hasStopped = false;
  });
  return (what) => {
    if (isUp) tell("stopped", what);
    hasStopped ||= isUp && what !== "window";
    return isUp;
  };
}

export const hasStopped = (): boolean => !tell("has-stopped");
export const liftGuard = (): boolean => tell("lift-guard");

export function guardWindows(): void {
  const stops = raise("window-guard");
  if (!stops) return;
  const isNew = (target: unknown): boolean => !/^_(?:self|top|parent)$/i.test(`${target}`);
  wrapMethod(window, "open", (call, _, args) => (isNew(args[1]) && stops("window") ? null : call()));
  wrapMethod(HTMLFormElement.prototype, "submit", (call, form) => {
    const target = Element.prototype.getAttribute.call(form, "target");
    return target && isNew(target) && stops("window") ? undefined : call();
  });
  // A click on a link that is not in the page reaches no listener of ours.
  const unlessLoose = (call: () => unknown, self: unknown): unknown => {
    const isLoose = self instanceof HTMLAnchorElement && !self.isConnected && self.target && isNew(self.target);
    return isLoose && stops("window") ? false : call();
  };
  wrapMethod(HTMLElement.prototype, "click", unlessLoose);
  wrapMethod(EventTarget.prototype, "dispatchEvent", unlessLoose);
}

/** The network stops requests too, but not those that a service worker would keep, or that outlive their page. */
export function guardRequests(): void {
  const stops = raise("request-guard");
  if (!stops) return;
  const scope = globalThis as unknown as Record<string, (new () => object) | undefined>;
  const changesData = (method: unknown): boolean => !/^(?:get|head)$/i.test(`${method ?? "GET"}`);
  const isUnsafe = (args: unknown[]): boolean =>
    changesData((args[1] as RequestInit | undefined)?.method ?? (args[0] as Request | undefined)?.method);
  const refusal = (): TypeError => new TypeError("Failed to fetch");

  wrapMethod(globalThis, "fetch", (call, _, args) =>
    isUnsafe(args) && stops("request") ? (async () => Promise.reject(refusal()))() : call(),
  );
  wrapMethod(globalThis, "fetchLater", (call, _, args) =>
    isUnsafe(args) && stops("request") ? { activated: false } : call(),
  );
  wrapMethod(scope.Navigator?.prototype, "sendBeacon", (call) => stops("request") || call());
  const unsafe = new WeakSet<object>();
  wrapMethod(scope.XMLHttpRequest?.prototype, "open", (call, request, args) => {
    unsafe[changesData(args[0]) ? "add" : "delete"](request as object);
    return call();
  });
  wrapMethod(scope.XMLHttpRequest?.prototype, "send", (call, request) =>
    unsafe.has(request as object) && stops("request") ? undefined : call(),
  );
  for (const socket of ["WebSocket", "RTCDataChannel"]) {
    wrapMethod(scope[socket]?.prototype, "send", (call) => (stops("message") ? undefined : call()));
  }
  // What these send cannot be watched, so none is made.
  for (const name of ["SharedWorker", "WebTransport", "WebSocketStream"]) {
    const original = scope[name];
    if (!original) continue;
    scope[name] = new Proxy(original, {
      construct(target, args, subclass) {
        if (stops("message")) throw new DOMException(`${name} is not allowed during the audit.`, "SecurityError");
        return Reflect.construct(target, args, subclass);
      },
    });
  }
}
