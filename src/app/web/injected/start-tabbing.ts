import { findAll, getActiveElement, getModal, native, ownerOf, unseen } from "./dom";

/**
 * Makes the next Tab go on from just before a node or, without one, from the top of the page or of its modal
 * dialog. Browsers offer no call for that, so a marker takes focus and is gone before the page can see it.
 */
export function startTabbingAt(node?: Node | null): void {
  const next = node && (ownerOf(node) ?? node);
  const top = next ? undefined : (getModal() ?? document.body ?? document.documentElement);
  const marker = document.createElement("span");
  marker.style.position = "absolute";
  marker.tabIndex = 1;
  native(getActiveElement() as HTMLElement | undefined)?.blur();
  // Positive tab indexes come first only when Tab starts from one, so then the marker has to stay for the press.
  const hasOwnOrder = !next && findAll("[tabindex]").some((each) => native(each as HTMLElement).tabIndex > 0);
  unseen(() => {
    if (next) native(native(next).parentNode)?.insertBefore(marker, next);
    else native(top)?.prepend(marker);
    marker.focus({ preventScroll: true });
    if (hasOwnOrder) addEventListener("focusin", () => unseen(() => marker.remove()), { capture: true, once: true });
    else marker.remove();
  });
}
