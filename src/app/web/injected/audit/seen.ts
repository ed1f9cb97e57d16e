// What a sighted person can see of a document at one moment.
import { childrenOf, matches, native, parentOf, walk } from "../dom";
import { attribute, boxOf } from "./elements";

export interface Sight {
  elements: Set<Element>;
  /** In rendered order: each text, each field's value, and each picture. */
  texts: Map<Node, string>;
}

/** Folded to nothing, kept for readers alone, or parked beside the window. */
function hidesContent(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.display === "none" || matches(element, "script,style,title,option")) return true;
  const isPlaced = style.position === "fixed" || style.position === "absolute";
  const clips = style.overflow !== "visible" && !/^(?:inline|contents)$/.test(style.display);
  if ((!clips && !isPlaced && style.transform === "none") || matches(element, "html,body")) return false;
  const { width, height, left, right, top, bottom } = boxOf(element);
  const isOutside =
    right + scrollX < 0 ||
    (style.position === "fixed" && (left >= innerWidth || right <= 0 || top >= innerHeight || bottom <= 0));
  return (clips && Math.min(width, height) <= 1) || (isOutside && width > 0);
}

function wordsOf(element: Element): string {
  if (element instanceof HTMLImageElement)
    return element.width > 64 ? `picture ${element.alt}\n${element.src.slice(-80)}` : "";
  if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.text ?? "";
  if (!matches(element, "textarea,input:not([type=checkbox],[type=radio],[type=password])")) return "";
  return (element as HTMLInputElement).value;
}

/** Something that is fading in counts as seen, as it soon will be. */
export function lookAt(top: Element = document.documentElement): Sight {
  const sight: Sight = { elements: new Set(), texts: new Map() };
  walk(top, (element) => {
    const style = getComputedStyle(element);
    if (hidesContent(element, style) || (style.opacity === "0" && !native(element).getAnimations().length))
      return false;
    const isBoxless = style.display === "contents" && sight.elements.has(parentOf(element) as Element);
    if (!isBoxless && !native(element).checkVisibility({ visibilityProperty: true })) return true;
    sight.elements.add(element);
    const own = wordsOf(element);
    if (own) sight.texts.set(element, own);
    if (matches(element, "textarea,details:not([open])")) return true;
    for (const node of childrenOf(element)) {
      const text = node instanceof Text && node.data.replace(/\s+/g, " ").trim();
      if (text) sight.texts.set(node, text);
    }
    return true;
  });
  return sight;
}

const STATES = ["expanded", "pressed", "checked", "selected", "current", "sort", "valuenow", "valuetext", "invalid"];

/** The states that a reader would give, by name. */
export function statesOf(element: Element): Record<string, string> {
  const states = Object.fromEntries(
    STATES.map((name) => [name, attribute(element, `aria-${name}`)]).filter(([, value]) => value),
  );
  if (element instanceof HTMLInputElement && /^(?:checkbox|radio)$/.test(element.type))
    states.checked = `${element.checked}`;
  if (matches(element, "details > summary")) states.expanded = `${matches(element, "[open] > *")}`;
  const popover = (element as HTMLButtonElement).popoverTargetElement;
  if (popover instanceof Element) states.expanded = `${matches(popover, ":popover-open")}`;
  return states;
}

/** The same whenever the document shows, says and stores the same. */
export function fingerprint(): string {
  const { elements, texts } = lookAt();
  const states = [...elements].flatMap((element) =>
    native(element).hasAttributes()
      ? [...Object.values(statesOf(element)), matches(element, ":disabled,[inert],[aria-hidden=true]") ? "off" : ""]
      : [],
  );
  const text = [
    // A jump within the page counts only by what it shows.
    location.href.replace(/#(?![/!]).*/, ""),
    document.title,
    ...texts.values(),
    ...states.filter(Boolean),
    JSON.stringify(readStorage()),
  ].join("\n");
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return `${text.length} ${hash}`;
}

export type Stored = [local: [string, string][], session: [string, string][]];

function storages(): Storage[] {
  try {
    return [localStorage, sessionStorage];
  } catch {
    // A document with no origin has none.
    return [];
  }
}

export const readStorage = (): Stored => storages().map((storage) => Object.entries(storage).sort()) as Stored;

/** Now, and again after whatever the page stores as it goes. */
export function writeStorage(stored: Stored): void {
  const write = (): void => {
    for (const [index, storage] of storages().entries()) {
      storage.clear();
      for (const [key, value] of stored[index] ?? []) storage.setItem(key, value);
    }
  };
  write();
  for (const type of ["pagehide", "visibilitychange"]) addEventListener(type, write);
}
