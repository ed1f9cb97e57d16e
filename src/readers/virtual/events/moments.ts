// Takes in each moment that the page reports, and says what a screen reader would.
import type { Announcement, Subject } from "../../../speech/announcement";
import type { Listener } from "../../reader";
import type { Connection } from "../connection";
import type { Cursor } from "../cursor";
import type { PageDocument, Sheet } from "../document";
import type { Moment } from "../page/observer";
import { announce, speakArrival } from "../speak";
import { Items } from "../tree/items";
import { type AxNode, attributeOf, findWithin, languageOf } from "../tree/node";
import { joinToPage } from "../tree/page-tree";
import { hasParts } from "../tree/roles";
import { Snapshot } from "../tree/snapshot";
import { subjectOf } from "../tree/subject";
import { isLeaf, spokenText } from "../tree/text";
import { adoptClosedRoots } from "./closed-roots";
import { Surroundings, speakChange, speakFocus } from "./focus-speech";
import { LiveRegions, liveAnnouncement } from "./live-speech";

interface Focus {
  /** The element with keyboard focus, and the item that it stands for: itself, or its active descendant. */
  element: AxNode;
  item: AxNode;
  subjects: { element: Subject; item: Subject };
  isExposed: boolean;
  /** What was said of an item that does not speak for itself. */
  speech: Announcement[];
}

export class Moments {
  focus: Focus | undefined;
  /** The latest focus, also after it was lost. */
  lastFocus: AxNode | undefined;
  /** While set, focus that moves is the reader's own doing, and is not announced. */
  isQuiet = false;
  private readonly regions = new WeakMap<PageDocument, LiveRegions>();
  private readonly surroundings = new Surroundings();

  constructor(
    private readonly cursor: Cursor,
    private readonly say: Listener,
  ) {}

  regionsOf(document: PageDocument): LiveRegions {
    const regions = this.regions.get(document) ?? new LiveRegions();
    this.regions.set(document, regions);
    return regions;
  }

  /** `isCurrent` is false for a tab in the background, which is followed but not heard. */
  async take(connection: Connection, document: PageDocument, isLoad: boolean, isCurrent: () => boolean): Promise<void> {
    if (isLoad) await adoptClosedRoots(document);
    const sheet = await document.fetchSheet<Moment>("take");
    const { page } = sheet.data;
    if (page && document === connection.main && isCurrent()) this.arrive(page);
    const snapshot = new Snapshot(document, sheet.facts);
    const [focus, live] = await Promise.all([
      isCurrent() ? this.hearFocus(connection, snapshot, sheet) : [],
      this.hearLive(connection, snapshot, sheet),
    ]);
    if (isCurrent()) for (const announcement of [...focus, ...live]) this.say(announcement);
  }

  /** Says the title of a page that has loaded, or whose tab has come to the front. */
  private arrive({ title, language }: NonNullable<Moment["page"]>): void {
    this.forget();
    this.say(announce([{ text: spokenText(title) || "Untitled", language }], "page load", []));
  }

  forget(): void {
    this.focus = this.lastFocus = undefined;
    this.cursor.follow(undefined);
  }

  private async hearFocus(
    connection: Connection,
    snapshot: Snapshot,
    { data, ids }: Sheet<Moment>,
  ): Promise<Announcement[]> {
    const { focus, target, isLoad } = data;
    const nodeAt = (index?: number): Promise<AxNode | undefined> | undefined =>
      index === undefined ? undefined : snapshot.lineage(ids[index] as number);
    const [element, active, destination] = await Promise.all(
      [focus?.element, focus?.activeDescendant, target].map(nodeAt),
    );
    if (focus && !element && this.focus?.element.document === snapshot.document) this.focus = undefined;
    const before = this.focus;
    const speech =
      focus && element ? await this.follow(connection, snapshot, element, active, focus, data.structure) : [];
    if (!destination || (this.focus && this.focus.element.key !== before?.element.key)) return speech;

    // A link within the page moves the cursor, though its target may not take focus.
    const from = this.cursor.node;
    await joinToPage(connection, destination);
    this.cursor.follow(destination);
    if (isLoad) return speech;
    const { root } = await Snapshot.whole(snapshot.document);
    const items = new Items(root);
    const place = items.placeOf(destination.key);
    const first = place && items.list.slice(place.index).find((item) => !item.isContainer);
    return first ? speakArrival(first, from, "cursor") : speech;
  }

