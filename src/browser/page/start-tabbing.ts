// Sent to the page as source text, so it uses nothing from outside itself.

/**
 * Makes the next Tab go on from just before a node or, without one, from the top of the page or of its modal
 * dialog. Browsers offer no call for that, so a marker takes focus and is gone before the page can see it.
 */
export function startTabbingAt(node?: Node | null): void {
  const unseen = (change: () => void): void => {
    performance.dispatchEvent(new Event("earshot:unseen"));
    change();
    performance.dispatchEvent(new Event("earshot:seen"));
  };
  const focus = document.activeElement as HTMLElement | null;
  const modal = focus?.closest(":modal, [aria-modal=true]") ?? [...document.querySelectorAll(":modal")].at(-1);
  const marker = document.createElement("span");
  marker.style.position = "absolute";
  marker.tabIndex = 1;
  focus?.blur();
  unseen(() => {
    if (node) node.parentNode?.insertBefore(marker, node);
    else (modal ?? document.body ?? document.documentElement).prepend(marker);
    marker.focus({ preventScroll: true });
    // Positive tab indexes come first only when Tab starts from one, so then the marker has to stay for the press.
    const hasOwnOrder =
      !node &&
      [...document.querySelectorAll<HTMLElement>("[tabindex]")].some((each) => each !== marker && each.tabIndex > 0);
    if (hasOwnOrder) addEventListener("focusin", () => unseen(() => marker.remove()), { capture: true, once: true });
    else marker.remove();
  });
}
