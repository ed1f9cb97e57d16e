// What a real reader's driver asks about, or does to, the element that has focus.
import { closest, findAll, getActiveElement, matches, native, tagOf } from "../dom";

/** Facts that tell how to take a reader's words. None of them is ever reported as speech. */
export interface FocusFacts {
  /** The ARIA role of the element, or of its active descendant. */
  role: string | undefined;
  /** A custom element can take a role where a script cannot look. */
  mayHaveUnseenRole: boolean;
  /** What a spoken name of the element could be. */
  names: string[];
  /** An HTML field that has nothing a browser would make a name of. */
  isUnnamedField: boolean;
  isLink: boolean;
  /** The `type` of an `<input>`. */
  inputType: string | undefined;
}

const world = globalThis as { earshotIds?: WeakMap<Element, string> };
const tidy = (text: string | null | undefined): string => text?.replace(/\s+/g, " ").trim() ?? "";

/** The same for one element, and different for every other in any document. The element is not touched. */
export function identify(element: Element): string {
  world.earshotIds ??= new WeakMap();
  const id = world.earshotIds.get(element) ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
  world.earshotIds.set(element, id);
  return id;
}

export function identifyFocus(): string | undefined {
  const focus = getActiveElement();
  return focus && identify(focus);
}

export function readFocusFacts(element: Element): FocusFacts {
  const focus = native(element as HTMLInputElement);
  const item = focus.ariaActiveDescendantElement ?? element;
  const role =
    native(item).role ?? (matches(item, "select:is([multiple],[size]:not([size='1']))") ? "listbox" : undefined);
  const labels = [...(focus.labels ?? []), ...(focus.ariaLabelledByElements ?? [])];
  const own = ["aria-label", "title", "placeholder"].map((name) => focus.getAttribute(name));
  // A label around a select holds the text of its options too.
  const textOf = (label: Element): string | undefined =>
    native(label).textContent?.replace(
      label !== element && native(label).contains(element) ? (focus.textContent ?? "") : "",
      "",
    );
  const texts = [...own, ...labels.map(textOf)].map(tidy).filter(Boolean);
  const isNamed = texts.length > 0 || labels.some((label) => findAll("[alt],[aria-label],slot", label).length);
  return {
    role,
    mayHaveUnseenRole: !role && tagOf(item).includes("-"),
    names: closest(element, "[aria-hidden=true]") ? [] : [...texts, tidy(focus.textContent)],
    isLink: matches(element, "a[href]:not([role]),[role=link]"),
    inputType: element instanceof HTMLInputElement ? element.type : undefined,
    isUnnamedField: matches(element, "input,select,textarea") && !isNamed,
  };
}

export function isInModalDialog(element: Element): boolean {
  return !!closest(element, "dialog:modal");
}

export function blur(element: Element): void {
  native(element as HTMLElement).blur();
}

/** Pages often make an element focusable only until it loses focus, as GOV.UK's error summary does. */
export function focusAgain(target: Element): void {
  const element = native(target as HTMLElement);
  element.focus();
  if (element.matches(":focus") || element.hasAttribute("tabindex")) return;
  element.setAttribute("tabindex", "-1");
  element.addEventListener("blur", () => element.removeAttribute("tabindex"), { once: true });
  element.focus();
}

export function isAllSelected(field: Element): boolean {
  const isField = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  return isField && field.value.length > 0 && String(getSelection()).length === field.value.length;
}

export function selectAll(field: Element): void {
  if (!isAllSelected(field)) (field as HTMLInputElement).select();
}
