// What is said when a live region changes: the difference between two looks at its part of the tree.

import type { Origin } from "../../../app/web/injected/outlook";
import type { Announcement, Passage, Politeness } from "../../../speech/announcement";
import { announce } from "../speak";
import { type AxNode, attributeOf, closest, findWithin } from "../tree/node";
import { isLeaf, isText, readText, textOf } from "../tree/text";

/** Why a region's text was not spoken. */
export type Silence = "came with its text" | "switched off" | "busy" | "not relevant" | "unchanged";

interface Look {
  node: AxNode;
  isExposed: boolean;
  wasCovered: boolean;
  leaves: Map<string, AxNode>;
  text: string;
}

export interface RegionChange {
  domId: number;
  /** Nothing when the region has left the page. */
  node: AxNode | undefined;
  isBusy: boolean;
  hasNewElement: boolean;
  /** What it holds came with the page. */
  isLoad: boolean;
  origin: Origin;
}

export interface LiveSpeech {
  announcement: Announcement;
  origin: Origin;
  /** The DOM node id of its region. */
  region?: number;
}

const COVERS = ["activeModalDialog", "inertElement", "inertSubtree", "ariaHiddenSubtree"];

export function liveAnnouncement(passages: Passage[], politeness: Politeness, isAlert = false): Announcement {
  const subjects = [{ role: isAlert ? ("alert" as const) : ("text" as const), name: textOf(passages), states: [] }];
  return { ...announce(passages, "live region", subjects), politeness };
}

function politenessOf({ properties: { live } }: AxNode): Politeness | undefined {
  return live === "polite" || live === "assertive" ? live : undefined;
}

/** The live regions of one document. */
export class LiveRegions {
  /** By DOM node id, why the latest change to a region was not spoken. */
  readonly silences = new Map<number, Silence>();
  private readonly looks = new Map<number, Look>();

  hear(changes: RegionChange[]): LiveSpeech[] {
    const established = new Set([...this.looks].flatMap(([id, look]) => (look.isExposed ? id : [])));
    const speech = changes.flatMap(({ domId, node, isBusy, isLoad, hasNewElement, origin }) => {
      const before = this.looks.get(domId);
      this.silences.delete(domId);
      if (!node) {
        this.looks.delete(domId);
        return [];
      }
      if (isBusy && before?.isExposed) return this.keepSilent(domId, "busy");
      const now = look(node, before, (inner) => isLoad || established.has(inner.domId ?? 0));
      this.looks.set(domId, now);
      return isLoad
        ? []
        : this.compare(domId, before, now, hasNewElement).map((announcement) => ({
            announcement,
            origin,
            region: domId,
          }));
    });
    return speech.sort(
      (a, b) => Number(b.announcement.politeness === "assertive") - Number(a.announcement.politeness === "assertive"),
    );
  }

  private keepSilent(domId: number, silence: Silence): [] {
    this.silences.set(domId, silence);
    return [];
  }

  private compare(domId: number, before: Look | undefined, now: Look, hasNewElement: boolean): Announcement[] {
    const region = now.node;
    const politeness = politenessOf(region);
    if (!politeness) return region.ignoredBecause ? [] : this.keepSilent(domId, "switched off");
    const isAlert = region.role === "alert";
    const say = (passages: Passage[]): Announcement[] =>
      passages.length ? [liveAnnouncement(passages, politeness, isAlert)] : [];

    if (!before?.isExposed || (isAlert && before.node.role !== "alert")) {
      // An old alert is not news when the dialog that covered it closes.
      if (before?.wasCovered && before.text === now.text) return [];
      return isAlert ? say(readText(region)) : this.keepSilent(domId, "came with its text");
    }
    // Chromium reports text that is set to what it was as no change, but a new element as an addition.
    if (now.text === before.text && !hasNewElement) return this.keepSilent(domId, "unchanged");

    const changed = [...now.leaves.values()].filter(
      (leaf) => before.leaves.get(leaf.key)?.name !== leaf.name && leaf.name,
    );
    const added = changed.filter((leaf) => {
      const isNewText = isText(leaf) && !before.leaves.has(leaf.key);
      const kinds = before.leaves.has(leaf.key) ? ["text"] : isNewText ? ["text", "additions"] : ["additions"];
      return kinds.some((kind) => isRelevant(leaf, region, kind));
    });
    const removed = [...before.leaves.values()].filter(
      (leaf) => !now.leaves.has(leaf.key) && isRelevant(leaf, before.node, "removals"),
    );
    if (changed.length && !added.length) this.keepSilent(domId, "not relevant");

    const wholes = new Set(added.filter(({ name }) => name.trim()).flatMap((leaf) => atomicAround(leaf, region) ?? []));
    const fresh = new Set(added);
    const gone = new Set(removed);
    const farewell = readText(before.node, (leaf) => gone.has(leaf));
    const isRead = (leaf: AxNode): boolean =>
      fresh.has(leaf) || (wholes.size > 0 && !!closest(leaf, (node) => wholes.has(node)));
    return [
      ...say(farewell.length ? [{ text: "removed, ", language: farewell[0]?.language ?? "" }, ...farewell] : []),
      ...say(readText(region, isRead)),
    ];
  }
}

/** `speaksForItself` picks the regions inside this one whose changes are their own. */
function look(node: AxNode, before: Look | undefined, speaksForItself: (inner: AxNode) => boolean): Look {
  const isExposed = !!politenessOf(node);
  if (!isExposed) {
    const wasCovered = !!node.ignoredBecause?.some((reason) => COVERS.includes(reason));
    return { node, isExposed, wasCovered, leaves: new Map(), text: before?.text ?? "" };
  }
  const isApart = (inner: AxNode): boolean =>
    attributeOf(inner, "aria-live") === "off" ||
    !!inner.properties.busy ||
    (politenessOf(inner) ? speaksForItself(inner) : inner.role === "timer" || inner.role === "marquee");
  const leaves = new Map(findWithin(node, isLeaf, isApart).map((leaf) => [leaf.key, leaf]));
  return { node, isExposed, wasCovered: false, leaves, text: textOf(readText(node, ({ key }) => leaves.has(key))) };
}

/** The nearest declaration inside the region wins. */
function isRelevant(leaf: AxNode, region: AxNode, kind: string): boolean {
  const declaring = closest(leaf, (node) => node === region || !!attributeOf(node, "aria-relevant")) ?? region;
  const relevant = attributeOf(declaring, "aria-relevant") || String(region.properties.relevant ?? "additions text");
  return relevant
    .toLowerCase()
    .split(/\s+/)
    .some((token) => token === kind || token === "all");
}

function atomicAround(leaf: AxNode, region: AxNode): AxNode | undefined {
  const declaring = closest(leaf, (node) => node === region || !!attributeOf(node, "aria-atomic")) ?? region;
  const isAtomic = declaring === region ? region.properties.atomic : attributeOf(declaring, "aria-atomic") === "true";
  return isAtomic ? declaring : undefined;
}
