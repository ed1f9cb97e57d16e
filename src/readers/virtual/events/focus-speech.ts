// What is said when focus moves, and when the focused item changes.
import type { Announcement, State, Subject } from "../../../speech/announcement";
import { fitsRole } from "../../../speech/roles";
import { joinParts } from "../../../speech/wording";
import { announce, speakArrival, speakItem } from "../speak";
import { type Item, Items } from "../tree/items";
import { type AxNode, closest, languageOf } from "../tree/node";
import { containerRoleOf, itemRoleOf, roleOf } from "../tree/roles";
import type { Snapshot } from "../tree/snapshot";
import { statesOf, subjectOf } from "../tree/subject";
import { isText } from "../tree/text";

/** Enough of a large container to find its first item. */
const CONTENT_NODES = 40;

async function fetchOpening(snapshot: Snapshot, top: AxNode): Promise<void> {
  let [fetched, hasText] = [0, false];
  const visit = async (node: AxNode): Promise<void> => {
    hasText ||= !!node.name.trim() && node !== top;
    if (isText(node)) return;
    fetched++;
    await snapshot.expand(node, () => false);
    for (const child of node.children) if (fetched < CONTENT_NODES || !hasText) await visit(child);
  };
  await visit(top);
}

/** The focused node as an item, with the heading that it fills. */
export function focusItem(node: AxNode): Item {
  const heading = closest(node.parent, ({ role }) => role === "heading");
  return heading?.name.trim() === node.name.trim() ? { node: heading, inner: [node] } : { node };
}

/** A control speaks for itself. Anything else is read from its start, as far as the end of its first item. */
export async function speakFocus(snapshot: Snapshot, node: AxNode, from: AxNode | undefined): Promise<Announcement[]> {
  const role = roleOf(node);
  const isWidget =
    !!role && (fitsRole({ role }, { word: "field" }) || /^(menu|tree|grid|tab list|toolbar|application)/.test(role));
  if (itemRoleOf(node) || isWidget || (node.name.trim() && !containerRoleOf(node))) {
    if (role === "heading" || role === "link") await snapshot.expand(node);
    return speakArrival(focusItem(node), from, "focus");
  }
  await fetchOpening(snapshot, node);
  const first = new Items(node).list.find((item) => !item.isContainer && item.node !== node);
  const own = containerRoleOf(node) ? speakArrival({ node, isContainer: true }, from, "focus") : [];
  if (!first) return own;
  const isDescribed = role?.endsWith("dialog") && node.description;
  // A list or table inside has not been fetched far enough to be counted, so it goes unmentioned.
  const around = own.length ? own : speakArrival({ node }, from, "focus").slice(0, -1);
  const description = !own.length && node.description ? [speakItem({ node }, node, "focus")] : [];
  return isDescribed ? own : [...around, speakItem(first, from, "focus"), ...description];
}

const isEditor = ({ properties }: AxNode): boolean => !!properties.multiline || properties.editable === "richtext";

/** How the column is sorted whose header holds the node, such as a button that sorts it. */
export function sortAround(node: AxNode): State | undefined {
  const header = closest(node.parent, ({ role }) => role === "columnheader" || role === "rowheader");
  return header && statesOf(header, "column header").find((state) => state.startsWith("sorted"));
}

export function speakSort(node: AxNode, sort: State): Announcement {
  return announce([{ text: sort, language: languageOf(node) }], "change", [{ ...subjectOf(node), states: [sort] }]);
}

/** What is news about an item that has kept focus. What a person types is not read back. */
export function speakChange(node: AxNode, before: Subject, wasTyped: boolean): Announcement[] {
  const now = subjectOf(node);
  const isControl = fitsRole(now, { word: "control" }) || now.role === "separator" || now.role === "scroll bar";
  const gained = now.states.filter((state) => !before.states.includes(state));
  const lostSelection = before.states.includes("selected") && !now.states.some((state) => state.endsWith("selected"));
  const text = joinParts([
    isControl && now.name !== before.name ? now.name : "",
    // An editor's text changes under the caret, where a reader does not listen for a value.
    now.value !== before.value && !wasTyped && !isEditor(node) ? now.value : "",
    ...gained,
    lostSelection ? "not selected" : "",
  ]);
  return text ? [announce([{ text, language: languageOf(node) }], "change", [now])] : [];
}
