// Joins what a virtual list drew at each place into one list of stops.
import type { CursorStop } from "./cursor";
import type { Screenful } from "./scrolling";
import { type AxNode, attributeOf, closest } from "./tree/node";
import { readText, textOf } from "./tree/text";

export interface SeenStop extends CursorStop {
  /** The same each time that its row is drawn, in whichever elements. */
  signature: string;
  screenful: Screenful;
}

const ROWS = /^(row|listitem|option|article|treeitem)$/;
/** Without one of those roles, something with this few children is taken for a row. */
const PARTS_OF_ROW = 8;

const rowTexts = new WeakMap<AxNode, string>();

function describeRow(node: AxNode): string {
  const { parent } = node;
  const isSmall =
    parent &&
    parent.children.length <= PARTS_OF_ROW &&
    parent.children.every((each) => each.children.length <= PARTS_OF_ROW);
  const row = closest(node, ({ role }) => ROWS.test(role)) ?? (isSmall ? parent : undefined);
  if (!row) return "";
  const place = attributeOf(row, "aria-rowindex") ?? attributeOf(row, "aria-posinset");
  const text = rowTexts.get(row) ?? place ?? textOf(readText(row));
  rowTexts.set(row, text);
  return text;
}

/** Stops that are alike are told apart by their number. */
export function signStops(stops: Iterable<CursorStop>, screenful: Screenful): SeenStop[] {
  const counts = new Map<string, number>();
  return [...stops].map((stop) => {
    const own = stop.speech.at(-1)?.subjects.map(({ role, name }) => `${role} ${name}`);
    const alike = `${own} in ${describeRow(stop.node)}`;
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
