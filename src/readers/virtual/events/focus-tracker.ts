// Follows keyboard focus from moment to moment, and takes the cursor along.

import type { Moment } from "../../../app/web/injected/virtual/pending-changes";
import type { Announcement, Subject } from "../../../speech/announcement";
import type { Connection } from "../connection";
import type { Cursor } from "../cursor";
import type { Sheet } from "../document";
import { speakArrival, speakItem } from "../speak";
import { Items } from "../tree/items";
import { type AxNode, closest, findWithin } from "../tree/node";
import { joinToPage } from "../tree/page-tree";
import { hasParts, roleOf } from "../tree/roles";
import { Snapshot } from "../tree/snapshot";
import { subjectOf } from "../tree/subject";
import { Surroundings } from "../tree/surroundings";
import { declaredRowOf } from "../tree/table";
import { focusItem, sortAround, speakChange, speakFocus, speakSort } from "./focus-speech";

interface Focus {
  /** The element with keyboard focus, and the item that it stands for: itself, or its active descendant. */
  element: AxNode;
  item: AxNode;
  subjects: { element: Subject; item: Subject };
  isExposed: boolean;
  /** What was said of an item that does not speak for itself. */
  speech: Announcement[];
}

/** With more, listing them all for each move of focus costs more than a second call. */
const MANY_SIBLINGS = 300;

export class FocusTracker {
  /** The latest item to have had focus, also after focus was lost. */
  latest: AxNode | undefined;
  private held: Focus | undefined;
  private dom = "";
  private broughtTo: AxNode | undefined;
  private readonly surroundings = new Surroundings();

  constructor(private readonly cursor: Cursor) {}

  get element(): AxNode | undefined {
    return this.current?.element;
  }

  get item(): AxNode | undefined {
    return this.current?.item;
  }

  describe(): Announcement[] {
    const focus = this.current;
    if (!focus?.isExposed) return [];
    if (!roleOf(focus.item)) return focus.speech;
    const own = speakItem(focusItem(focus.item), undefined, "focus");
    // Focus is on a combo box and on its active option alike.
    return [focus.item === focus.element ? own : { ...own, subjects: [focus.subjects.element, ...own.subjects] }];
  }

  /** Focus that the reader itself brings to a node is no news. Focus that the page then passes on is. */
  async quietly(node: AxNode, bring: () => Promise<void>): Promise<void> {
    this.broughtTo = node;
    try {
      await bring();
    } finally {
      this.broughtTo = undefined;
    }
  }

  /** Takes focus to be on a node without hearing of it. Gives a way to take that back. */
  assume(node: AxNode): () => void {
    const { held, latest } = this;
    const subject = subjectOf(node);
    const assumed = {
      element: node,
      item: node,
      subjects: { element: subject, item: subject },
      isExposed: true,
      speech: [],
    };
    Object.assign(this, { held: assumed, latest: node });
    return () => void (this.held === assumed && Object.assign(this, { held, latest }));
  }

  forget(): void {
    this.held = this.latest = undefined;
    this.cursor.follow(undefined);
  }

  async hear(connection: Connection, snapshot: Snapshot, { data, ids }: Sheet<Moment>): Promise<Announcement[]> {
    const { focus, target, isLoad } = data;
    const sibling = focus && this.unchangedAmongMany(`${snapshot.document.serial}:${data.mutations}`);
    const [named, active, destination] = await Promise.all(
      [focus?.element, focus?.activeDescendant, target].map((index) => {
        if (index === undefined) return undefined;
        const id = ids[index] as number;
        return sibling && index === focus.element ? snapshot.lineageBeside(id, sibling) : snapshot.lineage(id);
      }),
    );
    const element = (focus?.isOnPseudoElement && (await focusedInTree(snapshot))) || named;
    const before = this.held;
    if (focus && !element && before?.element.document === snapshot.document) this.held = undefined;
    this.surroundings.keepFor(`${snapshot.document.serial}:${data.structure}`);
    const speech = focus && element ? await this.follow(connection, snapshot, element, active, focus) : [];
    if (!destination || (this.held && this.held.element.key !== before?.element.key)) return speech;

    // A link within the page moves the cursor, though its target may not take focus.
    const from = this.cursor.node;
    await joinToPage(connection, destination);
    this.cursor.follow(destination);
    if (isLoad) return speech;
    const items = new Items((await Snapshot.whole(snapshot.document)).root);
    const place = items.placeOf(destination.key);
    const first = place && items.list.slice(place.index).find((item) => !item.isContainer);
    return first ? speakArrival(first, from, "cursor") : speech;
  }

