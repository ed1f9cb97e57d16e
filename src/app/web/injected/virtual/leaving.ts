export interface SavedStorage {
  origin: string;
  localStorage: { name: string; value: string }[];
}

/**
 * Has the document put its origin's web storage back as it was saved, as the last thing that it does. Of the page's own listeners,
 * only those that come before these are called, so nothing is written afterwards.
 */
export function clearOnLeaving(saved: SavedStorage[], onCleared: () => void): void {
  const clear = (event: Event): void => {
    event.stopImmediatePropagation();
    localStorage.clear();
    sessionStorage.clear();
    const items = saved.find((each) => each.origin === origin)?.localStorage ?? [];
    for (const { name, value } of items) localStorage.setItem(name, value);
    // Reading cookies waits until those that were written have reached the browser, where they are removed.
    void document.cookie;
    if (event.type === "pagehide") onCleared();
  };
  for (const type of ["pagehide", "visibilitychange", "unload"]) addEventListener(type, clear, true);
}
