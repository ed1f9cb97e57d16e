// A reader that is not ours cannot tell which action its speech goes back to. This notes the words of each change that
// a reader may speak of, with its action, so that they can be laid beside what was heard.
import { askPage } from "./ask-page";
import { closest, findAll, LIVE_REGION, native, shadowOf } from "./dom";
import { ask } from "./events";
import type { Change, Origin, Outlook, Question } from "./outlook";

const MOST_CHANGES = 100;
const LONGEST_TEXT = 1000;

function textOf(node: Node): string {
  const { ariaLabel, labels, textContent } = native(node as HTMLInputElement);
  return ariaLabel || labels?.[0]?.textContent || textContent || "";
}

function watchChanges(): Change[] {
  const changes: Change[] = [];
  const selfTalking = new WeakSet<Node>();
  const note = (place: Node, nodes: Node[]): void => {
    const { action = 0, latest = 0, isStanding } = ask<Origin>("origin") ?? {};
    if (isStanding && !latest) selfTalking.add(place);
    // As the virtual reader has it in attribution.ts.
    const by = isStanding && !selfTalking.has(place) ? latest : action;
    for (const text of nodes.map(textOf)) {
      if (!text.trim() || changes.length === MOST_CHANGES) continue;
      changes.push({ text: text.slice(0, LONGEST_TEXT), action: by === latest ? undefined : by });
    }
  };
  const observer = new MutationObserver((records) => {
    for (const { target, addedNodes, type } of records) {
      const region = closest(target, LIVE_REGION);
      const changed = type === "childList" ? [...addedNodes] : [target];
      if (region) note(region, changed);
      else if (type === "childList")
        note(
          target,
          changed.flatMap((node) => (node instanceof Element ? findAll("[role=alert]", node) : [])),
        );
    }
  });
  const options = {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["hidden", "class", "style"],
  };
  for (const root of [document, ...findAll("*").flatMap((element) => shadowOf(element) ?? [])])
    observer.observe(root, options);
  addEventListener("focusin", (event) => note(document, event.composedPath().slice(0, 1) as Node[]), true);
  return changes;
}

/** As `askPage`, with the changes since the last question. */
export async function askPageWithChanges(question: Question): Promise<Outlook> {
  const world = globalThis as { earshotChanges?: Change[] };
  world.earshotChanges ??= watchChanges();
  return { ...(await askPage(question)), changes: world.earshotChanges.splice(0) };
}
