// Rows, cells, groups and the like, which hold items: where they are, what they are called, and what is said of them.
import type { Announcement } from "../../speech/announcement";
import { fitsRole, type Role, type RoleQuery } from "../../speech/roles";
import type { Part } from "../reader";
import type { Cursor, CursorStop, View } from "./cursor";
import { announce, speakArrival, speakItem } from "./speak";
import { type Item, Items } from "./tree/items";
import { type AxNode, ancestorsOf, closest, findWithin, languageOf } from "./tree/node";
import { hasParts, isCell, itemRoleOf, roleOf } from "./tree/roles";
import { isText, readText, spokenText, textOf } from "./tree/text";

/** Chromium takes a plain table with no headers for layout. Nothing is said of it, but a step may still point into it. */
const UNSPOKEN: Record<string, Role> = { LayoutTableRow: "row", LayoutTableCell: "cell" };

const isRecord = ({ role }: AxNode): boolean => role === "row" || role === "listitem" || role === "LayoutTableRow";
const isControl = (node: AxNode): boolean => fitsRole({ role: itemRoleOf(node) ?? "text" }, { word: "control" });
const isMessage = ({ role }: AxNode): boolean => role === "alert" || role === "status";

/** A message with no name is there for a listener while it has text. */
function partRoleOf(node: AxNode): Role | undefined {
  return (
    roleOf(node) ?? UNSPOKEN[node.role] ?? (isMessage(node) && readText(node).length ? (node.role as Role) : undefined)
  );
}

/** As `Cursor.stopsIn`, for a role that `isPartRole`. */
export function* partStops(view: View, cursor: Cursor, query: RoleQuery): Generator<CursorStop, undefined> {
  const { items, start, end } = view;
  const first = items.list[start]?.node;
  const top = first && (end - start < items.list.length ? first : (ancestorsOf(first).at(-1) ?? first));
  const stack = top ? [top] : [];
  for (let node = stack.pop(); node; node = stack.pop()) {
    for (const child of node.children.toReversed()) stack.push(child);
    const role = items.placeOf(node.key) && partRoleOf(node);
    if (role && fitsRole({ role }, query)) yield stopAt(node, role, items, cursor);
  }
}

/** `index` is that of the item that the cursor is on, or before. */
export function jumpToPart(
  view: View,
  cursor: Cursor,
  way: "next" | "previous",
  query: RoleQuery,
  index: number,
): Announcement[] | undefined {
  const around = new Set(cursor.node ? [cursor.node, ...ancestorsOf(cursor.node)].map(({ key }) => key) : []);
  const isAhead = ({ node }: CursorStop): boolean => (view.items.placeOf(node.key)?.index ?? 0) >= index;
  const others = [...partStops(view, cursor, query)].filter(
    ({ node, speech }) => speech.length && !around.has(node.key),
  );
  return (way === "next" ? others.find(isAhead) : others.findLast((stop) => !isAhead(stop)))?.arrive();
}

function stopAt(node: AxNode, role: Role, items: Items, cursor: Cursor): CursorStop {
  const own = roleOf(node)
    ? speakItem({ node, isContainer: !isCell(node) }, undefined, "cursor")
    : announce([{ text: role, language: languageOf(node) }], "cursor", [{ role, name: "", states: [] }]);
  const arrive = (): Announcement[] => {
    const inside = itemsIn(node, items);
    // A calendar's cell is often operated through the button that fills it.
    const [control, ...others] = inside.filter((item) => isControl(item.node));
    const isFilled = isCell(node) && !node.properties.focusable && control && !others.length;
    cursor.node = isFilled ? control.node : node;
    cursor.hasLeftFocus = true;
    const read = isCell(node)
      ? isFilled
        ? [control]
        : []
      : isRecord(node) || isMessage(node)
        ? inside
        : inside.slice(0, 1);
    return [own, ...read.flatMap((item, at) => speakArrival(item, read[at - 1]?.node ?? node, "cursor"))];
  };
  return { node, speech: node.role in UNSPOKEN ? [] : [own], arrive };
}

function itemsIn(node: AxNode, items: Items): Item[] {
  const inside: Item[] = [];
  for (let at = items.placeOf(node.key)?.index ?? Infinity; at < items.list.length; at++) {
    const item = items.list[at] as Item;
    if (!closest(item.node, (each) => each === node)) break;
    if (!item.isContainer && item.node !== node) inside.push(item);
  }
  return inside;
}

export function partOf(node: AxNode, cursor: Cursor, focus: { item?: AxNode; element?: AxNode }): Part {
  // A heading is one item with the link that fills it, and a date field with its parts.
  const holds = (other: AxNode | undefined): boolean =>
    node.role === "heading" || hasParts(node)
      ? !!closest(other, ({ key }) => key === node.key)
      : other?.key === node.key;
  return {
    id: node.key,
    role: roleOf(node) ?? UNSPOKEN[node.role],
    around: () => ancestorsOf(node).map((each) => partOf(each, cursor, focus)),
    names: () => namesOf(node),
    texts: () => (isRecord(node) || isCell(node) || isMessage(node) || node.role in UNSPOKEN ? textsIn(node) : []),
    hasFocus: () => holds(focus.item) || holds(focus.element),
    hasCursor: () => holds(cursor.node),
  };
}

function namesOf(node: AxNode): string[] {
  const header = node.role === "row" ? "rowheader" : "heading";
  const headers = isRecord(node) ? findWithin(node, ({ role }) => role === header, isRecord) : [];
  return [...headers, node].map(({ name }) => spokenText(name)).filter(Boolean);
}

/** What is in a row or list item inside this one names only that one. */
function textsIn(top: AxNode): string[] {
  const texts: string[] = [];
  const visit = (node: AxNode): AxNode => {
    const own = { ...node, children: node.children.filter((child) => !isRecord(child)).map(visit) };
    texts.push(...own.children.filter(standsApart).map(({ name }) => name));
    if (!isText(node)) texts.push(node.name, node.value, itemRoleOf(node) ? "" : textOf(readText(own)));
    return own;
  };
  const runs = new Items(visit(top)).list.map(({ passages = [] }) => textOf(passages));
  return [...new Set([...runs, ...texts].map(spokenText))].filter(Boolean);
}

/**
 * The tree leaves out a plain `<span>` or `<b>`, and keeps its text. Text that a script wrote in pieces, as in
 * "Invoice " and "2", has its spaces inside them.
 */
function standsApart({ role, name }: AxNode, index: number, siblings: AxNode[]): boolean {
  const [before, after] = [siblings[index - 1], siblings[index + 1]].map((each) =>
    each && isText(each) ? each.name : "",
  );
  const isJoined = /\S$/.test(before ?? "") || /^[^\s,:;]/.test(after ?? "");
  return role === "StaticText" && name === name.trim() && /\p{L}/u.test(name) && !isJoined;
}
