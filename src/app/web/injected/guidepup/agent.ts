import type { Virtual } from "@guidepup/virtual-screen-reader";
import type { startTabbingAt } from "../start-tabbing";
import type { createCursor } from "./cursor";
import type { createExposure } from "./exposure";
import type { createLens } from "./lens";
import type { createListener, Heard } from "./listener";
import type { createVoice } from "./voice";

export interface Parts {
  createCursor: typeof createCursor;
  createExposure: typeof createExposure;
  createLens: typeof createLens;
  createListener: typeof createListener;
  createVoice: typeof createVoice;
  startTabbingAt: typeof startTabbingAt;
}

export type Agent = ReturnType<typeof createAgent>;

/** What the driver calls in one document. */
export function createAgent(parts: Parts, virtual: Virtual, mask: string, report: (heard: Heard[]) => unknown) {
  const FOCUSABLE = "a[href],area[href],button,input,select,textarea,summary,[tabindex],[contenteditable]";
  const TAKES_ENTER =
    "a[href],area[href],button,summary,input:is([type=submit],[type=reset],[type=button],[type=image])";
  const lens = parts.createLens(mask);
  const exposure = parts.createExposure();
  const voice = parts.createVoice(virtual, lens, exposure);
  const cursor = parts.createCursor(voice, exposure);
  const alarm = new MessageChannel();
  let isDue = false;
  const listener = parts.createListener(voice, cursor, () => {
    if (!isDue) alarm.port2.postMessage(0);
    isDue = true;
  });
  let queue: Promise<unknown> = Promise.resolve();
  let unreported: Heard[] = [];
  let reports: Promise<unknown> | undefined;

  /** The reader has one cursor and one log, so it is asked one thing at a time. */
  function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = queue.then(work);
    queue = result.catch(() => {});
    return result;
  }

  /** Speech waits until the driver has first called, so that a tab that it does not read stays silent. */
  async function listen(): Promise<void> {
    isDue = false;
    unreported = unreported.concat(await listener.hear());
    if (reports && unreported.length) reports = Promise.all([reports, report(unreported.splice(0))]);
  }
  alarm.port1.onmessage = () => inTurn(listen);
  alarm.port2.postMessage(0);

  const elementOf = (node: Node | undefined): HTMLElement | undefined =>
    (node instanceof Element ? (node as HTMLElement) : node?.parentElement) ?? undefined;

  function bringFocus(isBeforeTab: boolean): void {
    const { node, hasLeftFocus } = cursor.state();
    if (!node?.isConnected || !hasLeftFocus) return;
    const target = elementOf(node)?.closest<HTMLElement>(FOCUSABLE);
    if (isBeforeTab && !(target === node || target?.matches(TAKES_ENTER))) parts.startTabbingAt(node);
    else if (target === node || !target?.contains(document.activeElement)) target?.focus();
    if (isBeforeTab || document.activeElement === node) cursor.put(node, false);
  }

  return {
    async settle(): Promise<void> {
      reports ??= Promise.resolve();
      await inTurn(listen);
      await reports;
    },
    view: (known: string | undefined) => inTurn(() => cursor.view(known)),
    land(id: string, index: number): boolean {
      const node = cursor.nodeAt(id, index);
      if (node) cursor.put(node, true);
      return !!node;
    },
    elementAt: (id: string, index: number) => elementOf(cursor.nodeAt(id, index)),
    cursorElement: () => elementOf(cursor.state().node),
    resetCursor: () => cursor.put(undefined, false),
    async describeFocus() {
      const element = listener.focused();
      const utterance = element && (await inTurn(() => voice.describe(element)));
      return utterance && { utterance, isPassword: lens.isPassword(element) };
    },
    /** Unheard. The cursor stays on text that is inside what takes focus. */
    async focusCursor(isBeforeTab: boolean): Promise<void> {
      await inTurn(listen);
      if (!cursor.state().hasLeftFocus) return;
      bringFocus(isBeforeTab);
      const { node, hasLeftFocus } = cursor.state();
      const heard = await inTurn(listener.hear);
      if (!listener.focused() || listener.focused()?.contains(node ?? null)) {
        cursor.put(node, hasLeftFocus);
        unreported.push(...heard.filter(({ cause }) => cause === "live region"));
      } else unreported.push(...heard);
    },
    /** Gives the key that activates the item under the cursor, or clicks it where there is none. */
    activate(): "Enter" | "Space" | "clicked" | "gone" {
      const { node } = cursor.state();
      const element = elementOf(node);
      if (!node?.isConnected || !element) return "gone";
      const control = element.closest(FOCUSABLE);
      if (control === document.activeElement && control?.matches(TAKES_ENTER)) return "Enter";
      if (control === document.activeElement && control?.matches("input:is([type=checkbox],[type=radio])"))
        return "Space";
      for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
        const init = { bubbles: true, cancelable: true, composed: true, view: window, width: 0, height: 0 };
        if (!element.matches(":disabled")) element.dispatchEvent(new PointerEvent(type, init));
      }
      return "clicked";
    },
    /** The function that it gives puts focus and the cursor back, unheard. */
    bookmark() {
      const [{ node, hasLeftFocus }, focus] = [cursor.state(), listener.focused()];
      return async (): Promise<void> => {
        if (listener.focused() !== focus) {
          if (focus) (focus as HTMLElement).focus();
          else parts.startTabbingAt();
          await inTurn(listener.hear);
        }
        cursor.put(node, hasLeftFocus);
      };
    },
    findUnread: exposure.findUnread,
    stop: listener.stop,
  };
}
