// The reading cursor. It holds a node, not an index, so that it keeps its place while the page changes.
import type { Announcement } from "../../speech/announcement";
import { fitsRole, isPartRole, type RoleQuery } from "../../speech/roles";
import type { Move } from "../reader";
import { jumpToPart, partStops } from "./parts";
import { containersEntered, containersOf, speakArrival, speakItem, speakStep } from "./speak";
import type { Item, Items } from "./tree/items";
import { type AxNode, ancestorsOf, closest, findWithin, keyOf } from "./tree/node";
import { isModal, roleOf } from "./tree/roles";
import { Table } from "./tree/table";

/** The items that the cursor can reach: from `start` up to `end`. */
export interface View {
  items: Items;
  start: number;
  end: number;
}

export interface CursorStop {
  node: AxNode;
  speech: Announcement[];
  arrive(): Announcement[];
}

/** A modal dialog around the focus confines the cursor. */
export function viewOf(items: Items, focus: AxNode | undefined): View {
  const around = focus ? [focus, ...ancestorsOf(focus)] : [];
  const modal = around.map(({ key }) => items.placeOf(key)).find((place) => place && isModal(place.node));
  return { items, start: modal?.index ?? 0, end: modal ? endOf(items, modal.index) : items.list.length };
}

/** The index after a container's last item. */
function endOf({ list }: Items, index: number): number {
  const container = list[index]?.node;
  let end = index + 1;
  while (end < list.length && closest(list[end]?.node, (node) => node === container)) end++;
  return end;
}

function hasRole(item: Item, query: RoleQuery): boolean {
  return (
    !item.passages &&
    [item.node, ...(item.inner ?? [])].some((node) =>
      fitsRole({ role: roleOf(node) ?? "text", level: node.properties.level as number | undefined }, query),
    )
  );
}

export class Cursor {
  /** Nothing before the first move on a page. */
  node: AxNode | undefined;
  /** It was moved by a reading command since focus last came or was brought to it. */
  hasLeftFocus = false;

  private place = { key: "", offset: 0 };

  /** How far into the text of its item it has read. */
  get offset(): number {
    return this.place.key === this.node?.key ? this.place.offset : 0;
  }

  set offset(offset: number) {
    this.place = { key: this.node?.key ?? "", offset };
  }

  /** The item that it is on or, inside a container, the first that it holds. */
  itemIn(view: View): Item | undefined {
    const { index, isOn } = this.locate(view);
    if (!isOn && !this.node?.children.length) return undefined;
    let at = index;
    while (view.items.list[at]?.isContainer) at++;
    return at < view.end ? view.items.list[at] : undefined;
  }

  follow(node: AxNode | undefined): void {
    this.node = node;
    this.offset = 0;
    this.hasLeftFocus = false;
  }

  move(view: View, move: Move): Announcement[] | undefined {
    const { list } = view.items;
    const { index, isOn } = this.locate(view);
    const from = this.node && (view.items.placeOf(this.node.key)?.node ?? this.node);
    const seek = (first: number, step: number, test: (item: Item) => boolean): number | undefined => {
      for (let at = first; at >= view.start && at < view.end; at += step) if (test(list[at] as Item)) return at;
      return undefined;
    };
    const isStop = (item: Item): boolean => !item.isContainer;
    const arrive = (at: number | undefined, origin = from): Announcement[] | undefined =>
      at === undefined ? undefined : this.land(view, at, (item) => speakArrival(item, origin, "cursor"));
    const current = list[Math.min(index, view.end - 1)];

    switch (move.to) {
      case "first":
        this.node = undefined;
        return this.stopsIn(view).next().value?.arrive();
      case "current":
        return current && speakFound(current, current.node);
      case "next":
      case "previous": {
        const { role } = move;
        if (role && isPartRole(role)) return jumpToPart(view, this, move.to, role, index);
        const [first, step] = move.to === "next" ? [isOn ? index + 1 : index, 1] : [index - 1, -1];
        const at = seek(first, step, role ? (item) => hasRole(item, role) : isStop);
        if (at !== undefined && !role) return this.land(view, at, (item) => speakStep(item, from));
        if (at === undefined || !list[at]?.isContainer) return arrive(at);
        // A container alone says little, so its first item is read with it.
        const content = seek(at, 1, isStop);
        const sample = content !== undefined && content < endOf(view.items, at) ? list[content] : undefined;
        return [...(arrive(at) ?? []), ...(sample ? speakArrival(sample, this.node, "cursor") : [])];
      }
      case "inside": {
        const at = current?.isContainer ? seek(index, 1, isStop) : undefined;
        return arrive(at !== undefined && at < endOf(view.items, index) ? at : undefined);
      }
      case "outside": {
        const container = current && containersOf(current.node).at(-1);
        const at = container && view.items.placeOf(container.key)?.index;
        return arrive(at !== undefined && at >= view.start ? at : undefined);
      }
      case "cell": {
        const start = current?.isContainer ? list[seek(index, 1, isStop) ?? index] : current;
        const here = Table.around(start?.node);
        const cell = here?.table.neighbour(here.cell, move.side);
        const at = cell && seek(view.items.placeOf(cell.key)?.index ?? view.end, 1, isStop);
        return arrive(at, start?.node);
      }
    }
  }

