export type Exposure = ReturnType<typeof createExposure>;

/** What the browser keeps from every screen reader, and Guidepup's would say. All of it only withholds speech. */
export function createExposure() {
  /** The modal dialog that confines the reader, or the body. */
  function confinement(): Element {
    const modal = document.activeElement?.closest(":modal, [aria-modal=true]");
    return modal ?? [...document.querySelectorAll(":modal")].at(-1) ?? document.body;
  }

  /** False inside closed details, for content with no slot, and for all that CSS hides. */
  function isRendered(node: Node): boolean {
    const parent = node.parentElement;
    if (parent?.closest("select,canvas,map")) return true;
    if (node instanceof Element && node.checkVisibility({ visibilityProperty: true })) return true;
    if (node instanceof Element && getComputedStyle(node).display !== "contents") return false;
    if (!parent || parent.matches("details:not([open])") || (parent.shadowRoot && !(node as Text).assignedSlot))
      return false;
    return getComputedStyle(parent).contentVisibility !== "hidden" && isRendered(parent);
  }

  /** Unlike `textContent`, it keeps blocks apart and leaves out what is hidden. */
  function textOf(node: Node): string {
    if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
    if (node.ariaHidden === "true" || !isRendered(node)) return "";
    const text = Array.from(node.childNodes, textOf).join("");
    return getComputedStyle(node).display === "inline" && node.localName !== "br" ? text : ` ${text} `;
  }

  /** The changes that a browser would pass on: to a region that was there before, and is in reach now. */
  function liveChanges(records: MutationRecord[]): MutationRecord[] {
    const changes = records.filter(({ type }) => type !== "attributes");
    const added = new Set(changes.flatMap(({ addedNodes }) => [...addedNodes]));
    const isNew = (node: Node | null): boolean => !!node && (added.has(node) || isNew(node.parentNode));
    const root = changes.length ? confinement() : undefined;
    return changes.flatMap(({ type, target, addedNodes, removedNodes }) => {
      const element = target instanceof Element ? target : target.parentElement;
      const region = element?.closest(
        "[aria-live],output,[role~=alert],[role~=alertdialog],[role~=status],[role~=log]",
      );
      if (!element || !region || (isNew(region) && region.role !== "alert")) return [];
      if (!root?.contains(element) || element.closest("[aria-hidden=true],[inert]") || !isRendered(element)) return [];
      const kept = [...addedNodes].filter((node) => node.isConnected);
      return { type, target, addedNodes: kept, removedNodes } as unknown as MutationRecord;
    });
  }

  /** The name of an element whose content a user hears and Guidepup's reader cannot reach. */
  function findUnread(): string | undefined {
    const hasContent = (root: ShadowRoot): boolean =>
      !!root.querySelector("a[href],button,input,select,textarea,img,[role]") ||
      [...root.childNodes].some((child) => textOf(child).trim());
    return [...confinement().querySelectorAll("*")].find(
      (element) =>
        (element.shadowRoot ? hasContent(element.shadowRoot) : element.matches("iframe") && element.clientHeight > 1) &&
        isRendered(element) &&
        !element.closest("[aria-hidden=true],[inert]"),
    )?.localName;
  }

  return { confinement, findUnread, isRendered, textOf, liveChanges };
}
