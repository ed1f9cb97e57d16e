// Watches what a sighted person would see happen when a control is operated.
import {
  closest,
  FOCUSABLE,
  findAll,
  getActiveElement,
  isRendered,
  LIVE_REGION,
  lineage,
  matches,
  native,
  parentOf,
  tagOf,
} from "../dom";
import { attribute, boxOf, elementAt, elementsAmong, holds, idOf, namedBy, textOf } from "./elements";
import { lookAt, type Sight, statesOf } from "./seen";

export interface Change {
  text: string;
  /** Where it is, in a form that outlasts a reload. */
  path: string;
  /** In the control itself, or in its label. */
  isOwn: boolean;
  /** In what describes the control. */
  isDescription: boolean;
  looksLikeError: boolean;
}

/** Something that has opened over the page. */
export interface Layer {
  id: number;
  kind: "dialog" | "alert dialog" | "menu" | "box";
  isModal: boolean;
  hasFocus: boolean;
  firstStop?: number;
}

export interface Changes {
  appeared: Change[];
  vanished: Change[];
  /** What came and went again, with the milliseconds for which it stayed. */
  passing: (Change & { ms: number })[];
  isReordered: boolean;
  /** The outermost elements that came into view. */
  opened: number[];
  layer?: Layer;
  hasNewAddress: boolean;
  hasJumped: boolean;
  /** Only in the frame that holds the control. */
  control?: {
    before: Record<string, string>;
    after: Record<string, string>;
    isShown: boolean;
    lookBefore: string;
    lookAfter: string;
    hasFocus: boolean;
  };
}

const DIALOG = "dialog,[role=dialog],[role=alertdialog]";
const MENU = "[role=menu],[role=listbox],[role=tree],[role=grid]";
const LOOKS = [
  "color",
  "background-color",
  "background-image",
  "border-color",
  "font-weight",
  "fill",
  "transform",
  "content",
  "left",
];
const world = globalThis as { earshotChanges?: () => Changes };

const elementOf = (node: Node): Element => lineage(node)[0] ?? document.documentElement;

function pathOf(node: Node): string {
  return lineage(node)
    .map((each) => `${tagOf(each)}${[...(native(native(each).parentNode)?.children ?? [])].indexOf(each)}`)
    .join("<");
}

/** The styles by which a control usually shows that it is on. Parts that come and go, as a ripple does, are left out. */
function lookOf(control: Element, parts: Element[]): string {
  const styles = [control, ...parts].flatMap((each) =>
    [null, "::before", "::after"].map((pseudo) => getComputedStyle(each, pseudo)),
  );
  const icons = [...native(control).querySelectorAll("path,use,img")].map((each) =>
    ["d", "href", "src"].map((name) => attribute(each, name)),
  );
  return [...styles.flatMap((style) => LOOKS.map((name) => style.getPropertyValue(name))), ...icons].join();
}

function looksLikeError(element: Element): boolean {
  const [red = 0, green = 0, blue = 0] =
    getComputedStyle(element)
      .color.match(/[\d.]+/g)
      ?.map(Number) ?? [];
  const isMarked = lineage(element)
    .slice(0, 2)
    .some((each) => /error|invalid|danger/i.test(attribute(each, "class") + attribute(each, "id")));
  return isMarked || (red > 150 && red > 1.8 * Math.max(green, blue));
}

/** Those of `from` that `to` lacks. A text that was only drawn again, in a new node, is no change. */
function missing(from: Sight["texts"], to: Sight["texts"]): [Node, string][] {
  const spare = new Map<string, number>();
  for (const [node, text] of to) if (from.get(node) !== text) spare.set(text, (spare.get(text) ?? 0) + 1);
  return [...from].filter(([node, text]) => {
    if (to.get(node) === text) return false;
    spare.set(text, (spare.get(text) ?? 0) - 1);
    return (spare.get(text) as number) < 0;
  });
}

function layerAmong(fresh: Element[]): Layer | undefined {
  const isBox = (element: Element): boolean => {
    const { width, height } = boxOf(element);
    if (getComputedStyle(element).position !== "fixed" || width < 200 || height < 60 || !textOf(element)) return false;
    const spoken = `${LIVE_REGION},[role=tooltip]`;
    return (
      !closest(element, spoken) &&
      !native(element).querySelector(spoken) &&
      (textOf(element).length > 80 || findAll(FOCUSABLE, element).length > 0)
    );
  };
  const element =
    fresh.find((each) => matches(each, DIALOG)) ?? fresh.find((each) => matches(each, MENU)) ?? fresh.find(isBox);
  if (!element) return undefined;
  const coversWindow = (each: Element): boolean =>
    getComputedStyle(each).position === "fixed" &&
    boxOf(each).width >= innerWidth * 0.95 &&
    boxOf(each).height >= innerHeight * 0.95;
  const focus = getActiveElement();
  const firstStop = findAll(FOCUSABLE, element).find(
    (each) => native(each as HTMLElement).tabIndex >= 0 && isRendered(each),
  );
  const dialogKind = matches(element, "[role=alertdialog]") ? "alert dialog" : "dialog";
  // A library may put focus on a wrapper around the dialog.
  const hasFocus = !!focus && (holds(element, focus) || (fresh.includes(focus) && holds(focus, element)));
  return {
    id: idOf(element),
    kind: matches(element, DIALOG) ? dialogKind : matches(element, MENU) ? "menu" : "box",
    isModal: matches(element, ":modal,[aria-modal=true]") || fresh.some(coversWindow),
    hasFocus,
    firstStop: firstStop && idOf(firstStop),
  };
}

