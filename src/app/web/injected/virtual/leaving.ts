/**
 * Has the document empty its origin's web storage as the last thing that it does. Of the page's own listeners,
 * only those that come before these are called, so nothing is written afterwards.
 */
export function clearOnLeaving(onCleared: () => void): void {
  const clear = (event: Event): void => {
    event.stopImmediatePropagation();
    localStorage.clear();
    sessionStorage.clear();
    // Reading cookies waits until those that were written have reached the browser, where they are removed.
    void document.cookie;
    if (event.type === "pagehide") onCleared();
  };
  for (const type of ["pagehide", "visibilitychange", "unload"]) addEventListener(type, clear, true);
}
