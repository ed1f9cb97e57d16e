// Reads the cursor's item by character, word and line, and goes on into the next.
import type { Announcement } from "../../speech/announcement";
import type { TextMove } from "../reader";
import type { Cursor, View } from "./cursor";
import { announce } from "./speak";
import { spell, type Unit, unitsOf } from "./text-units";
import type { Item } from "./tree/items";
import { type AxNode, languageOf } from "./tree/node";
import { subjectOf } from "./tree/subject";
import { spokenText, textOf } from "./tree/text";

/** A field's text is its value, and a control's is its name. */
function textOfItem({ node, passages, lines }: Item): string {
  if (passages) return lines ?? textOf(passages);
  const { name, value } = subjectOf(node);
  return value && node.properties.multiline ? node.value : (value ?? name);
}

export function speakText(text: string, node: AxNode, cause: Announcement["cause"] = "cursor"): Announcement {
  return announce([{ text, language: languageOf(node) }], cause, [{ role: "text", name: text, states: [] }]);
}

function land(cursor: Cursor, { node }: Item, { start, text }: Unit): Announcement[] {
  cursor.offset = start;
  return [speakText(spokenText(text) || spell(text), node)];
}

/** Gives nothing, and leaves the cursor, when there is no more text that way. */
export function readText(cursor: Cursor, view: View, { direction, unit }: TextMove): Announcement[] | undefined {
  const origin = { node: cursor.node, offset: cursor.offset, hasLeftFocus: cursor.hasLeftFocus };
  const isForward = direction === "next";
  const own = cursor.itemIn(view);
  if (own) {
    const units = unitsOf(textOfItem(own), unit);
    const index = Math.max(
      0,
      units.findLastIndex(({ start }) => start <= cursor.offset),
    );
    const neighbour = units[index + (isForward ? 1 : -1)];
    if (neighbour) return land(cursor, own, neighbour);
  }
  while (cursor.move(view, { to: direction })) {
    const item = cursor.itemIn(view);
    const found = item && unitsOf(textOfItem(item), unit).at(isForward ? 0 : -1);
    if (item && found) return land(cursor, item, found);
  }
  Object.assign(cursor, origin);
  return undefined;
}

/** The first or the last character of the cursor's line. */
export function readEdge(cursor: Cursor, view: View, edge: "start" | "end"): Announcement[] | undefined {
  const item = cursor.itemIn(view);
  const line =
    item && unitsOf(textOfItem(item), "line").findLast(({ start }, index) => !index || start <= cursor.offset);
  const character = line && unitsOf(line.text, "character").at(edge === "start" ? 0 : -1);
  return item && line && character && land(cursor, item, { ...character, start: line.start + character.start });
}
