import type { Cause } from "../../../../speech/announcement";
import type { Cursor } from "./cursor";
import type { Utterance, Voice } from "./voice";

export type Heard = { cause: Cause; utterance: Utterance } | { cause: "page load" | "live region"; phrase: string };

export type Listener = ReturnType<typeof createListener>;

/** Notices focus, changes to the focused item and live regions, and asks the reader what it says of them. */
export function createListener(voice: Voice, cursor: Cursor, onNews: () => void) {
  const EVENTS = [
    "focusin",
    "focusout",
    "click",
    "input",
    "change",
    "toggle",
    "keyup",
    "hashchange",
    "animationend",
    "transitionend",
    "resize",
  ];
  let records: MutationRecord[] = [];
  let focus: { element: Element; state: string; phrase: string | undefined } | undefined;
  let dialog: Element | null | undefined;
  let isNew = location.href !== "about:blank";
  let hasJumped = false;
  let hasLostFocus = false;

  function notice({ type }: Event): void {
    hasJumped ||= type === "hashchange";
    hasLostFocus ||= type === "focusout";
    cursor.invalidate();
    onNews();
  }
  const observer = new MutationObserver((news) => {
    records = records.concat(news);
    cursor.invalidate();
    onNews();
  });
  observer.observe(document, { attributes: true, characterData: true, childList: true, subtree: true });
  for (const type of EVENTS) addEventListener(type, notice, true);

  const isTextEntry = (element: Element): boolean => element.matches(":read-write");
  const focused = (): Element | undefined =>
    (document.activeElement !== document.body && document.activeElement) || undefined;

  /** What is typed is not spoken back, so the value of a text entry is no part of its state. */
  function stateOf(element: Element): string {
    const { checked, indeterminate, value } = element as HTMLInputElement;
    return [checked, indeterminate, isTextEntry(element) || value, element.matches("[open] > summary")].join();
  }

  function gist(element: Element, utterance: Utterance | undefined): string | undefined {
    const value = isTextEntry(element) && utterance?.value;
    const phrase = value ? utterance.phrase.replace(`, ${value}`, "") : utterance?.phrase;
    // No browser tells a reader that an item's place in its set has changed.
    return phrase?.replace(/, (?:position|set size|level) \w+/g, "");
  }

  async function hearFocus(changes: MutationRecord[]): Promise<Heard[]> {
    const [element, before] = [focused(), focus];
    const hasMoved = element !== before?.element || hasLostFocus;
    hasLostFocus = false;
    if (!element) {
      focus = undefined;
      return [];
    }
    const isTouched = changes.some(
      ({ target, attributeName }) => attributeName !== "style" && element.contains(target),
    );
    if (!hasMoved && !isTouched && stateOf(element) === before?.state) return [];
    const utterance = await voice.describe(element);
    focus = { element, state: stateOf(element), phrase: gist(element, utterance) };
    if (!hasMoved) return utterance && focus.phrase !== before?.phrase ? [{ cause: "change", utterance }] : [];

    cursor.put(element, false);
    const around = element.closest("dialog,[role=dialog],[role=alertdialog]");
    const entered = around && around !== dialog && around !== element ? await voice.describe(around) : undefined;
    dialog = around;
    return [entered, utterance].flatMap((each) => (each ? { cause: "focus", utterance: each } : []));
  }

  async function hearLive(changes: MutationRecord[]): Promise<Heard[]> {
    // The reader says an atomic region again for each node that changed in it.
    const phrases = new Set(await voice.react(changes));
    return [...phrases].filter((phrase) => !/^\w+: $/.test(phrase)).map((phrase) => ({ cause: "live region", phrase }));
  }

  /** All that there is to say since the last call. */
  async function hear(): Promise<Heard[]> {
    const changes = records.concat(observer.takeRecords());
    records = [];
    if (changes.length) cursor.invalidate();
    const title: Heard[] = isNew ? [{ cause: "page load", phrase: document.title.trim() || "Untitled" }] : [];
    const target = (hasJumped || isNew) && document.querySelector(":target");
    isNew = hasJumped = false;
    if (target) cursor.put(target, false);
    return [...title, ...(await hearFocus(changes)), ...(await hearLive(changes))];
  }

  function stop(): void {
    observer.disconnect();
    for (const type of EVENTS) removeEventListener(type, notice, true);
  }

  return { hear, focused, stop };
}
