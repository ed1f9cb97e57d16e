// Takes in each moment that the page reports, and says what a screen reader would.

import type { Origin } from "../../../app/web/injected/outlook";
import type { Moment } from "../../../app/web/injected/virtual/pending-changes";
import type { PageTime } from "../../../app/web/page-time";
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
import { Attribution } from "./attribution";
import { adoptClosedRoots } from "./closed-roots";
import { CutOff } from "./cut-off";
import { FocusTracker } from "./focus-tracker";
import { LiveRegions, type LiveSpeech, liveAnnouncement } from "./live-speech";

export class Moments {
  readonly focus: FocusTracker;
  readonly cutOff = new CutOff();
  private readonly attribution: Attribution;
  private readonly regions = new WeakMap<PageDocument, LiveRegions>();
  private title: Announcement | undefined;

  constructor(
    cursor: Cursor,
    private readonly time: PageTime,
    private readonly listener: Listener,
  ) {
    this.focus = new FocusTracker(cursor);
    this.attribution = new Attribution(time);
  }

  noteLeaving(document: PageDocument, origin: Origin): void {
    this.attribution.noteLeaving(document, origin);
    this.cutOff.keepFor(this.time.ownSince);
    this.cutOff.noteLeaving(document, origin);
  }

  regionsOf(document: PageDocument): LiveRegions {
    const regions = this.regions.get(document) ?? new LiveRegions();
    this.regions.set(document, regions);
    return regions;
  }

  /** `isCurrent` is false for a tab in the background, which is followed but not heard. */
  async take(connection: Connection, document: PageDocument, isCurrent: () => boolean): Promise<void> {
    const sheet = await document.fetchSheet<Moment>("take");
    const { page, newTitle, origin } = sheet.data;
    const say = (announcement: Announcement, from: Origin, region?: number): void => {
      this.cutOff.add(announcement, document, from);
      this.listener(announcement, this.attribution.actionOf(document, from, region));
    };
    this.cutOff.keepFor(this.time.ownSince);
    // The first moment shows which action the document arrived in.
    this.attribution.actionOf(document, { ...origin, isStanding: false });
    if (document === connection.main && isCurrent()) {
      if (page) say(this.arrive(page), origin);
      else if (newTitle !== undefined) this.retitle(newTitle);
    }
    const snapshot = new Snapshot(document, sheet.facts);
    const [focus, live] = await Promise.all([
      isCurrent() ? this.focus.hear(connection, snapshot, sheet) : [],
      this.hearLive(connection, snapshot, sheet),
      page?.root !== undefined && adoptClosedRoots(document, sheet.ids[page.root] as number),
    ]);
    if (!isCurrent()) return;
    const focusOrigin = sheet.data.focus?.origin ?? origin;
    const movedTo = focus.some(({ cause }) => cause === "focus") ? this.focus.item : undefined;
    if (movedTo) this.cutOff.noteFocusMove(document, focusOrigin, movedTo, focus);
    for (const announcement of focus) say(announcement, focusOrigin);
    for (const { announcement, origin: from, region } of live) {
      if (movedTo) this.cutOff.noteMessageWithFocus(announcement, focus);
      say(announcement, from, region);
    }
  }

  /** Gives the title of a page that has loaded, or whose tab has come to the front. */
  private arrive({ title, language, serverMs }: NonNullable<Moment["page"]>): Announcement {
    this.focus.forget();
    this.cutOff.noteArrival(serverMs);
    this.title = announceTitle(title, language);
    return this.title;
  }

  /** A reader would not have begun yet, so it says the new title in place of the first. */
  private retitle(title: string): void {
    if (this.title) Object.assign(this.title, announceTitle(title, this.title.passages?.[0]?.language ?? ""));
  }

  private async hearLive(
    connection: Connection,
    snapshot: Snapshot,
    { data, ids }: Sheet<Moment>,
  ): Promise<LiveSpeech[]> {
    const changes = await Promise.all(
      data.regions.map(async ({ element, isConnected, isBusy, hasNewElement, origin = data.origin }) => {
        const domId = ids[element] as number;
        const node = isConnected ? await snapshot.lineage(domId) : undefined;
        if (node?.properties.live) await snapshot.expand(node, (each) => !isLeaf(each) || each.role === "heading");
        return { domId, node, isBusy, hasNewElement, origin, isLoad: data.isLoad || origin.isLoading };
      }),
    );
    const speech = this.regionsOf(snapshot.document).hear(changes);
    for (const { text, politeness, element, origin } of data.notices) {
      const node = await snapshot.lineage(ids[element] as number);
      const isSilenced =
        node?.element?.tag !== "html" && node?.ignoredBecause?.some((reason) => reason !== "uninteresting");
      const language = node ? (attributeOf(node, "lang") ?? languageOf(node)) : "";
      if (spokenText(text) && !isSilenced)
        speech.push({ announcement: liveAnnouncement([{ text: spokenText(text), language }], politeness), origin });
    }
    const root =
      data.wasInvalid || (speech.length && snapshot.document !== connection.main) ? await snapshot.root() : undefined;
    if (root && data.wasInvalid) {
      await snapshot.expand(root, () => false);
      const bubble = root.children.find(({ role, domId }) => role === "alert" && domId === undefined);
      const passages = [{ text: spokenText(bubble?.name ?? ""), language: languageOf(root) }];
      if (bubble?.name)
        speech.push({ announcement: liveAnnouncement(passages, "assertive", true), origin: data.origin });
    }
    return !root || (await joinToPage(connection, root)) ? speech : [];
  }
}

function announceTitle(title: string, language: string): Announcement {
  return announce([{ text: spokenText(title) || "Untitled", language }], "page load", []);
}
