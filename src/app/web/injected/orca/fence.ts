// Sent to the page as source text, so it uses nothing from outside itself.

/**
 * Sends a mark through the browser's accessibility events, behind all that the page has caused so far. The page
 * cannot see it. Tells whether it could.
 */
export function sendFence(mark: string): boolean {
  const { ariaNotify } = Document.prototype as { ariaNotify?(text: string, options: object): void };
  ariaNotify?.call(document, mark, { priority: "high" });
  // The browser sends its events every 150 ms, but at once when a state changes, even on an element that is not shown.
  const hurry = document.createElement("earshot-fence");
  performance.dispatchEvent(new Event("earshot:unseen"));
  document.documentElement.append(hurry);
  hurry.ariaExpanded = "true";
  hurry.remove();
  performance.dispatchEvent(new Event("earshot:seen"));
  return !!ariaNotify;
}