  /** The element that had focus, if it has many siblings and the DOM is as it was then. */
  private unchangedAmongMany(dom: string): AxNode | undefined {
    const isUnchanged = dom === this.dom;
    this.dom = dom;
    return isUnchanged && (this.element?.parent?.childIds.length ?? 0) > MANY_SIBLINGS ? this.element : undefined;
  }

  private get current(): Focus | undefined {
    return this.held?.element.document?.isGone ? undefined : this.held;
  }

  private async follow(
    connection: Connection,
    snapshot: Snapshot,
    element: AxNode,
    active: AxNode | undefined,
    { isHidden, wasTyped }: NonNullable<Moment["focus"]>,
  ): Promise<Announcement[]> {
    const before = this.held;
    const item = active && !active.ignoredBecause ? active : await focusedPart(snapshot, element);
    // Chromium lifts aria-hidden from a focused element, but other browsers do not.
    const isExposed = (await joinToPage(connection, item)) && !isHidden && !item.ignoredBecause;
    const hasMoved =
      before?.item.key !== item.key || !before.isExposed || declaredRowOf(before.item) !== declaredRowOf(item);
    const from = this.cursor.node;
    await this.surroundings.fetch(snapshot, item, from);

    const isSameElement = before?.element.key === element.key;
    const speech: Announcement[] = [];
    if (isExposed && item !== element && !hasParts(element)) {
      if (isSameElement) speech.push(...speakChange(element, before.subjects.element, wasTyped || hasMoved));
      // A combo box is not around its options, so it is not spoken as a container of them.
      else if (!holds(element, item)) speech.push(...(await speakFocus(snapshot, element, from)));
    }
    const returnsToOwner = isSameElement && item === element && before.item !== before.element;
    const arrival = isExposed && hasMoved ? await speakFocus(snapshot, item, from) : undefined;
    if (returnsToOwner && wasTyped) speech.push(...speakChange(element, before.subjects.element, true));
    else if (arrival) speech.push(...arrival);
    else if (isExposed && before) speech.push(...speakChange(item, before.subjects.item, wasTyped));
    const sort = isExposed && !hasMoved ? sortAround(item) : undefined;
    if (sort && before && sort !== sortAround(before.item)) speech.push(speakSort(item, sort));

    const subjects = { element: subjectOf(element), item: subjectOf(item) };
    this.held = { element, item, subjects, isExposed, speech: arrival?.slice(-1) ?? before?.speech ?? [] };
    this.latest = item;
    if (hasMoved && isExposed) this.cursor.follow(item);
    return holds(element, this.broughtTo) || holds(item, this.broughtTo) ? [] : speech;
  }
}

/** Whether the node is the outer one, or inside it. */
function holds(outer: AxNode, node: AxNode | undefined): boolean {
  return !!closest(node, ({ key }) => key === outer.key);
}

async function focusedInTree({ document }: Snapshot): Promise<AxNode | undefined> {
  const { root } = await Snapshot.whole(document);
  return root && findWithin(root, (node) => node.properties.focused === true)[0];
}

/** The browser's own controls have parts that take focus without the DOM showing it. */
async function focusedPart(snapshot: Snapshot, element: AxNode): Promise<AxNode> {
  const isList = element.role === "listbox" && element.element?.tag === "select";
  if (!isList && !hasParts(element) && element.role !== "Video" && element.role !== "Audio") return element;
  await snapshot.expand(element);
  const [part] = findWithin(element, ({ properties, domId }) =>
    isList ? domId === element.activeDescendantId : properties.focused === true,
  );
  return part ?? element;
}
