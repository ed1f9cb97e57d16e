import { listen } from "../events";
import { apply, createWeakMap, listenFirst, microtask, postpone } from "./natives";
import { wrapConstructor, wrapMethod } from "./wrapping";

interface Watcher {
  /** Records of the page's own changes that were waiting when a reader made one. */
  kept: MutationRecord[];
  deliver(): void;
}

interface Link {
  observer: WeakRef<MutationObserver>;
  next: Link | undefined;
}

/**
 * A reader sometimes touches the DOM for an instant. Between the events `earshot:unseen` and `earshot:seen`, the
 * page's focus listeners are not called, and its mutation observers get no record. Those that they had are kept.
 */
export function hideReadersChanges(): void {
  const NativeWeakRef = WeakRef;
  const { takeRecords } = MutationObserver.prototype;
  const { concat } = Array.prototype;
  const watchers = createWeakMap<Watcher>();
  const observers: Pick<Link, "next"> = { next: undefined };
  let isHiding = false;

  function withKept(observer: unknown, records: unknown): MutationRecord[] {
    const watcher = watchers.get(observer);
    if (!watcher?.kept.length) return records as MutationRecord[];
    const { kept } = watcher;
    watcher.kept = [];
    return apply(concat, kept, [records]);
  }

  wrapConstructor("MutationObserver", (create, _, args) => {
    const callback = args[0];
    if (typeof callback !== "function") return create();
    const deliver = (records: MutationRecord[] = []): void => {
      const all = withKept(observer, records);
      if (all.length) apply(callback, observer, [all, observer]);
    };
    args[0] = deliver;
    const observer = create() as MutationObserver;
    watchers.set(observer, { kept: [], deliver });
    observers.next = { observer: new NativeWeakRef(observer), next: observers.next };
    return observer;
  });
  wrapMethod(MutationObserver.prototype, "takeRecords", (call, self) => withKept(self, call()));
  wrapMethod(MutationObserver.prototype, "disconnect", (call, self) => {
    withKept(self, []);
    return call();
  });

  function takeAll(keeps: boolean): void {
    for (let before = observers; before.next; ) {
      const observer = before.next.observer.deref();
      const watcher = watchers.get(observer);
      if (!watcher) {
        before.next = before.next.next;
        continue;
      }
      before = before.next;
      const records: MutationRecord[] = apply(takeRecords, observer, []);
      if (!keeps || !records.length) continue;
      watcher.kept = withKept(observer, records);
      microtask(watcher.deliver);
    }
  }

  listenFirst(window, ["focus", "focusin", "blur", "focusout"], (event) => isHiding && postpone(event));
  listen("unseen", () => {
    takeAll(!isHiding);
    isHiding = true;
  });
  listen("seen", () => {
    takeAll(false);
    isHiding = false;
  });
}
