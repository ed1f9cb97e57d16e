// A page's last instant in a tab that is to be used again. As when its context is closed, it is not told that it is going.
export interface SavedStorage {
  origin: string;
  localStorage: { name: string; value: string }[];
}

function restoreStorage(saved: SavedStorage[]): void {
  localStorage.clear();
  sessionStorage.clear();
  const items = saved.find((each) => each.origin === origin)?.localStorage ?? [];
  for (const { name, value } of items) localStorage.setItem(name, value);
  // Reading cookies waits until those that were written have reached the browser, where they are removed.
  void document.cookie;
}

/** Call it before the page's scripts run, so that its listeners come first. `onCleared` follows the last write. */
export function watchLeaving(onCleared: () => void, signal: AbortSignal) {
  let plan: { saved: SavedStorage[] | undefined } | undefined;
  const takeOver = (event: Event): void => {
    if (!plan) return;
    event.stopImmediatePropagation();
    if (!plan.saved || !/^(pagehide|visibilitychange|unload)$/.test(event.type)) return;
    restoreStorage(plan.saved);
    if (event.type === "pagehide") onCleared();
  };
  for (const type of ["pagehide", "visibilitychange"]) addEventListener(type, takeOver, { capture: true, signal });
  window.navigation?.addEventListener("navigate", takeOver, { signal });

  /** With `saved`, the origin's web storage is put back to that as the last thing that the document does. */
  return function prepareToLeave(saved?: SavedStorage[]): void {
    plan = { saved };
    // A listener for this one slows down every load.
    addEventListener("unload", takeOver, true);
  };
}
