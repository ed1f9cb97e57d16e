import { FOCUSABLE, FRAME, getActiveElement, lineage, native, unseen } from "../dom";

/** What the reader does to the page, apart from pressing keys. */
export function createControls() {
  let disarm = (): void => {};

  /** Focuses the node or the nearest thing around it that takes focus. Tells whether the node itself has it. */
  function focus(node: Node): boolean {
    const [own, ...around] = lineage(node);
    const target = [own, ...around].find((element) => native(element)?.matches(FOCUSABLE)) ?? own;
    const active = getActiveElement();
    // Focus that is already inside a dialog, or on the owner of an active descendant, stays there.
    const isInside = !!target && target !== node && !!active && lineage(active).includes(target);
    if (!isInside && native(active)?.ariaActiveDescendantElement !== node)
      native(target as HTMLElement | undefined)?.focus();
    return getActiveElement() === node;
  }

  /**
   * Lets the next access key click the node. Chromium runs the same code for an access key as for a screen
   * reader's "default action": a trusted click that needs no pointer, whatever covers the element.
   */
  function arm(node: Node, key: string, keepsFocus?: string): boolean {
    const [element] = lineage(node);
    if (!element || !native(element).isConnected) return false;
    // An access key also focuses its element, if that can take focus.
    const borrowed = { accesskey: key, ...(keepsFocus ? { tabindex: null } : {}) };
    const own = Object.fromEntries(Object.keys(borrowed).map((name) => [name, native(element).getAttribute(name)]));
    const setAll = (attributes: Record<string, string | null>): void =>
      unseen(() => {
        for (const [name, value] of Object.entries(attributes)) {
          if (value === null) native(element).removeAttribute(name);
          else native(element).setAttribute(name, value);
        }
      });
    const beforeClick = (): void => {
      disarm();
      // A reader's click comes with these, and some menus open on them.
      const box = native(element).getBoundingClientRect();
      const init = {
        bubbles: true,
        cancelable: true,
        composed: true,
        view: window,
        width: 0,
        height: 0,
        isPrimary: true,
      };
      const at = {
        clientX: box.x + box.width / 2,
        clientY: box.y + box.height / 2,
        pointerId: 1,
        pointerType: "mouse",
      };
      for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup"]) {
        native(element).dispatchEvent(
          new (type.startsWith("pointer") ? PointerEvent : MouseEvent)(type, { ...init, ...at }),
        );
      }
    };
    disarm = () => {
      disarm = () => {};
      onClick = undefined;
      setAll(own);
    };
    onClick = beforeClick;
    if (!document.hasFocus() || native(getActiveElement())?.matches(FRAME)) window.focus();
    setAll(borrowed);
    return true;
  }

  let onClick: (() => void) | undefined;
  const noticeEvent = ({ type, isTrusted }: Event): unknown => type === "click" && isTrusted && onClick?.();
  return { focus, arm, disarm: (): void => disarm(), noticeEvent };
}
