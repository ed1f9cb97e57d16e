// Sent to the page as source text, so it uses nothing from outside itself.
import type { Dom } from "./dom";

export type Routes = ReturnType<typeof createRoutes>;

/** A composite widget, by the number that its frame knows it under. */
export interface Widget {
  id: number;
  role: string;
  isVertical: boolean;
}

/** Knows, for one frame, what the keyboard has reached and what else that brings within reach. */
export function createRoutes(dom: Dom) {
  const COMPOSITES = ["tablist", "toolbar", "menubar", "radiogroup", "menu", "listbox", "tree", "grid", "treegrid"];
  const COMPOSITE = COMPOSITES.map((role) => `[role~=${role}]`).join();
  const WITH_PARTS = "select,input,audio,video,[contenteditable]";
  const STEPPED =
    "[role=combobox],[role=spinbutton],input[type=number],input[type=search],input[aria-roledescription][inputmode]";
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

  const controlledBy = (element: Element): Element[] => namedBy(element, "aria-controls", "aria-owns");
  const namedBy = (element: Element, ...attributes: string[]): Element[] =>
    attributes
      .flatMap((name) => element.getAttribute(name)?.split(/\s+/) ?? [])
      .flatMap((id) => (id && (element.getRootNode() as Document).getElementById?.(id)) || []);

  /** The same for the radio buttons of one group, and for links to one address. */
  function twinOf(element: Element): string | undefined {
    if (element instanceof HTMLInputElement && element.type === "radio" && element.name) {
      return `${dom.idOf(element.form ?? (element.getRootNode() as Element))} ${element.name}`;
    }
    const isPlainLink = element.matches("a[href]:not([href='#'],[href=''],[href^='javascript:'],[role])");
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
    const around = dom.lineage(stop);
    const mayRove = stop.matches("[tabindex]:not(input,select,textarea,[role=slider],[role=spinbutton])");
    for (const each of around) {
      if (entries.has(each)) stepped.delete(each);
      else entries.set(each, stop);
      if (mayRove && !rovers.has(each)) rovers.set(each, stop);
    }
    const twin = twinOf(stop);
    if (twin) twins.add(twin);
    if (stop.matches(STEPPED)) for (const each of around.slice(0, 3)) if (entries.get(each) === stop) stepped.add(each);
    const opensPopup = stop.matches("[role=combobox],[aria-haspopup],[aria-autocomplete],[aria-activedescendant]");
    if (opensPopup) for (const each of controlledBy(stop)) popups.add(each);
  }

  /** A button for the pointer beside a field whose own keys do the same, such as a combo box's arrow. */
  function isShortcut(control: Element): boolean {
    if (!control.matches(":is(button,[role=button])[tabindex='-1']")) return false;
    const isBeside = dom
      .lineage(control)
      .slice(1, 3)
      .some((each) => stepped.has(each) && each !== document.body && !each.matches("html,main,form"));
    return (
      isBeside || controlledBy(control).some((each) => popups.has(each) || (reached.has(each) && stepped.has(each)))
    );
  }

  /** `true` when the control is within reach, else the widget whose arrow keys may lead to it. */
  function routeTo(control: Element): boolean | Widget {
    const around = dom.lineage(control);
    const hasGone = !control.isConnected || (wasVisible.has(control) && !control.checkVisibility());
    // The reader's item may be the heading that a control fills, or the list box around the options.
    const standsFor = control.matches(`h1,h2,h3,h4,h5,h6,[role=heading],${COMPOSITE}`) && entries.has(control);
    if (hasGone || standsFor || reached.has(control) || twins.has(twinOf(control) ?? "") || isShortcut(control)) {
      return true;
    }
    const isOpenedByKey = (each: Element): boolean => popups.has(each) && each.matches(COMPOSITE);
    if (around.some((each) => (reached.has(each) && each.matches(WITH_PARTS)) || isOpenedByKey(each))) return true;

    const composite = around.find((each) => each.matches(COMPOSITE) && entries.has(each));
    const group =
      composite ?? (control.matches("[tabindex='-1']") ? around.find((each) => rovers.has(each)) : undefined);
    const entry = group && (composite ? entries : rovers).get(group);
    if (!group || !entry) return false;
    const id = dom.idOf(group);
    widgetEntries.set(id, entry);
    const role = COMPOSITES.find((each) => composite?.matches(`[role~=${each}]`)) ?? "";
    const orientation = group.getAttribute("aria-orientation");
    return { id, role, isVertical: orientation ? orientation === "vertical" : /^(menu|listbox|tree.*)$/.test(role) };
  }

  return {
    addStop,
    routeTo,
    /** Called before tabbing, which may close a menu. False in a closed shadow root, where focus cannot be followed. */
    addControl(control: Element): boolean {
      if (control.checkVisibility()) wasVisible.add(control);
      // Reading `mode` on one of the browser's own roots crashes Chromium.
      const isShut = ({ parentNode: root }: Element): boolean => root instanceof ShadowRoot && !root.host.shadowRoot;
      return !!dom.closest(control, "audio,video") || !dom.lineage(control).some(isShut);
    },
    enter: (id: number): void => (widgetEntries.get(id) as HTMLElement).focus({ preventScroll: true }),
    /** Counts the item that has focus as reached, and gives its number. */
    arrive(): number {
      const focus = dom.focused();
      const item = focus?.ariaActiveDescendantElement ?? focus;
      if (item) reach(item);
      return dom.idOf(item);
    },
  };
}
