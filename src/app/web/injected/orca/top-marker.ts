// Sent to the page as source text, so it uses nothing from outside itself.

/**
 * Puts an invisible line before everything that Orca can reach, and gives the function that removes it. Orca has no
 * place before the first item, and leaves out what it takes to be known about the item that it is on.
 */
export function addTopMarker(words: string): () => void {
  const unseen = (change: () => void): void => {
    performance.dispatchEvent(new Event("earshot:unseen"));
    change();
    performance.dispatchEvent(new Event("earshot:seen"));
  };
  let focus = document.activeElement;
  let modal = focus?.closest(":modal") ?? [...document.querySelectorAll(":modal")].at(-1);
  for (; focus; focus = focus.shadowRoot?.activeElement ?? null) modal = focus.closest(":modal") ?? modal;
  const marker = document.createElement("earshot-top");
  marker.textContent = words;
  marker.ariaLive = "off";
  marker.style.cssText = "all: initial; position: fixed; top: 0; left: 0; opacity: 0; pointer-events: none";
  unseen(() => (modal ?? document.documentElement).prepend(marker));
  return () => unseen(() => marker.remove());
}
