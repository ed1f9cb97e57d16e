import { isFirstInstall, listen } from "./events";
import { apply, construct, wrapMethod } from "./wrapping";

/**
 * A reader sometimes touches the DOM for an instant. Between the events `earshot:unseen` and `earshot:seen`, the
 * page's focus listeners are not called, and its mutation observers get no record. Those that they had are kept.
 */
export function installUnseen(): void {
  if (!isFirstInstall("unseen")) return;
  const { WeakRef: NativeWeakRef, queueMicrotask } = window;
  const { takeRecords } = MutationObserver.prototype;
  const watchers = new WeakMap<object, { kept: MutationRecord[]; deliver(): void }>();
  const observers = new Set<WeakRef<MutationObserver>>();
  let isHiding = false;

  const withKept = (observer: unknown, records: MutationRecord[]): MutationRecord[] => [
    ...(watchers.get(observer as object)?.kept.splice(0) ?? []),
    ...records,
  ];

  window.MutationObserver = new Proxy(MutationObserver, {
    construct(original, [callback], subclass) {
      const call = (records: MutationRecord[]): unknown => {
        const all = withKept(observer, records);
        return all.length && apply(callback, observer, [all, observer]);
      };
      const observer: MutationObserver = construct(
        original,
        [typeof callback === "function" ? call : callback],
        subclass,
      );
      watchers.set(observer, { kept: [], deliver: () => call([]) });
      observers.add(new NativeWeakRef(observer));
      return observer;
    },
  });
  wrapMethod(MutationObserver.prototype, "takeRecords", (call, self) => withKept(self, call() as MutationRecord[]));
  wrapMethod(MutationObserver.prototype, "disconnect", (call, self) => {
    withKept(self, []);
    return call();
  });

  function takeAll(keeps: boolean): void {
    for (const reference of observers) {
      const observer = reference.deref();
      const watcher = observer && watchers.get(observer);
      if (!watcher) observers.delete(reference);
      const records: MutationRecord[] = watcher ? apply(takeRecords, observer, []) : [];
      if (!watcher || !keeps || !records.length) continue;
      watcher.kept = watcher.kept.concat(records);
      queueMicrotask(watcher.deliver);
    }
  }

  for (const type of ["focus", "focusin", "blur", "focusout"]) {
    addEventListener(type, (event) => isHiding && event.stopImmediatePropagation(), true);
  }
  listen("unseen", () => {
    takeAll(!isHiding);
    isHiding = true;
  });
  listen("seen", () => {
    takeAll(false);
    isHiding = false;
  });
}
