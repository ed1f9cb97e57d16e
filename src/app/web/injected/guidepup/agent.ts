import type { Virtual } from "@guidepup/virtual-screen-reader";
import { closest, FOCUSABLE, getActiveElement, lineage, matches, native } from "../dom";
import { startTabbingAt } from "../start-tabbing";
import { createCursor } from "./cursor";
import { isPassword } from "./dom-patches";
import { findUnread } from "./exposure";
import { createListener, type Heard } from "./listener";
import { createVoice } from "./voice";

const TAKES_ENTER = "a[href],area[href],button,summary,input:is([type=submit],[type=reset],[type=button],[type=image])";

/** Speech from a given index on. An answer may be overtaken by a later one, so nothing is dropped once told. */
export interface Report {
  document: number;
  from: number;
  speech: Heard[];
}

export type Agent = ReturnType<typeof createAgent>;

/** What the driver calls in one document. */
export function createAgent(virtual: Virtual) {
  const voice = createVoice(virtual);
  const cursor = createCursor(voice);
  const id = Math.random();
  const alarm = new MessageChannel();
  let isDue = false;
  const listener = createListener(voice, cursor, () => {
    if (!isDue) alarm.port2.postMessage(0);
    isDue = true;
  });
  let queue: Promise<unknown> = Promise.resolve();
  const log: Heard[] = [];
  let wake = (): void => {};

  /** The reader has one cursor and one log, so it is asked one thing at a time. */
  function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = queue.then(work);
    queue = result.catch(() => {});
    return result;
  }

  function add(speech: Heard[]): void {
    log.push(...speech);
    if (speech.length) wake();
  }

  async function listen(): Promise<void> {
    isDue = false;
    add(await listener.hear());
  }

  function report(known: Omit<Report, "speech">): Report {
    const from = known.document === id ? known.from : 0;
    return { document: id, from, speech: log.slice(from) };
  }
  alarm.port1.onmessage = () => inTurn(listen);
  alarm.port2.postMessage(0);

  const elementOf = (node: Node | undefined): Element | undefined => node && lineage(node)[0];

  function bringFocus(isBeforeTab: boolean): void {
    const { node, hasLeftFocus } = cursor.state();
    if (!node || !native(node).isConnected || !hasLeftFocus) return;
    const target = closest(node, FOCUSABLE) as HTMLElement | undefined;
    if (isBeforeTab && !(target === node || (target && matches(target, TAKES_ENTER)))) startTabbingAt(node);
    else if (target === node || !native(target)?.contains(document.activeElement)) native(target)?.focus();
    if (isBeforeTab || document.activeElement === node) cursor.put(node, false);
  }

  return {
    async settle(known: Omit<Report, "speech">): Promise<Report> {
      await inTurn(listen);
      return report(known);
    },
    /** Answers once there is new speech, so that what is said just before the page is left is not lost. */
    async awaitSpeech(known: Omit<Report, "speech">): Promise<Report> {
      if (!report(known).speech.length) {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
      return report(known);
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
      const element = getActiveElement();
      const utterance = element && (await inTurn(() => voice.describe(element)));
      return utterance && { utterance, isPassword: isPassword(element) };
    },
    /** Unheard. The cursor stays on text that is inside what takes focus. */
    async focusCursor(isBeforeTab: boolean): Promise<void> {
      await inTurn(listen);
      if (!cursor.state().hasLeftFocus) return;
      bringFocus(isBeforeTab);
      const { node, hasLeftFocus } = cursor.state();
      const heard = await inTurn(listener.hear);
      if (!getActiveElement() || native(getActiveElement())?.contains(node ?? null)) {
        cursor.put(node, hasLeftFocus);
        add(heard.filter(({ cause }) => cause === "live region"));
      } else add(heard);
    },
    /** Gives the key that activates the item under the cursor, or clicks it where there is none. */
    activate(): "Enter" | "Space" | "clicked" | "gone" {
      const { node } = cursor.state();
      const element = elementOf(node);
      if (!element || !native(node)?.isConnected) return "gone";
      const control = closest(element, FOCUSABLE);
      if (control && control === document.activeElement) {
        if (matches(control, TAKES_ENTER)) return "Enter";
        if (matches(control, "input:is([type=checkbox],[type=radio])")) return "Space";
      }
      for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
        const init = { bubbles: true, cancelable: true, composed: true, view: window, width: 0, height: 0 };
        if (!matches(element, ":disabled")) native(element).dispatchEvent(new PointerEvent(type, init));
      }
      return "clicked";
    },
    /** The function that it gives puts focus and the cursor back, unheard. */
    bookmark() {
      const [{ node, hasLeftFocus }, focus] = [cursor.state(), getActiveElement()];
      return async (): Promise<void> => {
        if (getActiveElement() !== focus) {
          if (focus) native(focus as HTMLElement).focus();
          else startTabbingAt();
          await inTurn(listener.hear);
        }
        cursor.put(node, hasLeftFocus);
      };
    },
    findUnread,
    stop(): void {
      listener.stop();
      wake();
    },
  };
}
