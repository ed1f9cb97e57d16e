// What the page knows of a control that is about to be operated.
import { closest, FOCUSABLE, findAll, getActiveElement, lineage, matches, native, tagOf } from "../dom";

/** A label is operated for its control, and text for the control around it. */
export function isDisabled(element: Element): boolean {
  const label = matches(element, FOCUSABLE) ? undefined : (closest(element, "label") as HTMLLabelElement | undefined);
  const control = closest(element, `${FOCUSABLE},option,[role]`);
  const operated = label?.control && !(control && lineage(control).includes(label)) ? label.control : control;
  const isMarked = (each: Element): boolean => {
    const marked = closest(each, "[aria-disabled]");
    return !!marked && matches(marked, "[aria-disabled=true i]");
  };
  return isMarked(element) || (!!operated && (isMarked(operated) || matches(operated, ":disabled:not(fieldset)")));
}

/** Focus is on the element or inside it, or on a widget that points to it, or the element is text in an editor. */
export function holdsFocus(element: Element): boolean {
  // The element's own root tells of focus also when it is a closed one.
  const focus = (native(element).getRootNode() as Document | ShadowRoot).activeElement;
  const active = getActiveElement();
  const around = lineage(element);
  if (!active || !focus) return false;
  if ([focus, active].some((each) => lineage(each).includes(element))) return true;
  const pointedTo = native(active).ariaActiveDescendantElement;
  const isEditor = native(active as HTMLElement).isContentEditable || matches(active, "select, input, textarea");
  return (!!pointedTo && around.includes(pointedTo)) || (isEditor && around.includes(active));
}

/** The `type` of an input as the browser supports it, or else the tag. */
export function kindOf(element: Element): string {
  return element instanceof HTMLInputElement ? element.type : tagOf(element);
}

/**
 * Gives an input a value as its picker or its list does. For a date, the keys that would do so depend on the browser's
 * locale. Tells what the value is in the field's own form, which is empty if it is not valid, and what the field holds.
 */
export function pick(element: Element, value: string): { wanted: string; held: string } {
  const field = element as HTMLInputElement;
  const { value: wanted } = Object.assign(document.createElement("input"), { type: field.type }, { value });
  if (wanted || !value) {
    field.value = wanted;
    field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }
  return { wanted, held: field.value };
}

/** The highest value of a spin button, and its present one. */
export function rangeOf({ ariaValueMax, ariaValueNow }: Element): { most: number; now: number } {
  return { most: Number(ariaValueMax ?? Number.NaN), now: Number(ariaValueNow ?? Number.NaN) };
}

export interface NativeOption {
  name: string;
  isDisabled: boolean;
  /** It is selected in a multiple select, and stays so when another is chosen. */
  isKept: boolean;
  /** Its place in a select, or what it puts into an input that has a list of suggestions. */
  choice: number | string;
}

/** Nothing unless the browser itself draws the field's list. */
export function optionsOf(field: Element): NativeOption[] | undefined {
  const isSelect = field instanceof HTMLSelectElement;
  const options = isSelect ? field.options : field instanceof HTMLInputElement ? field.list?.options : undefined;
  if (!options) return undefined;
  return [...options]
    .filter((option) => !isSelect || getComputedStyle(option).display !== "none")
    .flatMap((option) => {
      const names = isSelect ? [option.ariaLabel || option.label] : new Set([option.value, option.label]);
      const choice = isSelect ? option.index : option.value;
      const isKept = isSelect && field.multiple && option.selected;
      return [...names].map((name) => ({ name, choice, isKept, isDisabled: option.matches(":disabled") }));
    });
}

/** What an element that only acts as a field shows. Nothing if the browser itself puts typed text into it. */
export function shownByWidget(element: Element): string | undefined {
  const focus = getActiveElement() ?? element;
  const isEditable = (each: Element): boolean =>
    matches(each, "input, textarea") ||
    native(each as HTMLElement).isContentEditable ||
    !!Reflect.get(each, "editContext");
  if (isEditable(element) || isEditable(focus)) return undefined;
  if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.label ?? "";
  return element.ariaValueText ?? element.ariaValueNow ?? element.textContent?.trim() ?? "";
}

/** Whether an option is one of this field's. A list that no field claims, and that takes no focus, may be anyone's. */
export function offers(field: Element, option: Element): boolean {
  const around = lineage(option);
  const popupsOf = (owner: Element): Element[] => {
    const root = owner.getRootNode() as Document | ShadowRoot;
    const ids = `${owner.getAttribute("aria-controls")} ${owner.getAttribute("aria-owns")}`.split(/\s+/);
    return ids.flatMap((id) => root.getElementById(id) ?? []);
  };
  const claims = (owner: Element): boolean => [owner, ...popupsOf(owner)].some((each) => around.includes(each));
  if (claims(field)) return true;
  if (matches(field, "[role~=listbox i]") || popupsOf(field).length) return false;
  const list = closest(option, "[role~=listbox i]");
  const standsAlone = !!list && matches(list, "[tabindex='0']") && !holdsFocus(list);
  return !standsAlone && !findAll("select, [role~=combobox i]").some(claims);
}
