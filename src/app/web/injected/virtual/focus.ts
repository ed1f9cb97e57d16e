import { FRAME, getActiveElement, lineage, native } from "../dom";

export type Focus = ReturnType<typeof watchFocus>;

/** Knows whether focus has moved, or the focused element may sound different, since it was last taken. */
export function watchFocus() {
  let taken: Element | undefined;
  let signature = "";
  let touched = false;

  function current(): Element | undefined {
    const focus = getActiveElement();
    // A frame's own document reports on what has focus inside it.
    return native(focus)?.matches(FRAME) || (window !== top && !document.hasFocus()) ? undefined : focus;
  }

  /** A carousel's `::scroll-button` or `::scroll-marker` has focus, and the DOM names only the carousel. */
  const isOnPseudoElement = (element: Element): boolean => native(element).matches(":focus-within:not(:focus)");

  /** Its parts or states are out of sight of the DOM. */
  const isOpaque = (element: Element): boolean =>
    native(element).localName.includes("-") ||
    isOnPseudoElement(element) ||
    native(element).matches("audio,video,input:is([type^=date],[type=time],[type=month],[type=week]),select");

  function signatureOf(element: Element | undefined): string {
    const { checked, indeterminate, value, selectedIndex } = (native(element) ?? {}) as Record<string, unknown>;
    return [
      checked,
      indeterminate,
      value,
      selectedIndex,
      native(element)?.matches(":open"),
      element && isOnPseudoElement(element),
      native(element)?.ariaActiveDescendantElement?.isConnected,
    ].join();
  }

  function notice(records: MutationRecord[]): void {
    if (!taken || touched) return;
    const around = new Set<Node>(lineage(taken));
    const labels = [
      ...(native(taken).ariaLabelledByElements ?? []),
      ...(native(taken as HTMLInputElement).labels ?? []),
    ];
    const parts = [taken, native(taken).ariaActiveDescendantElement, ...labels];
    touched = records.some(
      ({ target, attributeName }) =>
        attributeName !== "style" &&
        ((!!attributeName && around.has(target)) || parts.some((part) => native(part)?.contains(target))),
    );
  }

  function touch(): void {
    touched = true;
  }

  function noticeEvent({ type }: Event): void {
    if (taken && (/^(click|toggle|change)$/.test(type) || (type.startsWith("key") && isOpaque(taken)))) touched = true;
  }

  const hasChanges = (): boolean => touched || current() !== taken || signatureOf(taken) !== signature;

  /** Keys go to a select's open list without the page hearing of them. */
  const isOutOfSight = (): boolean => !!native(taken)?.matches("select:open");

  function take(): Element | undefined {
    taken = current();
    signature = signatureOf(taken);
    touched = false;
    return taken;
  }

  const isHeld = (): boolean => !!taken;
  return { isHeld, notice, noticeEvent, hasChanges, isOutOfSight, isOnPseudoElement, touch, take };
}
