// Runs in the page's own world before its scripts. It is sent as source text, so it uses nothing from outside itself.

/**
 * A reader sometimes touches the DOM for an instant. Between the events `earshot:unseen` and `earshot:seen`, the
 * page's focus listeners are not called, and its mutation observers are left with nothing to report.
 */
export function installUnseen(): void {
  if (!performance.dispatchEvent(new Event("earshot:has-unseen", { cancelable: true }))) return;
  performance.addEventListener("earshot:has-unseen", (event) => event.preventDefault());

  const { apply } = Reflect;
  const NativeWeakRef = WeakRef;
  const { observe, takeRecords } = MutationObserver.prototype;
  const known = new WeakSet<MutationObserver>();
  const observers = new Set<WeakRef<MutationObserver>>();
  let hiding = false;

  MutationObserver.prototype.observe = new Proxy(observe, {
    apply(original, observer, args) {
      apply(original, observer, args);
      if (!known.has(observer)) observers.add(new NativeWeakRef(observer));
      known.add(observer);
    },
  });
  for (const type of ["focus", "focusin", "blur", "focusout"]) {
    addEventListener(type, (event) => hiding && event.stopImmediatePropagation(), true);
  }
  performance.addEventListener("earshot:unseen", () => {
    hiding = true;
  });
  performance.addEventListener("earshot:seen", () => {
    hiding = false;
    for (const reference of observers) {
      const observer = reference.deref();
      if (observer) apply(takeRecords, observer, []);
      else observers.delete(reference);
    }
  });
}
