// What decides how a control is operated.
import { closest, findAll, getActiveElement, isRendered, matches, native } from "../dom";
import { attribute, elementAt, elementsAmong, holds, idOf, namedBy, textOf } from "./elements";

export interface ControlFacts {
  /** The browser gives it its keys. */
  isNative: boolean;
  isSelect: boolean;
  takesText: boolean;
  /** A link to another document. */
  leadsAway: boolean;
  /** It sends its form: as a button, or by Enter in a form that has none. */
  submits: boolean;
  /** The browser does its work, in a window of its own or with nothing to say. */
  isLeftAlone: boolean;
}

const TEXT =
  "textarea,input:is(:not([type]),[type=text],[type=email],[type=search],[type=tel],[type=url],[type=number],[type=password])";
const SUBMIT = "button:not([type=button],[type=reset]),input:is([type=submit],[type=image])";

function isFieldsList(option: Element): boolean {
  const lists = findAll("input[role=combobox]").flatMap((field) => namedBy(field, "aria-controls", "aria-owns"));
  return lists.some((list) => holds(list, option));
}

/** Nothing when it has left the page. */
export function controlFacts(id: number): ControlFacts | undefined {
  const [element] = elementsAmong([id]);
  if (!element?.isConnected) return undefined;
  const { form } = element as HTMLInputElement;
  const isOnlyWay = (): boolean =>
    !!form && !native(form).querySelector(SUBMIT) && native(form).querySelector(TEXT) === element;
  const link = element instanceof HTMLAnchorElement && element.href && URL.parse(element.href);
  return {
    isNative: matches(element, "button,input,select,textarea,summary,a[href]:not([role=button])"),
    isSelect: matches(element, "select"),
    takesText: matches(element, `${TEXT},[contenteditable]`),
    leadsAway:
      !!link &&
      link.protocol !== "javascript:" &&
      !(link.href.includes("#") && link.href.split("#")[0] === location.href.split("#")[0]),
    submits: !!form && (matches(element, SUBMIT) || (matches(element, "input") && isOnlyWay())),
    isLeftAlone:
      !!closest(element, "audio,video") ||
      // The values of a field that keeps focus, like those of a select.
      (matches(element, "[role=option]") && isFieldsList(element)) ||
      matches(
        element,
        "select *,[type=reset],input:is([type=file],[type=color],[type^=date],[type=time],[type=month],[type=week])",
      ) ||
      (native(element).getRootNode() instanceof ShadowRoot && !!closest(element, "input")),
  };
}

/** The control that a heading is filled by, or else the element itself. */
export function controlIn(id: number): number {
  const element = elementAt(id);
  const inner =
    matches(element, "h1,h2,h3,h4,h5,h6,[role=heading]") && findAll("a[href],button,[role=button]", element)[0];
  return idOf(inner || element);
}

/** Empties the text fields of a control's form, and gives the labels of those that held something. */
export function emptyForm(id: number): string[] {
  const fields = [
    ...(native((elementAt(id) as HTMLButtonElement).form)?.querySelectorAll<HTMLInputElement>(TEXT) ?? []),
  ];
  return fields
    .filter((field) => field.value && matches(field, ":read-write") && isRendered(field))
    .flatMap((field) => {
      field.value = "";
      for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
      return attribute(field, "aria-label") || (field.labels?.[0] && textOf(field.labels[0])) || [];
    });
}

/** Whether a key would go to the control. */
export function takesKeys(id: number): boolean {
  const focus = getActiveElement();
  return !!focus && holds(elementAt(id), focus);
}

export function isFocusLost(): boolean {
  const focus = getActiveElement();
  return !focus || matches(focus, ":disabled") || !isRendered(focus);
}
