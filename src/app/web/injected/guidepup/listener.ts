// Notices focus, changes to the focused item and live regions, and asks the reader what it says of them.
import type { Cause } from "../../../../speech/announcement";
import { getActiveElement, lineage, matches, native, tagOf } from "../dom";
import { listen, tell } from "../events";
import type { Cursor } from "./cursor";
import { type Change, hidesContent, liveChanges, opaqueElements, shownAlerts } from "./exposure";
import type { Utterance, Voice } from "./voice";

export type Heard =
  | { cause: Cause; utterance: Utterance }
  | { cause: "page load" | "live region"; phrase: string }
  | { cause: "out of reach"; tag: string };

const EVENTS = "focusin focusout click input change toggle keyup hashchange animationend transitionend resize invalid";
const NAMED_ON_ENTERING = "dialog,fieldset,[role=dialog],[role=alertdialog],[role=group],[role=radiogroup]";

const isTextEntry = (element: Element): boolean => matches(element, ":read-write");

/** What is typed is not spoken back, so the value of a text entry is no part of its state. */
function stateOf(element: Element): string {
  const { checked, indeterminate, value, popoverTargetElement: popover } = native(element as HTMLInputElement);
  const isOpen = matches(element, "[open] > summary") || (!!popover && matches(popover, ":popover-open"));
  return [checked, indeterminate, isTextEntry(element) || value, isOpen].join();
}

function gist(element: Element, utterance: Utterance | undefined): string | undefined {
  const value = isTextEntry(element) && utterance?.value;
  const phrase = value ? utterance.phrase.replace(`, ${value}`, "") : utterance?.phrase;
  // No browser tells a reader that an item's place in its set has changed.
  return phrase?.replace(/, (?:position|set size|level) \w+/g, "");
}

/** `onChange` is called when there may be something to say. */
export function createListener(voice: Voice, cursor: Cursor, onChange: () => void) {
  const stopping = new AbortController();
  const { signal } = stopping;
  let records: Change[] = [];
  /** What the page added before this listener came, as it was added together. */
  let early: Change[][] = [[]];
  let notices: string[] = [];
  let invalid: Event[] = [];
  let focus: { element: Element; state: string; phrase: string | undefined } | undefined;
  let groups: Element[] = [];
  let isNew = location.href !== "about:blank";
  let hasJumped = false;
  let hasLostFocus = false;

  function notice(event?: Event): void {
    hasJumped ||= event?.type === "hashchange";
    hasLostFocus ||= event?.type === "focusout";
    if (event?.type === "invalid" && tell("is-checking")) invalid.push(event);
    cursor.invalidate();
    onChange();
  }
  const observer = new MutationObserver((changes) => {
    records = records.concat(changes);
    notice();
  });
  observer.observe(document, { attributes: true, characterData: true, childList: true, subtree: true });
  for (const type of EVENTS.split(" ")) addEventListener(type, notice, { capture: true, signal });

  const addEarly = (node: Node, target = node.parentNode): unknown =>
    target && early.at(-1)?.push({ type: "childList", target, addedNodes: [node], removedNodes: [] });
  listen("added", ({ relatedTarget }) => addEarly(native(relatedTarget as Node)), signal);
  listen("added-together", () => early.push([]), signal);
  listen("opaque", ({ relatedTarget }) => opaqueElements.add(relatedTarget as Element), signal);
  listen("notified", ({ detail }) => notices.push(String(detail)) && notice(), signal);
  tell("guidepup-started");
  // An alert that came with the page is silent.
  const addedEarly = new Set(early.flat().flatMap(({ addedNodes }) => [...addedNodes]));
  let alerts = shownAlerts().filter((alert) => !lineage(alert).some((each) => addedEarly.has(each)));

  async function hearFocus(changes: Change[]): Promise<Heard[]> {
    const [element, before] = [getActiveElement(), focus];
    const hasMoved = element !== before?.element || hasLostFocus;
    hasLostFocus = false;
    if (!element) {
      focus = undefined;
      return [];
    }
    const holder = document.activeElement as Element;
    if (holder !== element || hidesContent(element)) return [{ cause: "out of reach", tag: tagOf(holder) }];
    const isTouched = changes.some(
      (change) => (change as MutationRecord).attributeName !== "style" && native(element).contains(change.target),
    );
    if (!hasMoved && !isTouched && stateOf(element) === before?.state) return [];
    const utterance = await voice.describe(element);
    focus = { element, state: stateOf(element), phrase: gist(element, utterance) };
    if (!hasMoved) {
      return utterance && !utterance.isContent && focus.phrase !== before?.phrase
        ? [{ cause: "change", utterance }]
        : [];
    }

    cursor.put(element, false);
    const around = lineage(element).filter((each) => matches(each, NAMED_ON_ENTERING));
    const entered: (Utterance | undefined)[] = [];
    for (const group of around.toReversed()) {
      if (group !== element && !groups.includes(group)) entered.push(await voice.describe(group));
    }
    groups = around;
    return [...entered.filter((each) => !each?.isContent), utterance].flatMap((each) =>
      each ? { cause: "focus", utterance: each } : [],
    );
  }

  /** A browser shows, and a reader says, the message of the field that it gives focus to. */
  function hearValidation(): string[] {
    const field = getActiveElement() as HTMLInputElement | undefined;
    const isShown = invalid.some(({ target, defaultPrevented }) => target === field && !defaultPrevented);
    invalid = [];
    return isShown && field?.validationMessage ? [`assertive: ${field.validationMessage}`] : [];
  }

  async function hearLive(changes: Change[]): Promise<Heard[]> {
    const batches = [...early, changes].filter((batch) => batch.length);
    early = [];
    const shown = batches.length ? shownAlerts() : alerts;
    // The reader knows only changes within a region, but an alert speaks when it appears.
    const appeared = shown
      .filter((alert) => !alerts.includes(alert))
      .map(
        (target): Change => ({ type: "childList", target, addedNodes: native(target).childNodes, removedNodes: [] }),
      );
    alerts = shown;
    // The reader says an atomic region again for each node that changed in it.
    const spoken = new Set(await voice.react([...batches.flatMap(liveChanges), ...appeared]));
    const phrases = [...spoken, ...hearValidation(), ...notices].filter((phrase) => !/^\w+: $/.test(phrase));
    notices = [];
    return phrases.map((phrase) => ({ cause: "live region", phrase }));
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
    stopping.abort();
  }

  return { hear, stop };
}
