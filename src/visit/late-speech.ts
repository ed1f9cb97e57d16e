// Marks speech that an earlier action set going.
import type { Change } from "../app/web/injected/outlook";
import type { PageTime } from "../app/web/page-time";
import type { Announcement } from "../speech/announcement";
import { toWords } from "../speech/words";

const wordsOf = (text: string): string =>
  ` ${toWords(text)
    .map((word) => word.text)
    .join(" ")} `;

export class LateSpeech {
  /** By number, what each action was. */
  private readonly actions = new Map<number, string>();
  /** What the page has changed since the last action began, and what was heard with no action given. */
  private changes: (Change & { words: string })[] = [];
  private unplaced: Announcement[] = [];

  constructor(private readonly time: PageTime) {}

  begin(action: string): void {
    this.actions.set(this.time.action, action);
    this.changes = [];
    this.unplaced = [];
  }

  /** `action` is given by a reader that knows it. */
  noteSpeech(announcement: Announcement, action: number | undefined): void {
    if (action !== undefined) this.mark(announcement, action);
    else if (announcement.cause !== "cursor" && announcement.cause !== "page load") {
      this.unplaced.push(announcement);
      this.place(announcement);
    }
  }

  noteChanges(changes: Change[]): void {
    this.changes.push(...changes.map((change) => ({ ...change, words: wordsOf(change.text) })));
    if (this.changes.some(({ action }) => action !== undefined)) for (const each of this.unplaced) this.place(each);
  }

  /** Speech is late if only an earlier action has put its words on the page. */
  private place(announcement: Announcement): void {
    if (this.changes.every(({ action }) => action === undefined)) return;
    const said = wordsOf(announcement.text);
    const sources = this.changes.filter(({ words }) => said.includes(words) || words.includes(said));
    const actions = sources.map(({ action }) => action ?? this.time.action);
    if (actions.length) this.mark(announcement, Math.max(...actions));
  }

  private mark(announcement: Announcement, action: number): void {
    if (action >= this.time.ownSince) return;
    announcement.belongsTo = [...this.actions].findLast(([number]) => number <= action)?.[1] ?? "opening the page";
  }
}
