import { closest, getActiveElement, isRendered, lineage, walk } from "../dom";
import type { Regions } from "./regions";

export type Obstacle = "hidden" | "aria-hidden" | "inert" | "modal" | "title only" | "gone";

export interface Diagnosis {
  obstacle?: Obstacle;
  /** It came or changed after the last action. */
  isNew: boolean;
  region?: Element;
}

/** Finds text on the page, and what stood between it and the reader. */
export function createDiagnosis(regions: Regions) {
  const MOST_REMEMBERED = 200;
  let changed = new WeakSet<Node>();
  let removed: string[] = [];
  const squeeze = (text: string | null): string =>
    (text ?? "")
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, "");

  function notice(records: MutationRecord[]): void {
    for (const { target, addedNodes, removedNodes, attributeName, type } of records) {
      for (const node of addedNodes) changed.add(node instanceof Text ? target : node);
      if (type === "characterData") changed.add(target.parentNode ?? target);
      if (attributeName && /^(hidden|open|class|style|aria-hidden)$/.test(attributeName) && target !== document.body)
        changed.add(target);
      for (const node of removedNodes) {
        if (removed.length < MOST_REMEMBERED && (changed.has(node) || changed.has(target)))
          removed.push(node.textContent ?? "");
      }
    }
  }

  function beginAction(): void {
    changed = new WeakSet();
    removed = [];
  }

  function obstacleOf(element: Element): Obstacle | undefined {
    if (!isRendered(element)) return "hidden";
    const hasModal = document.querySelector("dialog:modal") || getActiveElement()?.closest("[aria-modal=true]");
    const isBehind = hasModal && !closest(element, "dialog:modal,[aria-modal=true]");
    if (isBehind && (document.querySelector("dialog:modal") || !regions.around(element))) return "modal";
    if (closest(element, "[aria-hidden=true]")) return isBehind ? "modal" : "aria-hidden";
    return closest(element, "[inert]") ? "inert" : undefined;
  }

  function diagnose(text: string): Diagnosis | undefined {
    const wanted = squeeze(text);
    if (!wanted || !document.body) return undefined;
    const holders: Element[] = [];
    walk(document.body, (element) => {
      if (element.matches("script,style,template,noscript,option")) return false;
      const holds = (node: Node): boolean => squeeze(node.textContent).includes(wanted);
      if (holds(element) && ![...element.children].some(holds)) holders.push(element);
      return true;
    });
    const found = holders.map((element) => ({
      obstacle: obstacleOf(element),
      isNew: lineage(element).some((each) => changed.has(each)),
      region: regions.around(element),
    }));
    const likeliest = found.find(({ isNew }) => isNew) ?? found.find(({ obstacle }) => !obstacle) ?? found[0];
    if (likeliest) return likeliest;
    if (removed.some((gone) => squeeze(gone).includes(wanted))) return { obstacle: "gone", isNew: true };
    return squeeze(document.title).includes(wanted) ? { obstacle: "title only", isNew: false } : undefined;
  }

  return { notice, beginAction, diagnose };
}
