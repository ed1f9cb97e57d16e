// Speech takes time, and a reader stops in mid-word when focus moves or a page loads (in Orca, by
// `presentationInterrupt`). Times are those of `Origin`, so no machine's speed comes in.
import type { Origin } from "../../../app/web/injected/outlook";
import type { Announcement } from "../../../speech/announcement";
import { FOCUS_AT_ONCE_MS, longestTimeToSay, shortestTimeToSay } from "../../../speech/duration";
import type { PageDocument } from "../document";
import { nodeSpokenIn } from "../speak";
import { type AxNode, closest } from "../tree/node";

interface Said {
  announcement: Announcement;
  document: PageDocument;
  origin: Origin;
  /** When a slow voice would have finished it, after what was queued before it. */
  end: number;
}

const NEW_PAGE = "a new page";

export class CutOff {
  /** What has been said since the last action began. */
  private said: Said[] = [];
  private action = 0;
  private leaving: { document: PageDocument; time: number } | undefined;
  private readonly threats = new WeakMap<Announcement, string>();

  /** What could have cut it short on a common reader. It completes "… was cut short by …". */
  threatTo(announcement: Announcement): string | undefined {
    return announcement.cutOffBy ?? this.threats.get(announcement);
  }

  /** The listener's own key ends what was being said, which is no fault of the page. */
  keepFor(action: number): void {
    if (action !== this.action) [this.said, this.leaving] = [[], undefined];
    this.action = action;
  }

  add(announcement: Announcement, document: PageDocument, origin: Origin): void {
    const isUrgent = announcement.politeness === "assertive";
    const others = isUrgent
      ? this.stillSpeaking(document, origin).filter((each) => each.origin.time < origin.time)
      : [];
    for (const each of others) this.threaten(each, `the assertive message "${announcement.text}"`);
    const last = this.said.at(-1);
    const start = Math.max(
      origin.time,
      last?.document === document && last.origin.input === origin.input ? last.end : 0,
    );
    this.said.push({ announcement, document, origin, end: start + longestTimeToSay(announcement) });
  }

  /** Call it before the speech of that move is added. A container that focus has stayed inside is said all the same. */
  noteFocusMove(document: PageDocument, origin: Origin, to: AxNode, speech: Announcement[]): void {
    const cause = `a move of focus to "${speech.at(-1)?.text}"`;
    for (const each of this.stillSpeaking(document, origin)) {
      const spoken = nodeSpokenIn(each.announcement);
      if (each.announcement.cause === "page load" || (spoken && closest(to.parent, ({ key }) => key === spoken.key)))
        continue;
      const isAtOnce = each.announcement.cause === "focus" && origin.time - each.origin.time <= FOCUS_AT_ONCE_MS;
      if (isAtOnce) each.announcement.cutOffBy ??= cause;
      else this.threaten(each, cause);
    }
  }

  /** Readers differ on whether a message outlives a move of focus that comes with it. */
  noteMessageWithFocus(message: Announcement, speech: Announcement[]): void {
    this.threats.set(message, `a move of focus to "${speech.at(-1)?.text}" at the same moment`);
  }

  noteLeaving(document: PageDocument, { time }: Origin): void {
    this.leaving = { document, time };
  }

  /** The old page went on being spoken for as long as the server took to answer. */
  noteArrival(serverMs: number): void {
    const { leaving } = this;
    for (const each of this.said) {
      if (each.document !== leaving?.document) continue;
      const end = leaving.time + serverMs;
      if (end - each.origin.time < shortestTimeToSay(each.announcement)) each.announcement.cutOffBy ??= NEW_PAGE;
      else if (end < each.end) this.threaten(each, NEW_PAGE);
    }
    this.said = [];
    this.leaving = undefined;
  }

  private stillSpeaking(document: PageDocument, { time, input }: Origin): Said[] {
    const speaking: Said[] = [];
    for (let index = this.said.length - 1; this.said[index]?.origin.input === input; index--) {
      const each = this.said[index] as Said;
      if (each.document === document && time < each.end) speaking.push(each);
    }
    return speaking;
  }

  private threaten({ announcement }: Said, cause: string): void {
    if (!this.threats.has(announcement)) this.threats.set(announcement, cause);
  }
}
