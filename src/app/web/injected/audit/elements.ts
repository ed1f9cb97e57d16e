// Gives elements numbers by which Node can ask about them, and describes them for a finding.
import {
  childrenOf,
  closest,
  FOCUSABLE,
  findAll,
  isRendered,
  lineage,
  matches,
  native,
  parentOf,
  shadowOf,
  tagOf,
  walk,
} from "../dom";

interface Registry {
  elements: Map<number, Element>;
  ids: Map<Element, number>;
  last: number;
}

/** Each bundle has its own copy of this module, so the registry is kept on the isolated world's global. */
const world = globalThis as { earshotAudit?: Registry };

function registry(): Registry {
  // A random start keeps the numbers of one document apart from those of any other.
  world.earshotAudit ??= { elements: new Map(), ids: new Map(), last: Math.floor(Math.random() * 2 ** 50) };
  return world.earshotAudit;
}

export function idOf(element: Element): number {
  const known = registry();
  if (!known.ids.has(element)) {
    known.ids.set(element, ++known.last);
    known.elements.set(known.last, element);
  }
  return known.ids.get(element) as number;
}

export function elementAt(id: number): HTMLElement {
  const element = registry().elements.get(id);
  if (!element) throw new Error("The page was replaced while it was being checked.");
  return element as HTMLElement;
}

/** Those of the elements that are in this document. */
export const elementsAmong = (ids: number[]): Element[] => ids.flatMap((id) => registry().elements.get(id) ?? []);

export function forgetElements(): void {
  world.earshotAudit = undefined;
}

/** The fields whose parts the browser draws. */
export const DATED = "input:is([type^=date],[type=time],[type=month],[type=week])";

export const attribute = (element: Element, name: string): string => native(element).getAttribute(name)?.trim() ?? "";
export const boxOf = (element: Element): DOMRect => native(element).getBoundingClientRect();
export const textOf = (node: Node): string => renderedText(node).replace(/\s+/g, " ").trim();
export const holds = (outer: Element, node: Node): boolean => lineage(node).includes(outer);

/** A component shows what its shadow root and slots hold, which `textContent` knows nothing of. */
function renderedText(node: Node): string {
  const isComposed = node instanceof Element && (shadowOf(node) || native(node).getRootNode() instanceof ShadowRoot);
  if (!isComposed) return node instanceof Comment ? "" : (native(node).textContent ?? "");
  return matches(node, "style,script") ? "" : childrenOf(node).map(renderedText).join("");
}

/** A link that is all there is to a tab or a menu item. The item takes the keys, and has the states. */
export function itemFilledBy(control: Element): Element | undefined {
  const parent = matches(control, "[tabindex='-1']") && parentOf(control);
  const item = parent && closest(parent, "[role=tab],[role^=menuitem],[role=option],[role=treeitem]");
  return item && textOf(control) && textOf(item) === textOf(control) ? item : undefined;
}

/** For a "Browse" that takes no focus: the file field close by, which does. */
export function fileFieldBehind(control: Element): Element | undefined {
  if (matches(control, `:is(${FOCUSABLE}):not([tabindex='-1'])`)) return undefined;
  if (!/\b(?:browse|choose|select|upload|attach)\b/i.test(textOf(control))) return undefined;
  const boxes = lineage(control).filter((each, at) => at < 4 && !matches(each, "html,body,main,form"));
  return boxes.flatMap((box) => findAll("input[type=file]:not([tabindex='-1'])", box)).find(isRendered);
}

/** The elements that an attribute names by their ids. */
export function namedBy(element: Element, ...attributes: string[]): Element[] {
  const root = native(element).getRootNode() as Document;
  return attributes
    .flatMap((name) => attribute(element, name).split(/\s+/))
    .flatMap((id) => (id && root.getElementById?.(id)) || []);
}

export const isWithin = ([id, selector]: [number, string]): boolean => !!closest(elementAt(id), selector);
export const isInside = ([id, others]: [number, number[]]): boolean =>
  elementsAmong(others).some((each) => holds(each, elementAt(id)));
/** Those of the elements that are neither in one of the others nor around one. */
export function apartFrom([ids, others]: [number[], number[]]): number[] {
  const inner = new Set(elementsAmong(others));
  const around = new Set([...inner].flatMap(lineage));
  return ids.filter((id) => !around.has(elementAt(id)) && !lineage(elementAt(id)).some((each) => inner.has(each)));
}
/** A list's bullet, or other content that a style sheet gives, is heard as an image of the element that has it. */
export const isPicture = (id: number): boolean =>
  matches(
    elementAt(id),
    "img,svg,svg *,canvas,area,object,embed,input,[role~=img],[role~=image],[role^=graphics],[role=doc-cover]",
  ) || tagOf(elementAt(id)).includes("-");
export const runsScripts = (): boolean => !matchMedia("(scripting: none)").matches;
export const isShown = (id: number): boolean =>
  isRendered(elementAt(id)) && boxOf(elementAt(id)).height > 1 && !isWithin([id, "[aria-hidden=true i],[inert]"]);
