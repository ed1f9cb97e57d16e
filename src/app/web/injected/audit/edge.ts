import { findAll, lineage, native, unseen } from "../dom";
import { startTabbingAt } from "../start-tabbing";
import { elementAt } from "./elements";

/** Adds a tab stop beyond the page's last one, or before its first. The page's scripts are not told. */
export function addEdge(isAtStart: boolean): { hasFocus(): boolean; remove(): void } {
  const edge = document.createElement("span");
  edge.style.position = "fixed";
  // In a closed root, a script that looks for its last control does not find this one.
  if (isAtStart) edge.tabIndex = 1;
  else edge.attachShadow({ mode: "closed" }).appendChild(document.createElement("span")).tabIndex = 0;
  const parent = findAll("dialog:modal").at(-1) ?? document.body;
  unseen(() => parent[isAtStart ? "prepend" : "append"](edge));
  return { hasFocus: () => edge.matches(":focus-within"), remove: () => unseen(() => edge.remove()) };
}

/** Makes the next Tab go on from just after an element. Tells whether anything comes after it. */
export function startTabbingAfter(id: number): boolean {
  const next = lineage(elementAt(id))
    .map((each) => native(each).nextElementSibling)
    .find(Boolean);
  if (next) startTabbingAt(next);
  return !!next;
}
