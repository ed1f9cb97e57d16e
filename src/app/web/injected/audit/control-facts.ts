// What decides how a control is operated.
import { closest, FOCUSABLE, findAll, getActiveElement, isRendered, lineage, matches, native } from "../dom";
import {
  attribute,
  DATED,
  elementAt,
  elementsAmong,
  fileFieldBehind,
  holds,
  idOf,
  itemFilledBy,
  namedBy,
  textOf,
} from "./elements";

export interface ControlFacts {
  /** The browser gives it its keys. */
  isNative: boolean;
  isSelect: boolean;
  takesText: boolean;
  /** A link to another document. */
  leadsAway: boolean;
  /** A link to a part of this one. */
  leadsWithin: boolean;
  /** It sends its form: as a button, or by Enter in a form that has none. */
  submits: boolean;
  /** The browser does its work, in a window of its own or with nothing to say. Or another control stands for it. */
  isLeftAlone: boolean;
}

/** A browser takes a type that it does not know for text. */
const TEXT = `textarea,input:not(${DATED},${"button checkbox color file hidden image radio range reset submit".split(" ").map((type) => `[type=${type}]`)})`;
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
  const isHere = !!link && link.href.includes("#") && link.href.split("#")[0] === location.href.split("#")[0];
  return {
    isNative: matches(element, "button,input,select,textarea,summary,a[href]:not([role=button])"),
    isSelect: matches(element, "select"),
    takesText: matches(element, `${TEXT},[contenteditable]`),
    leadsAway: !!link && link.protocol !== "javascript:" && !isHere,
    leadsWithin: isHere && !!document.getElementById(link.hash.slice(1)),
    submits: !!form && (matches(element, SUBMIT) || (matches(element, "input") && isOnlyWay())),
    isLeftAlone:
      !!closest(element, "audio,video") ||
      !!(itemFilledBy(element) ?? fileFieldBehind(element)) ||
      // The values of a field that keeps focus, like those of a select.
      (matches(element, "[role=option]") && isFieldsList(element)) ||
      matches(element, `select *,[type=reset],input:is([type=file],[type=color]),${DATED}`) ||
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

const WIDGET = "[role=menu],[role=menubar],[role=listbox],[role=tree],[role=tablist],[role=radiogroup],[role=toolbar]";

/** Puts focus where Tab would in the widget around a control. Tells whether that is on something else. */
export function enterWidget(id: number): boolean {
  const control = elementAt(id);
  const widget = lineage(control).findLast((each) => matches(each, WIDGET));
  const entry =
    widget && findAll(FOCUSABLE, widget).find((each) => native(each as HTMLElement).tabIndex >= 0 && isRendered(each));
  if (!entry || entry === control) return false;
  (entry as HTMLElement).focus();
  return true;
}

/** Whether the control has focus, or is the active item of what has. */
export function isCurrentItem(id: number): boolean {
  const focus = getActiveElement();
  return (focus?.ariaActiveDescendantElement ?? focus) === elementAt(id);
}

/** Gives a function that tells whether the browser has followed the link, with no change to the page. */
export function watchJump(id: number): () => boolean {
  let hasChanged = false;
  const observer = new MutationObserver(() => {
    hasChanged = true;
  });
  observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
  const part = document.getElementById((elementAt(id) as HTMLAnchorElement).hash.slice(1));
  // A style sheet can show a part only while it is the target.
  const wasShown = !!part && isRendered(part) && !matches(part, ":target");
  return () => {
    observer.disconnect();
    return wasShown && !hasChanged && matches(part, ":target");
  };
}
