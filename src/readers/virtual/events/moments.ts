// Takes in each moment that the page reports, and says what a screen reader would.

import type { Moment } from "../../../app/web/injected/virtual/news";
import type { Announcement } from "../../../speech/announcement";
import type { Listener } from "../../reader";
import type { Connection } from "../connection";
import type { Cursor } from "../cursor";
import type { PageDocument, Sheet } from "../document";
import { announce } from "../speak";
import { attributeOf, languageOf } from "../tree/node";
import { joinToPage } from "../tree/page-tree";
import { Snapshot } from "../tree/snapshot";
import { isLeaf, spokenText } from "../tree/text";
import { adoptClosedRoots } from "./closed-roots";
import { FocusTracker } from "./focus-tracker";
import { LiveRegions, liveAnnouncement } from "./live-speech";

export class Moments {
  readonly focus: FocusTracker;
  private readonly regions = new WeakMap<PageDocument, LiveRegions>();

  constructor(
    cursor: Cursor,
    private readonly say: Listener,
  ) {
    this.focus = new FocusTracker(cursor);
  }

  regionsOf(document: PageDocument): LiveRegions {
    const regions = this.regions.get(document) ?? new LiveRegions();
    this.regions.set(document, regions);
    return regions;
  }

  /** `isCurrent` is false for a tab in the background, which is followed but not heard. */
  async take(connection: Connection, document: PageDocument, isCurrent: () => boolean): Promise<void> {
    const sheet = await document.fetchSheet<Moment>("take");
    const { page } = sheet.data;
    if (page && document === connection.main && isCurrent()) this.arrive(page);
    const snapshot = new Snapshot(document, sheet.facts);
    const [focus, live] = await Promise.all([
      isCurrent() ? this.focus.hear(connection, snapshot, sheet) : [],
      this.hearLive(connection, snapshot, sheet),
      page?.root !== undefined && adoptClosedRoots(document, sheet.ids[page.root] as number),
    ]);
    if (isCurrent()) for (const announcement of [...focus, ...live]) this.say(announcement);
  }

  /** Says the title of a page that has loaded, or whose tab has come to the front. */
  private arrive({ title, language }: NonNullable<Moment["page"]>): void {
    this.focus.forget();
    this.say(announce([{ text: spokenText(title) || "Untitled", language }], "page load", []));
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
