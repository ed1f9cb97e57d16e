// What is common to the readers that give only words, and whose cursor goes one move at a time.
import type { ElementHandle } from "playwright";
import { focusedElement } from "../../app/web/focus";
import { focusAgain } from "../../app/web/injected/real/focus-again";
import { identify } from "../../app/web/injected/real/identify";
import { startTabbingAt } from "../../app/web/injected/start-tabbing";
import type { Chord } from "../../app/web/keys";
import type { Tabs } from "../../app/web/tabs";
import { CouldNotTest } from "../../errors";
import { LIMITS } from "../../limits";
import type { Announcement } from "../../speech/announcement";
import { fitsRole, type RoleQuery } from "../../speech/roles";
import type { Listener, Move, Reader, Stop } from "../reader";

/** The moves that took the cursor to a place, last first, from the top or from where focus put it. */
interface Trail {
  move: Move;
  before: Trail | undefined;
}

export function hasRole(speech: Announcement[], role: RoleQuery): boolean {
  return speech.some(({ subjects }) => subjects.some((subject) => fitsRole(subject, role)));
}

export abstract class StepwiseReader implements Reader {
  private trail: Trail | undefined;
  private muted = 0;

  constructor(
    readonly tabs: Tabs,
    private readonly listener: Listener,
  ) {}

  /**
   * One move, as `Reader.move`. Only the driver can tell the end of the page: equal words are not a sign of it,
   * because neighbours may read the same.
   */
  protected abstract step(move: Move): Promise<Announcement[] | undefined>;
  abstract during<Result>(work: () => Promise<Result>): Promise<Result>;
  abstract load<Result>(navigate: () => Promise<Result>): Promise<Result>;
  abstract describeFocus(): Promise<Announcement[]>;
  abstract focusCursor(): Promise<void>;
  abstract press(chord: Chord): Promise<void>;
  abstract type(text: string): Promise<void>;
  abstract activate(): Promise<void>;
  abstract close(): Promise<void>;

  async move(move: Move): Promise<Announcement[] | undefined> {
    const speech = await this.advance(move);
    await this.onArrival();
    return speech;
  }

  async *stops(role?: RoleQuery): AsyncIterable<Stop> {
    let speech = await this.startWalk(role);
    for (let count = 0; speech; count++) {
      if (count > LIMITS.itemsInWalk) {
        throw new CouldNotTest(`The page has more than ${LIMITS.itemsInWalk} items. Test a shorter page.`);
      }
      const [said, place] = [speech, this.trail];
      const land = async (): Promise<Announcement[]> => {
        const again = await this.retrace(place);
        await this.onArrival();
        return again ?? said;
      };
      yield { speech: said, land };
      await this.retrace(place);
      speech = await this.advance({ to: "next", role });
    }
  }

  async focusId(): Promise<string | undefined> {
    const element = await focusedElement(this.tabs);
    return element && this.tabs.answer(element.evaluate(identify));
  }

  async focusTop(): Promise<void> {
    if (this.tabs.dialog) return;
    await this.unheard(() => this.during(() => this.tabs.answer(this.tabs.page.evaluate(startTabbingAt, null))));
    this.cursorFollowedFocus();
  }

  async bookmark(): Promise<() => Promise<void>> {
    const [element, id, place] = [await focusedElement(this.tabs), await this.focusId(), this.trail];
    return () =>
      this.unheard(async () => {
        if (this.trail === place && (await this.focusId()) === id) return;
        await (element ? this.refocus(element) : this.focusTop());
        await this.retrace(place);
      });
  }

  /** A move that may be one of many on the way somewhere. */
  protected async advance(move: Move): Promise<Announcement[] | undefined> {
    const speech = await this.step(move);
    if (speech && move.to !== "current") this.trail = { move, before: move.to === "first" ? undefined : this.trail };
    return speech;
  }

  /** For a driver with something to do once the cursor is where it was asked to go. */
  protected async onArrival(): Promise<void> {}

  /** Moves to the first item, or to the first with a role. */
  protected async startWalk(role?: RoleQuery): Promise<Announcement[] | undefined> {
    const speech = await this.advance({ to: "first" });
    // A jump from the first item would pass over that item.
    return !speech || !role || hasRole(speech, role) ? speech : this.advance({ to: "next", role });
  }

  /** Drivers give the page's speech to this, not to the listener. */
  protected hear(announcement: Announcement): void {
    if (announcement.cause === "focus" || announcement.cause === "page load") this.cursorFollowedFocus();
    if (!this.muted) this.listener(announcement);
  }

  /** Drops what is given to `hear` while `work` runs. */
  protected async unheard<Result>(work: () => Promise<Result>): Promise<Result> {
    this.muted++;
    try {
      return await work();
    } finally {
      this.muted--;
    }
  }

  /** The cursor was moved by a reading command since focus last came or was brought to it. */
  protected get hasLeftFocus(): boolean {
    return this.trail !== undefined;
  }

  /** For a driver that has brought cursor and focus together with nothing said. */
  protected cursorFollowedFocus(): void {
    this.trail = undefined;
  }

  /** A reader's cursor follows only a change of focus, so an element that has focus loses it first. */
  private async refocus(element: ElementHandle<Element>): Promise<void> {
    // The element may have gone with its page.
    const call = (change: (element: HTMLElement) => void): Promise<unknown> =>
      this.during(() => this.tabs.answer((element as ElementHandle<HTMLElement>).evaluate(change).catch(() => {})));
    await call((each) => each.blur());
    await call(focusAgain);
    this.cursorFollowedFocus();
  }

  /** Makes a trail's moves again, because going back does not undo going forward on every reader. */
  private async retrace(place: Trail | undefined): Promise<Announcement[] | undefined> {
    const moves: Move[] = [];
    for (let link = place; link && link !== this.trail; link = link.before) moves.push(link.move);
    let speech: Announcement[] | undefined;
    for (const move of moves.reverse()) speech = await this.step(move);
    this.trail = place;
    return speech;
  }
}
