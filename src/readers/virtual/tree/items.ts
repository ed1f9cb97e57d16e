// Lays a tree out as the list of places where the reading cursor can be.
import type { Passage } from "../../../speech/announcement";
import { fitsRole } from "../../../speech/roles";
import { type AxNode, closest, findWithin, languageOf } from "./node";
import { containerRoleOf, hasParts, isCell, itemRoleOf, layoutOf, roleOf } from "./roles";
import { isText, readText, spokenText, standsApart, TextRun, textOf } from "./text";

export interface Item {
  node: AxNode;
  /** The cursor reaches a container by a jump. Moving by item goes past it, into its content. */
  isContainer?: boolean;
  /** A run of text. `node` is where it starts. */
  passages?: Passage[];
  /** The same with its line breaks, if it has any. */
  lines?: string;
  /** An editor whose content follows as items of its own. */
  isEntered?: boolean;
  /** Nodes that are read with this one: the link that fills a heading, or the image in a link. */
  inner?: AxNode[];
  /** A list item's number. */
  marker?: string;
}

/** What is said before and after text that is set apart. */
const MARKINGS: Record<string, [string, string]> = {
  deletion: ["deleted", "end deleted"],
  insertion: ["inserted", "end inserted"],
  mark: ["marked", "end marked"],
  superscript: ["superscript", ""],
  subscript: ["subscript", ""],
};

export class Items {
  readonly list: Item[] = [];
  /** For each node, the item that holds it or, failing that, the first one after it. */
  private readonly places = new Map<string, { index: number; isHeld: boolean; node: AxNode }>();
  private readonly run = new TextRun();
  private runStart: AxNode | undefined;
  private hasOwnText = false;
  private marker: string | undefined;
  /** Inside `role="application"` a reader has no cursor, so only what takes focus is within reach. */
  private isInApplication = false;

  constructor(root: AxNode | undefined) {
    if (root) this.visit(root);
    this.endRun();
  }

  placeOf(key: string): { index: number; isHeld: boolean; node: AxNode } | undefined {
    return this.places.get(key);
  }

  /** The index of the first item that starts after a node and all that is in it. */
  indexAfter(key: string): number {
    // The places are in the order of the tree.
    const nodes = [...this.places.values()].map(({ node }) => node);
    const end = nodes.findLastIndex((node) => closest(node, (each) => each.key === key));
    const later = new Set(nodes.slice(end + 1));
    const index = this.list.findIndex(({ node }) => later.has(node));
    return index < 0 ? this.list.length : index;
  }

  private visit(node: AxNode): void {
    // The browser's own validation bubble is heard when it appears, and is no part of the page.
    if (node.role === "alert" && node.domId === undefined) return;
    const { isInApplication } = this;
    if (isInApplication && (isText(node) || itemRoleOf(node)) && !isWithinReach(node)) this.passOver(node);
    else if (isText(node)) this.visitText(node);
    else if (itemRoleOf(node)) this.visitItem(node);
    else {
      if (node.role === "application" || node.role === "document") this.isInApplication = node.role === "application";
      this.visitBox(node);
      this.isInApplication = isInApplication;
    }
  }

  private passOver(node: AxNode): void {
    this.place(node, false);
    for (const child of node.children) this.visit(child);
  }

  private visitText(node: AxNode): void {
    // Text that CSS put at the start of a block belongs with the block's own.
    if (node.element?.gap === "block" && this.hasOwnText) this.endRun();
    this.hasOwnText ||= node.domId !== undefined && node.role === "StaticText";
    if (node.role === "ListMarker") this.marker = spokenText(node.name);
    else this.run.addText(node);
    if (!this.run.isEmpty) this.runStart ??= node;
    this.place(node, true);
  }