  private async follow(
    connection: Connection,
    snapshot: Snapshot,
    element: AxNode,
    active: AxNode | undefined,
    { isHidden, wasTyped }: NonNullable<Moment["focus"]>,
    structure: number,
  ): Promise<Announcement[]> {
    const before = this.focus;
    const item = active && !active.ignoredBecause ? active : await focusedPart(snapshot, element);
    // Chromium lifts aria-hidden from a focused element, but other browsers do not.
    const isExposed = (await joinToPage(connection, item)) && !isHidden && !item.ignoredBecause;
    const hasMoved = before?.item.key !== item.key || !before.isExposed;
    const from = this.cursor.node;
    this.surroundings.keepFor(`${snapshot.document.serial}:${structure}`);
    await this.surroundings.fetch(snapshot, item, from);

    const isSameElement = before?.element.key === element.key;
    const speech: Announcement[] = [];
    if (isExposed && item !== element && !hasParts(element)) {
      // A combo box is not around its options, so it is not spoken as a container of them.
      if (isSameElement) speech.push(...speakChange(element, before.subjects.element, wasTyped || hasMoved));
      else if (!isAround(element, item)) speech.push(...(await speakFocus(snapshot, element, from)));
    }
    const returnsToOwner = isSameElement && item === element && before.item !== before.element;
    const arrival = isExposed && hasMoved ? await speakFocus(snapshot, item, from) : undefined;
    if (returnsToOwner && wasTyped) speech.push(...speakChange(element, before.subjects.element, true));
    else if (arrival) speech.push(...arrival);
    else if (isExposed && before) speech.push(...speakChange(item, before.subjects.item, wasTyped));

    const subjects = { element: subjectOf(element), item: subjectOf(item) };
    this.focus = { element, item, subjects, isExposed, speech: arrival?.slice(-1) ?? before?.speech ?? [] };
    this.lastFocus = item;
    if (hasMoved && isExposed) this.cursor.follow(item);
    return this.isQuiet && this.isQuietFor(element, item, from) ? [] : speech;
  }

  /** Focus that the page passes on to something else is news, even when the reader set it off. */
  private isQuietFor(element: AxNode, item: AxNode, cursor: AxNode | undefined): boolean {
    return !!cursor && [element, item].some((node) => node.key === cursor.key || isAround(node, cursor));
  }

  private async hearLive(
    connection: Connection,
    snapshot: Snapshot,
    { data, ids }: Sheet<Moment>,
  ): Promise<Announcement[]> {
    const changes = await Promise.all(
      data.regions.map(async ({ element, isConnected, isBusy }) => {
        const domId = ids[element] as number;
        const node = isConnected ? await snapshot.lineage(domId) : undefined;
        if (node?.properties.live) await snapshot.expand(node, (each) => !isLeaf(each) || each.role === "heading");
        return { domId, node, isBusy };
      }),
    );
    const speech = this.regionsOf(snapshot.document).hear(changes, data.isLoad);
    for (const { text, politeness, element } of data.notices) {
      const node = await snapshot.lineage(ids[element] as number);
      const isSilenced =
        node?.element?.tag !== "html" && node?.ignoredBecause?.some((reason) => reason !== "uninteresting");
      const language = node ? (attributeOf(node, "lang") ?? languageOf(node)) : "";
      if (spokenText(text) && !isSilenced)
        speech.push(liveAnnouncement([{ text: spokenText(text), language }], politeness));
    }
    const root =
      data.wasInvalid || (speech.length && snapshot.document !== connection.main) ? await snapshot.root() : undefined;
    if (root && data.wasInvalid) {
      await snapshot.expand(root, () => false);
      const bubble = root.children.find(({ role, domId }) => role === "alert" && domId === undefined);
      if (bubble?.name)
        speech.push(
          liveAnnouncement([{ text: spokenText(bubble.name), language: languageOf(root) }], "assertive", true),
        );
    }
    return !root || (await joinToPage(connection, root)) ? speech : [];
  }
}

function isAround(outer: AxNode, node: AxNode): boolean {
  return !!node.parent && (node.parent.key === outer.key || isAround(outer, node.parent));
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
