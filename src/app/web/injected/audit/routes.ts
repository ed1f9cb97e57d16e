import { closest, getActiveElement, lineage, matches, native, walk } from "../dom";
import { attribute, elementAt, fileFieldBehind, idOf, itemFilledBy, namedBy, textOf } from "./elements";

export type Routes = ReturnType<typeof createRoutes>;

/** A composite widget, by the number that its frame knows it under. */
export interface Widget {
  id: number;
  role: string;
  /** The pairs of arrow keys to try, in order. */
  axes: ("across" | "down")[];
}

/** Knows, for one frame, what the keyboard has reached and what else that brings within reach. */
export function createRoutes() {
  const COMPOSITES = ["tablist", "toolbar", "menubar", "radiogroup", "menu", "listbox", "tree", "grid", "treegrid"];
  const COMPOSITE = COMPOSITES.map((role) => `[role~=${role}]`).join();
  const WITH_PARTS = "select,input,audio,video,[contenteditable]";
  const STEPPED =
    "[role=combobox],[role=spinbutton],input[type=number],input[type=search],input[aria-roledescription][inputmode]";
  /** A part of a date or of a code. Up and Down change its value, and Left and Right go to the next part. */
  const SEGMENT = "[role=spinbutton],input:is(:not([type]),[type=text],[type=tel],[type=number],[type=password])";
  const JUDGED_BY_CONTENT = "[role=combobox]:has(input:disabled),[role=listbox]:has([role=option][tabindex])";
  const reached = new Set<Element>();
  /** For each element, the first tab stop in it, and the first that may be a roving one. */
  const entries = new Map<Element, Element>();
  const rovers = new Map<Element, Element>();
  /** Fields that have keys of their own, and the boxes close around them that hold no other tab stop. */
  const stepped = new Set<Element>();
  const popups = new Set<Element>();
  const twins = new Set<string>();
  const wasVisible = new Set<Element>();
  const widgetEntries = new Map<number, Element>();
  // Tabbing may close a menu, or make a long grid drop the rows that it has passed.
  walk(document.documentElement, (element) => {
    if (native(element).checkVisibility()) wasVisible.add(element);
    return true;
  });

  const controlledBy = (element: Element): Element[] => namedBy(element, "aria-controls", "aria-owns");

  /** The same for the radio buttons of one group, and for links to one address. */
  function twinOf(element: Element): string | undefined {
    if (element instanceof HTMLInputElement && element.type === "radio" && element.name) {
      return `${idOf(element.form ?? (element.getRootNode() as Element))} ${element.name}`;
    }
    const isPlainLink = matches(element, "a[href]:not([href='#'],[href=''],[href^='javascript:'],[role])");
    return isPlainLink ? (element as HTMLAnchorElement).href : undefined;
  }

  /** A reader offers an item's `aria-actions` wherever the item is reached. Some widgets fill the list in late. */
  function reach(item: Element): void {
    reached.add(item);
    if (!item.hasAttribute("aria-actions")) return;
    for (const action of [...namedBy(item, "aria-actions"), ...item.querySelectorAll("button,[role=button]")])
      reached.add(action);
  }

  function addStop(stop: Element): void {
    reach(stop);
    const around = lineage(stop);
    const mayRove = matches(stop, `[tabindex]:not(input,select,textarea,[role=slider]),[tabindex]:is(${SEGMENT})`);
    for (const each of around) {
      if (entries.has(each)) stepped.delete(each);
      else entries.set(each, stop);
      if (mayRove && !rovers.has(each)) rovers.set(each, stop);
    }
    const twin = twinOf(stop);
    if (twin) twins.add(twin);
    if (matches(stop, STEPPED))
      for (const each of around.slice(0, 3)) if (entries.get(each) === stop) stepped.add(each);
    const opensPopup = matches(stop, "[role=combobox],[aria-haspopup],[aria-autocomplete],[aria-activedescendant]");
    if (opensPopup) for (const each of controlledBy(stop)) popups.add(each);
  }

  /** A button for the pointer beside a field whose own keys do the same, such as a combo box's arrow. */
  function isShortcut(control: Element): boolean {
    if (!matches(control, ":is(button,[role=button])[tabindex='-1']")) return false;
    const isBeside = lineage(control)
      .slice(1, 3)
      .some((each) => stepped.has(each) && each !== document.body && !matches(each, "html,main,form"));
    return (
      isBeside || controlledBy(control).some((each) => popups.has(each) || (reached.has(each) && stepped.has(each)))
    );
  }

  /** `true` when the control is within reach, else the widget whose arrow keys may lead to it. */
  function routeTo(control: Element): boolean | Widget {
    const around = lineage(control);
    const hasGone = !control.isConnected || (wasVisible.has(control) && !control.checkVisibility());
    // The reader's item may be the heading that a control fills, the list box around the options, or the
    // wrapper of a field or a link.
    const inner = entries.get(control);
    const standsFor =
      !!inner &&
      (matches(control, `h1,h2,h3,h4,h5,h6,[role=heading],[role=combobox],${COMPOSITE}`) ||
        (!!textOf(inner) && textOf(inner) === textOf(control)));
    const isReached = [control, itemFilledBy(control), fileFieldBehind(control)].some(
      (each) => each && reached.has(each),
    );
    if (
      hasGone ||
      standsFor ||
      matches(control, JUDGED_BY_CONTENT) ||
      isReached ||
      twins.has(twinOf(control) ?? "") ||
      isShortcut(control)
    ) {
      return true;
    }
    // In a code with a box for each character, typing goes on to the next box.
    const isCodeBox =
      matches(control, "input[maxlength='1']") &&
      around.slice(1, 3).some((each) => rovers.get(each)?.localName === "input");
    if (isCodeBox) return true;
    const isOpenedByKey = (each: Element): boolean => popups.has(each) && matches(each, COMPOSITE);
    if (around.some((each) => (reached.has(each) && matches(each, WITH_PARTS)) || isOpenedByKey(each))) return true;

    const composite = around.find((each) => matches(each, COMPOSITE) && entries.has(each));
    const group =
      composite ?? (matches(control, "[tabindex='-1']") ? around.find((each) => rovers.has(each)) : undefined);
    const entry = group && (composite ? entries : rovers).get(group);
    if (!group || !entry) return false;
    const id = idOf(group);
    widgetEntries.set(id, entry);
    // A table whose cells share one tab stop is a grid in all but name. A calendar's arrows go on to other months.
    const likeRole = matches(group, "table,tbody,tr") ? "grid" : "";
    const role = COMPOSITES.find((each) => composite && matches(composite, `[role~=${each}]`)) ?? likeRole;
    const orientation = attribute(group, "aria-orientation");
    const isVertical = orientation ? orientation === "vertical" : /^(menu|listbox|tree.*)$/.test(role);
    if (!composite && matches(entry, SEGMENT)) return { id, role, axes: ["across"] };
    return { id, role, axes: isVertical ? ["down", "across"] : ["across", "down"] };
  }

  /** Focus cannot be followed in a closed shadow root. Reading `mode` on one of the browser's own crashes Chromium. */
  function isShutIn(control: Element): boolean {
    const isShut = (each: Element): boolean => {
      const root = native(each).parentNode;
      return root instanceof ShadowRoot && !root.host.shadowRoot;
    };
    return !closest(control, "audio,video") && lineage(control).some(isShut);
  }

  return {
    addStops: (ids: number[]): void => ids.map(elementAt).forEach(addStop),
    /** Nothing for a control whose route cannot be told from the page. */
    routesTo: (ids: number[]): (boolean | Widget | undefined)[] =>
      ids.map(elementAt).map((control) => (isShutIn(control) ? undefined : routeTo(control))),
    enter: (id: number): void => (widgetEntries.get(id) as HTMLElement).focus({ preventScroll: true }),
    /** Counts the item that has focus as reached, and gives its number. */
    arrive(): number {
      const focus = getActiveElement();
      const item = focus?.ariaActiveDescendantElement ?? focus;
      if (item) reach(item);
      return item ? idOf(item) : 0;
    },
  };
}
