import { closest, findAll, getActiveElement, native, unseen } from "../dom";

const TAG = "earshot-top";
const world = globalThis as { earshotTopMarker?: Element };

/**
 * Puts an invisible line before everything that a reader can reach. A real reader has no place before the first item,
 * and leaves out what it takes to be known about the item that it is on.
 */
export function addTopMarker(words: string): true {
  const focus = getActiveElement();
  const modal = (focus && closest(focus, ":modal")) ?? findAll(":modal").at(-1);
  const marker = document.createElement(TAG);
  marker.textContent = words;
  marker.ariaLive = "off";
  marker.style.cssText = "all: initial; position: fixed; top: 0; left: 0; opacity: 0; pointer-events: none";
  removeTopMarker();
  world.earshotTopMarker = marker;
  unseen(() => native(modal ?? document.documentElement).prepend(marker));
  return true;
}

export function removeTopMarker(): void {
  const [marker, selection] = [world.earshotTopMarker, getSelection()];
  // A caret that was left in it would fall on the first item, and Orca would follow that in silence.
  if (marker?.contains(selection?.anchorNode ?? null)) selection?.removeAllRanges();
  unseen(() => marker?.remove());
}
