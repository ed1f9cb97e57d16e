/** Takes over the element that the reader has offered, which may be from another isolated world. */
export function collectOffered(): unknown {
  let offered: unknown = null;
  const receive = (event: Event): void => {
    offered = (event as FocusEvent).relatedTarget;
  };
  performance.addEventListener("earshot:offered", receive, { once: true });
  performance.dispatchEvent(new Event("earshot:collect"));
  return offered;
}