  /** As `Reader.stops`. The cursor stays where it is until one is landed on. */
  *stopsIn(view: View, role?: RoleQuery): Generator<CursorStop, undefined> {
    if (role && isPartRole(role)) return yield* partStops(view, this, role);
    let previous: AxNode | undefined;
    for (let at = view.start; at < view.end; at++) {
      const item = view.items.list[at] as Item;
      const from = previous;
      if (!item.isContainer) previous = item.node;
      if (role ? !hasRole(item, role) : item.isContainer) continue;
      const arrive = (): Announcement[] => this.land(view, at, () => speakFound(item, from));
      const speech = role ? [speakItem(item, undefined, "cursor")] : speakStep(item, from);
      yield { node: item.node, speech, arrive };
    }
  }

  /** A walk passes over these, but a person who is looking for one opens its list. */
  *optionsOfClosedSelects({ items, start, end }: View): Generator<CursorStop, undefined> {
    const selects = items.list
      .slice(start, end)
      .filter(({ node }) => node.element?.tag === "select" && node.properties.expanded === false);
    for (const node of selects.flatMap((select) => findWithin(select.node, ({ role }) => role === "option"))) {
      const speech = [speakItem({ node }, undefined, "cursor")];
      const arrive = (): Announcement[] => {
        Object.assign(this, { node, hasLeftFocus: true });
        return speech;
      };
      yield { node, speech, arrive };
    }
  }

  private land(view: View, at: number, speak: (item: Item) => Announcement[]): Announcement[] {
    const item = view.items.list[at] as Item;
    // A heading that is filled by a control is operated through the control.
    const control = item.inner?.find(({ properties }) => properties.focusable);
    this.node = item.node.role === "heading" && control ? control : item.node;
    this.hasLeftFocus = true;
    this.offset = 0;
    return speak(item);
  }

  /** Where the cursor is: on an item, or in the gap before one. */
  private locate({ items, start, end }: View): { index: number; isOn: boolean } {
    const place = this.node && items.placeOf(this.node.key);
    const found = place ? { index: place.index, isOn: place.isHeld } : { index: this.gapLeftIn(items), isOn: false };
    return found.index >= start && found.index <= end ? found : { index: start, isOn: false };
  }

  /** When its node has gone, the cursor stays after the nearest earlier neighbour that has not. */
  private gapLeftIn(items: Items): number {
    for (let node = this.node; node?.parent; node = node.parent) {
      const { childIds, document, key } = node.parent;
      const earlier = childIds.slice(0, Math.max(0, childIds.indexOf(node.id))).map((id) => keyOf(document, id));
      const survivor = earlier.findLast((each) => items.placeOf(each));
      const index = survivor ? items.indexAfter(survivor) : items.placeOf(key)?.index;
      if (index !== undefined) return index;
    }
    return 0;
  }
}

/** A search says what starts at the item, and the named groups that give it its meaning. */
function speakFound(item: Item, from: AxNode | undefined): Announcement[] {
  const entered = new Set(containersEntered(item.node, from));
  const context = containersOf(item.node).filter(
    (node) => entered.has(node) || (node.name.trim() && /^(group|radiogroup|listbox|tablist|menu)$/.test(node.role)),
  );
  return [...context.map((node) => ({ node, isContainer: true })), item].map((each) =>
    speakItem(each, undefined, "cursor"),
  );
}
