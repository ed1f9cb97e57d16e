import { closest, getActiveElement, isRendered, lineage, MODAL, matches, native, walk } from "../dom";
import type { Regions } from "./regions";

export type Obstacle = "hidden" | "aria-hidden" | "inert" | "modal" | "title only" | "gone";

/** A place on the page that has the letters of some text. Only Node can tell whether it has the words. */
export interface Diagnosis {
  text: string;
  obstacle?: Obstacle;
  /** It came after the last action, or something around it changed that may have shown it. */
  change?: "came" | "around";
  /** Focus is on it, or on something around it. */
  hasFocus?: boolean;
  region?: Element;
}

const MOST_REMEMBERED = 200;
const MOST_FOUND = 50;

const textOf = (node: Node): string => native(node).textContent ?? "";
const squeeze = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** Finds text on the page, and what stood between it and the reader. */
export function createDiagnosis(regions: Regions) {
  let [came, restyled] = [new WeakSet<Node>(), new WeakSet<Node>()];
  let removed: string[] = [];

  function notice(records: MutationRecord[]): void {
    for (const { target, addedNodes, removedNodes, attributeName, type } of records) {
      for (const node of addedNodes) came.add(node instanceof Text ? target : node);
      if (type === "characterData") came.add(target.parentNode ?? target);
      if (attributeName) (/^(hidden|open)$/.test(attributeName) ? came : restyled).add(target);
      for (const node of removedNodes) {
        if (removed.length < MOST_REMEMBERED && (came.has(node) || (node instanceof Text && came.has(target))))
          removed.push(textOf(node));
      }
    }
  }

  function beginAction(): void {
    [came, restyled] = [new WeakSet(), new WeakSet()];
    removed = [];
  }

  function obstacleOf(element: Element): Obstacle | undefined {
    if (!isRendered(element)) return "hidden";
    const focus = getActiveElement();
    const hasModal = document.querySelector("dialog:modal") || (focus && closest(focus, MODAL));
    const isBehind = hasModal && !closest(element, MODAL);
    if (isBehind && (document.querySelector("dialog:modal") || !regions.around(element))) return "modal";
    if (closest(element, "[aria-hidden=true]")) return isBehind ? "modal" : "aria-hidden";
    return closest(element, "[inert]") ? "inert" : undefined;
  }

  function describe(element: Element): Diagnosis {
    const around = lineage(element);
    const isIn = (changed: WeakSet<Node>): boolean => around.some((each) => changed.has(each));
    return {
      text: isRendered(element) ? (native(element as HTMLElement).innerText ?? textOf(element)) : textOf(element),
      obstacle: obstacleOf(element),
      change: isIn(came) ? "came" : isIn(restyled) ? "around" : undefined,
      hasFocus: around.includes(getActiveElement() as Element),
      region: regions.around(element),
    };
  }

  function diagnose(text: string): Diagnosis[] {
    const wanted = squeeze(text);
    if (!wanted || !document.body) return [];
    const holds = (node: Node): boolean => squeeze(textOf(node)).includes(wanted);
    const holders: Element[] = [];
    walk(document.body, (element) => {
      if (matches(element, "script,style,template,noscript,option")) return false;
      if (holds(element) && ![...native(element).children].some(holds)) holders.push(element);
      return holders.length < MOST_FOUND;
    });
    return [
      ...holders.map(describe),
      ...removed
        .filter((gone) => squeeze(gone).includes(wanted))
        .map((gone) => ({ text: gone, obstacle: "gone" as const })),
      { text: document.title, obstacle: "title only" },
    ];
  }

  return { notice, beginAction, diagnose };
}