export const focusElement = (id: number): void => native(elementAt(id)).focus({ preventScroll: true });

/** A list that a combo box opens is heard after the combo box's own name. */
export function isComboList(id: number): boolean {
  return findAll("[role=combobox]").some((box) => namedBy(box, "aria-controls", "aria-owns").includes(elementAt(id)));
}

export function enclosing([id, selector]: [number, string]): number | undefined {
  const found = closest(elementAt(id), selector);
  return found && idOf(found);
}

/** The page's language tag, its title, and how far it is scrolled. */
export function pageFacts(): { lang: string; title: string; scroll: ScrollToOptions } {
  const scroll = { left: scrollX, top: scrollY, behavior: "instant" } as const;
  return { lang: document.documentElement.lang?.trim() ?? "", title: document.title, scroll };
}

export const scrollPage = (to: ScrollToOptions): void => scrollTo(to);

/** For each element, its number in rendered order and that of its last descendant. */
export function renderedOrder(): [id: number, first: number, last: number][] {
  const spans = new Map<Element, [number, number, number]>();
  walk(document.documentElement, (element) => !!spans.set(element, [idOf(element), spans.size, spans.size]));
  for (const [element, [, , last]] of [...spans].reverse()) {
    const outer = spans.get(parentOf(element) as Element);
    if (outer) outer[2] = Math.max(outer[2], spans.get(element)?.[2] ?? last);
  }
  return [...spans.values()];
}

function placeOf(element: Element): string {
  const root = native(element).getRootNode() as Document | ShadowRoot;
  const steps: string[] = [];
  for (let at: Element | null = element; at; at = native(at).parentElement) {
    const tag = tagOf(at);
    const id: string = attribute(at, "id");
    if (id && root.getElementById?.(id) === at) {
      steps.unshift(`${tag}#${CSS.escape(id)}`);
      break;
    }
    const alike = [...(native(native(at).parentNode)?.children ?? [])].filter((each) => tagOf(each) === tag);
    steps.unshift(alike.length > 1 ? `${tag}:nth-of-type(${alike.indexOf(at) + 1})` : tag);
    if (at === document.body) break;
  }
  return `${root instanceof ShadowRoot ? `${placeOf(root.host)} >> ` : ""}${steps.join(" > ")}`;
}

const REGION =
  "header,footer,nav,main,aside,dialog,[role=banner],[role=contentinfo],[role=navigation],[role=main],[role=dialog]";

function labelOf(element: Element): string {
  const { labels, type, value } = native(element as HTMLInputElement);
  const texts = [
    attribute(element, "aria-label"),
    labels?.[0] && textOf(labels[0]),
    !matches(element, "html,body,main,select,textarea") && textOf(element),
    /^(?:submit|button|reset)$/.test(type) && value,
    ...["alt", "title", "placeholder"].map((name) => attribute(element, name)),
  ];
  return (texts.find(Boolean) || "").toString();
}

/** What stays the same when siblings move, ids are generated afresh, or counts and dates change. */
function signatureOf(element: Element): string {
  const traits = (each: Element): string[] => [
    tagOf(each),
    ...["role", "type", "data-testid"].map((name) => attribute(each, name)),
    // A build puts a hash in a file's name.
    ...["href", "src"].map((name) => attribute(each, name).replace(/^data:.*|[?#].*|[.-]\w*\d\w*(?=\.\w+$)/gs, "")),
  ];
  const label = labelOf(element).slice(0, 60);
  const parts = label || matches(element, "html,body") ? [] : [element, ...native(element).querySelectorAll("*")];
  // With no words to go by, an icon's class or a field's name tells one from another.
  const marks = parts
    .slice(0, 4)
    .flatMap((each) => [...traits(each), attribute(each, "name"), ...native(each).classList])
    .filter((mark) => !/\d|:|^(?:css|sc|jss)-|__|active|current|selected|focus|open/i.test(mark));
  const regions = lineage(element).filter((each) => matches(each, REGION));
  return [...regions.map(tagOf), ...traits(element), label.replace(/\d+/g, "0"), ...marks].join("|");
}

export interface Description {
  place: string;
  /** The link or button that has nothing else to be named by. */
  ownerPlace?: string;
  signature: string;
  label: string;
  tag: string;
  isInScope: boolean;
}

export function describeElement([id, scope]: [number, number[]]): Description {
  const element = elementAt(id);
  const owner = closest(element, "a[href],button");
  return {
    place: placeOf(element),
    ownerPlace: owner && !textOf(owner) ? placeOf(owner) : undefined,
    signature: signatureOf(element),
    // Node cuts it short, after it has masked any secret.
    label: labelOf(element).slice(0, 500),
    tag: tagOf(element),
    isInScope: isInside([id, scope]),
  };
}

export function fitsSelector([id, selector]: [number, string]): boolean {
  return CSS.supports(`selector(${selector})`) && isWithin([id, selector]);
}
