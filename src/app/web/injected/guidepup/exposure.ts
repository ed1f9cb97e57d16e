// What the browser passes on to every screen reader, where Guidepup's differs.
import * as dom from "../dom";

const { closest, findAll, matches, native } = dom;
const UNEXPOSED = "[aria-hidden=true],[inert]";
const ALERT = "[role~=alert i]";

/** Elements with a closed shadow root or with `ElementInternals`. */
export const opaqueElements = new WeakSet<Element>();

/** The modal dialog that confines the reader, or the body. */
export function confinement(): Element {
  const modal = dom.getModal();
  return modal && document.contains(modal) ? modal : document.body;
}

/** As `isRendered`, but for text too, and for what is read though it has no box. */
export function isExposed(node: Node): boolean {
  const parent = dom.parentOf(node);
  if (parent && native(parent).closest("select,canvas,map")) return true;
  if (node instanceof Element && getComputedStyle(node).display !== "contents") return dom.isRendered(node);
  if (!parent || matches(parent, "details:not([open])") || dom.shadowOf(parent)) return false;
  return getComputedStyle(parent).contentVisibility !== "hidden" && isExposed(parent);
}

/** Unlike `textContent`, it keeps blocks apart and leaves out what is hidden. */
export function textOf(node: Node): string {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
  if (matches(node, "[aria-hidden=true]") || !isExposed(node)) return "";
  const text = dom.childrenOf(node).map(textOf).join("");
  return getComputedStyle(node).display === "inline" && dom.tagOf(node) !== "br" ? text : ` ${text} `;
}

const isInReach = (element: Element, root: Element): boolean =>
  native(root).contains(element) && !closest(element, UNEXPOSED) && isExposed(element);

export function shownAlerts(): Element[] {
  const root = confinement();
  return [...document.querySelectorAll(ALERT)].filter((alert) => isInReach(alert, root) && textOf(alert).trim());
}

export type Change = Pick<MutationRecord, "type" | "target"> & { addedNodes: Iterable<Node>; removedNodes: unknown };

/** The changes that a browser would pass on: to a region that was there before, and is in reach now. */
export function liveChanges(records: Change[]): Change[] {
  const changes = records.filter(({ type }) => type !== "attributes");
  const added = new Set(changes.flatMap(({ addedNodes }) => [...addedNodes]));
  const root = changes.length ? confinement() : undefined;
  return changes.flatMap(({ type, target, addedNodes, removedNodes }) => {
    const [element] = dom.lineage(target);
    const region = element && closest(element, `${dom.LIVE_REGION},[role~=alertdialog i]`);
    if (!root || !element || !region || dom.lineage(region).some((each) => added.has(each))) return [];
    const kept = [...addedNodes].filter((node) => native(node).isConnected);
    return isInReach(element, root) ? { type, target, addedNodes: kept, removedNodes } : [];
  });
}

/** Whether a user would hear something of this element that Guidepup's reader cannot reach. */
export function hidesContent(element: Element): boolean {
  const root = dom.shadowOf(element);
  if (!root) return opaqueElements.has(element) || (matches(element, "iframe,frame") && element.clientHeight > 1);
  return (
    !!root.querySelector(`${dom.FOCUSABLE},img,[role]`) || [...root.childNodes].some((each) => ownText(each).trim())
  );
}

function ownText(node: Node): string {
  if (!(node instanceof Element)) return textOf(node);
  return matches(node, "slot,style,script,[aria-hidden=true]") ? "" : [...node.childNodes].map(ownText).join("");
}

function hasGeneratedWords(element: Element): boolean {
  // After a slash comes the alternative text, which is what is spoken: https://www.w3.org/TR/css-content-3/#alt
  const spoken = (pseudo: string): string =>
    getComputedStyle(element, pseudo)
      .content.replace(/url\(".*?"\)/g, "")
      .replace(/^.*[")\s] \/ /, "");
  return ["::before", "::after"].some((pseudo) =>
    /"[^"]*[\p{L}\p{N}][^"]*"/u.test(spoken(pseudo).replaceAll('" "', "")),
  );
}

/** The name of the first element with content that Guidepup's reader cannot reach. */
export function findUnread(): string | undefined {
  const root = confinement();
  const unread = findAll("*", root).find(
    (element) => (hidesContent(element) || hasGeneratedWords(element)) && isInReach(element, root),
  );
  return unread && dom.tagOf(unread);
}
