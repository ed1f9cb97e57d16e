// Joins what a virtual list drew at each place into one list of stops.
import type { Part } from "../reader";
import type { CursorStop, View } from "./cursor";
import { type AxNode, ancestorsOf, attributeOf, closest } from "./tree/node";
import { readText, textOf } from "./tree/text";

/** What a virtual list had drawn at one place. */
export interface Screenful {
  view: View;
  /** Scrolls back to it. */
  revisit(): Promise<unknown>;
}

export interface SeenStop extends CursorStop {
  /** The same each time that its row is drawn, in whichever elements. */
  signature: string;
  screenful: Screenful;
}

const ROWS = /^(row|listitem|option|article|treeitem)$/;
/** Without one of those roles, something with this few nodes is taken for a row. */
const NODES_OF_ROW = 10;

const rowTexts = new WeakMap<AxNode, string>();

function isSmall(top: AxNode): boolean {
  const nodes = [top];
  for (const node of nodes) {
    if (ROWS.test(node.role) || nodes.length + node.children.length > NODES_OF_ROW) return false;
    nodes.push(...node.children);
  }
  return true;
}

function describeRow(node: AxNode): string {
  const row =
    closest(node, ({ role }) => ROWS.test(role)) ?? (node.parent && isSmall(node.parent) ? node.parent : undefined);
  if (!row) return "";
  const place = attributeOf(row, "aria-rowindex") ?? attributeOf(row, "aria-posinset");
  const text = rowTexts.get(row) ?? place ?? textOf(readText(row));
  rowTexts.set(row, text);
  return text;
}

export const signatureOf = (node: AxNode): string => `${node.role} ${node.name} in ${describeRow(node)}`;

/** A recycled element is another thing in each row that it stands for. */
export function inItsRow(part: Part, node: AxNode): Part {
  const id = closest(node, ({ role }) => ROWS.test(role)) ? `${part.id} ${describeRow(node)}` : part.id;
  const around = ancestorsOf(node);
  return { ...part, id, around: () => part.around().map((each, index) => inItsRow(each, around[index] as AxNode)) };
}

/** Stops that are alike are told apart by their number. */
export function signStops(stops: Iterable<CursorStop>, screenful: Screenful): SeenStop[] {
  const counts = new Map<string, number>();
  return [...stops].map((stop) => {
    const alike = signatureOf(stop.node);
    counts.set(alike, (counts.get(alike) ?? 0) + 1);
    return { ...stop, screenful, signature: `${alike} ${counts.get(alike)}` };
  });
}

/** What is new on a screen goes before the next stop that was there already, such as the page's footer. */
export function joinScreenfuls([first = [], ...later]: SeenStop[][]): SeenStop[] {
  let joined = first;
  let previous = new Map(first.map((stop) => [stop.signature, stop]));
  for (const stops of later) {
    const before = new Map<SeenStop, SeenStop[]>();
    let fresh: SeenStop[] = [];
    for (const stop of stops) {
      const known = previous.get(stop.signature);
      if (!known) fresh.push(stop);
      else if (fresh.length) {
        before.set(known, fresh);
        fresh = [];
      }
    }
    joined = [...joined.flatMap((stop) => [...(before.get(stop) ?? []), stop]), ...fresh];
    previous = new Map(stops.map((stop) => [stop.signature, previous.get(stop.signature) ?? stop]));
  }
  return joined;
}