/** `ambient` has the paths of texts that change by themselves. */
export function watchChanges({ id, ambient }: { id: number | undefined; ambient: string[] }): void {
  const [control] = elementsAmong(id ? [id] : []);
  const before = lookAt();
  // A tooltip comes and goes with focus, whatever the control does.
  const tips = new Set(
    [...findAll("[role=tooltip]"), ...(control ? namedBy(control, "aria-describedby") : [])].map(textOf),
  );
  const address = new URL(location.href);
  const parts = control
    ? [...native(control).querySelectorAll("*")].filter((each) => !/ripple/i.test(attribute(each, "class"))).slice(0, 6)
    : [];
  const own = control
    ? [control, ...((control as HTMLInputElement).labels ?? []), ...namedBy(control, "aria-labelledby")]
    : [];
  const start = control && { before: statesOf(control), lookBefore: lookOf(control, parts) };
  /** A node that has left the page has no path any more. */
  const parents = new Map([...before.texts.keys()].map((node) => [node, elementOf(node)]));
  const isAmbient = ({ path }: Change): boolean => ambient.includes(path);
  const toChange = ([node, text]: [Node, string]): Change => {
    const element = native(node).isConnected ? elementOf(node) : (parents.get(node) ?? elementOf(node));
    return {
      text: text.split("\n")[0] as string,
      path: pathOf(element),
      isOwn: own.some((each) => holds(each, element)),
      isDescription: !!control && namedBy(control, "aria-describedby").some((each) => holds(each, element)),
      looksLikeError: looksLikeError(element),
    };
  };

  const shown = new Map<Node, { text: string; change: Change; since: number; until?: number }>();
  const observer = new MutationObserver((records) => {
    const targets = new Set(records.map(({ target }) => elementOf(target)));
    for (const [node, each] of shown)
      if (!native(node).isConnected || !isRendered(elementOf(node))) each.until ??= performance.now();
    if (targets.size > 20 || shown.size > 50) return;
    for (const target of targets) {
      for (const [node, text] of native(target).isConnected && isRendered(target) ? lookAt(target).texts : []) {
        if (
          before.texts.get(node) === text ||
          shown.has(node) ||
          shown.size > 50 ||
          !before.elements.has(parentOf(target) ?? target)
        )
          continue;
        shown.set(node, { text, change: toChange([node, text]), since: performance.now() });
      }
    }
  });
  observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });

  let click: Event | undefined;
  const noteClick = (event: Event): void => {
    click = event;
  };
  addEventListener("click", noteClick, true);

  world.earshotChanges = () => {
    observer.disconnect();
    removeEventListener("click", noteClick, true);
    const after = lookAt();
    const known = new Set([...before.texts.values(), ...after.texts.values()]);
    const fresh = [...after.elements].filter((element) => !before.elements.has(element));
    const changesIn = (from: Sight, to: Sight): Change[] =>
      missing(from.texts, to.texts)
        .slice(0, 200)
        .map(toChange)
        .filter((each) => !isAmbient(each));
    const [appeared, vanished] = [missing(after.texts, before.texts), missing(before.texts, after.texts)];
    const focus = getActiveElement();
    const { pathname, search, hash } = location;
    // A link to "#" goes to the top of the page. All else that it may do is close the menu that it is in.
    const isOfMenu = ([node]: [Node, string]): boolean =>
      native(node).isConnected && !!closest(node, "a[href],nav,[role=menu],[role=menubar]");
    const closesMenu = vanished.length > 1 && vanished.every(isOfMenu);
    const wasFollowed = click?.defaultPrevented === false || hash !== address.hash;
    const onlyLeads = wasFollowed && !appeared.length && (!vanished.length || closesMenu);
    return {
      appeared: changesIn(after, before),
      vanished: changesIn(before, after).filter(({ text }) => !tips.has(text)),
      passing: [...shown.values()]
        .filter(({ text, change }) => !known.has(text) && !isAmbient(change))
        .map(({ change, since, until = performance.now() }) => ({ ...change, ms: until - since })),
      isReordered:
        !appeared.length && !vanished.length && [...before.texts.values()].join() !== [...after.texts.values()].join(),
      opened: fresh
        .filter((element) => before.elements.has(parentOf(element) as Element))
        .slice(0, 50)
        .map(idOf),
      layer: layerAmong(fresh),
      hasNewAddress:
        pathname !== address.pathname || search !== address.search || (hash !== address.hash && /^#[/!]/.test(hash)),
      hasJumped:
        !!control &&
        matches(control, "a[href*='#']") &&
        (onlyLeads || (wasFollowed && !!document.querySelector(":target"))),
      control: control &&
        start && {
          ...start,
          after: statesOf(control),
          isShown: control.isConnected && isRendered(control) && !matches(control, ":disabled"),
          lookAfter: lookOf(control, parts),
          hasFocus: !!focus && holds(control, focus),
        },
    };
  };
}

export function takeChanges(): Changes | undefined {
  const take = world.earshotChanges;
  world.earshotChanges = undefined;
  return take?.();
}

export const isSeen = (id: number): boolean => lookAt().elements.has(elementAt(id));
