// Sent to the page as source text, so it uses nothing from outside itself.

/** Adds a tab stop beyond the page's last one, or before its first. The page's scripts are not told. */
export function addEdge(isAtStart: boolean): { hasFocus(): boolean; remove(): void } {
  const unseen = (change: () => void): void => {
    performance.dispatchEvent(new Event("earshot:unseen"));
    change();
    performance.dispatchEvent(new Event("earshot:seen"));
  };
  const edge = document.createElement("span");
  edge.style.position = "fixed";
  // In a closed root, a script that looks for its last control does not find this one.
  if (isAtStart) edge.tabIndex = 1;
  else edge.attachShadow({ mode: "closed" }).appendChild(document.createElement("span")).tabIndex = 0;
  let focus = document.activeElement;
  let parent = focus?.closest(":modal");
  while (focus?.shadowRoot && !parent) {
    parent = focus.shadowRoot.querySelector(":modal");
    focus = focus.shadowRoot.activeElement;
  }
  unseen(() => (parent ?? document.body)[isAtStart ? "prepend" : "append"](edge));
  return { hasFocus: () => edge.matches(":focus-within"), remove: () => unseen(() => edge.remove()) };
}