  private visitBox(node: AxNode): void {
    const layout = layoutOf(node);
    const separate = (): void =>
      layout === "block" ? this.endRun() : layout === "spaced" ? this.run.addSpace() : undefined;
    separate();
    const role = containerRoleOf(node);
    const start = this.list.length;
    this.place(node, !!role || layout !== "block");
    if (role) this.list.push({ node, isContainer: true });
    const [opening, closing] = this.isInApplication ? [] : markingOf(node);
    if (opening) this.run.add(` ${opening} `, languageOf(node));
    for (const child of node.children) if (!repeatsName(node, child)) this.visit(child);
    if (opening) this.run.add(` ${closing} `, languageOf(node));
    separate();
    // An empty cell, or an empty container that has a name, would otherwise have no place to stop.
    if (role && this.list.length === start + 1 && spokenText(node.name)) this.list[start] = { node };
    else if (isCell(node) && this.list.length === start)
      this.push({ node, passages: [{ text: spokenText(node.name) || "blank", language: "" }] });
  }

  private visitItem(node: AxNode): void {
    this.endRun();
    const isOperable = (each: AxNode): boolean => fitsRole({ role: itemRoleOf(each) ?? "text" }, { word: "control" });
    const isApart = (each: AxNode): boolean =>
      isOperable(each) || each.role === "group" || /^(menu|listbox)$/.test(each.role);
    // A closed select's options and a date field's parts are reached with the keyboard, inside the field.
    const isClosedSelect = node.element?.tag === "select" && node.properties.expanded !== true;
    const isEntered = hasStructure(node);
    const isSealed = hasParts(node) || isClosedSelect || !!node.properties.editable;
    const nested = isEntered ? node.children : isSealed ? [] : findWithin(node, isApart);
    const fills =
      node.role === "heading" && nested.length === 1 && spokenText(nested[0]?.name ?? "") === spokenText(node.name);
    const showsContent = node.role === "link" || node.role === "heading" || node.role.startsWith("Disclosure");
    const inner = showsContent ? findWithin(node, ({ role }) => role === "heading" || role === "image", isApart) : [];
    const hold = (each: AxNode): void => {
      this.place(each, true);
      each.children.forEach(hold);
    };
    hold(node);
    this.push({
      node,
      isEntered,
      inner: [...(fills ? nested : []), ...inner.filter((each) => each.role === "heading" || each.name || !node.name)],
    });
    if (!fills) for (const each of nested) this.visit(each);
    this.endRun();
  }

  private place(node: AxNode, isHeld: boolean): void {
    this.places.set(node.key, { index: this.list.length, isHeld, node });
  }

  private endRun(): void {
    const node = this.runStart;
    this.hasOwnText = false;
    if (!node) return;
    const { lines } = this.run;
    const passages = this.run.take();
    this.runStart = undefined;
    // The full stop after a link is not worth a stop.
    if (/[^\s.,;:]/.test(textOf(passages))) this.push({ node, passages, lines });
  }

  private push(item: Item): void {
    item.marker = this.marker;
    this.list.push(item);
    this.marker = undefined;
  }
}

function isWithinReach(node: AxNode): boolean {
  const isControl = fitsRole({ role: itemRoleOf(node) ?? "text" }, { word: "control" });
  return (
    isControl ||
    !!closest(
      node,
      ({ properties, role }) => properties.focusable === true && role !== "application" && role !== "RootWebArea",
    )
  );
}

/** A footnote's link, say, is an item of its own and needs no marking. */
function markingOf(node: AxNode): string[] {
  const marking = MARKINGS[node.role];
  const isPlain =
    marking && (node.role === "mark" || standsApart(node)) && !findWithin(node, (each) => !!itemRoleOf(each)).length;
  return isPlain && readText(node).length ? marking : [];
}

/** An editor that holds more than one plain paragraph. */
function hasStructure(node: AxNode): boolean {
  if (node.properties.editable !== "richtext" || node.parent?.properties.editable) return false;
  const parts = findWithin(node, (each) => !!roleOf(each));
  return parts.length > 0 || node.value.trim().includes("\n");
}

/** A legend or caption that was just spoken as its container's name. */
function repeatsName(container: AxNode, child: AxNode): boolean {
  if (child.role !== "Legend" && child.role !== "caption") return false;
  return (
    !findWithin(child, (node) => !!itemRoleOf(node)).length && textOf(readText(child)) === spokenText(container.name)
  );
}
