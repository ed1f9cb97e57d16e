// One pass over the page for one or several checks. It leaves no trace in the log, and puts the reader back.
import type { ElementHandle, Frame } from "playwright";
import {
  elementAt,
  focusElement,
  forgetElements,
  idOf,
  isInside,
  isWithin,
  pageFacts,
  scrollPage,
} from "../app/web/injected/audit/elements";
import { parseChord } from "../app/web/keys";
import type { Occasion } from "../app/web/rest";
import { CouldNotTest } from "../errors";
import type { Announcement, Subject } from "../speech/announcement";
import { describeRole, fitsRole, type RoleQuery } from "../speech/roles";
import { stopsOf } from "../visit/stops";
import type { Visit } from "../visit/visit";
import { type About, Ledger, type LedgerOptions, type Particulars } from "./ledger";
import { PageHold } from "./page-hold";
import { ownRule, type RuleId } from "./rules/catalogue";
import { SpotFinder } from "./spot-finder";

/** An element, by the number that its frame knows it under. No two elements of a visit have the same. */
export interface Spot {
  frame: Frame;
  id: number;
}

/** Something that the reader announced. */
export interface Heard {
  /** The reader's own words. */
  text: string;
  /** Stands in for the place when the reader cannot tell the element: "link 3 from the top". */
  position: string;
  spot(): Promise<Spot | undefined>;
}

export interface Item extends Heard {
  subject: Subject;
  announcement: Announcement;
  /** What the reader's `focusId` gives while the item has focus, where the reader can tell. */
  focusId?: string;
  /** Its element can be found along with many others. */
  isPresentable: boolean;
  /** Puts the cursor on it. */
  land(): Promise<unknown>;
}

export class Sweep {
  readonly ledger: Ledger;
  readonly hold: PageHold;
  /** What could not be judged, and what the sweep could not put back. */
  readonly notes = new Set<string>();
  readonly notJudged: { item: string; reason: string }[] = [];
  /** Only what is in one of these is reported. Nothing stands for the whole page. */
  scope: Spot[] | undefined;
  /** The page has been loaded again, so there is no cursor or focus to put back. */
  wasReloaded = false;
  private readonly kept = new Map<unknown, Promise<unknown>>();
  private readonly spots = new SpotFinder(this);
  private readonly timeouts: Partial<Record<Occasion, number>> = {};

  private constructor(
    readonly visit: Visit,
    options: LedgerOptions,
  ) {
    this.ledger = new Ledger(this, options);
    this.hold = new PageHold(visit.reader.tabs);
  }

  static async run<Result>(
    visit: Visit,
    options: LedgerOptions,
    work: (sweep: Sweep) => Promise<Result>,
  ): Promise<Result> {
    const { reader } = visit;
    const sweep = new Sweep(visit, options);
    await sweep.restFully();
    if (reader.tabs.dialog) {
      throw new CouldNotTest("A dialog box is open, and the page is behind it. Press Enter or Escape first.");
    }
    if (reader.tabs.page.url() === "about:blank" && !reader.tabs.wasLent) {
      throw new CouldNotTest('No page is open. Put "I am on" before this step.');
    }
    return visit.offRecord(async () => {
      const restore = await reader.bookmark();
      const { scroll } = await sweep.inPage(pageFacts);
      const putBack = async (): Promise<void> => {
        try {
          if (!sweep.wasReloaded) await restore();
          await sweep.answer(reader.tabs.page.evaluate(scrollPage, scroll));
          // What the page has yet to say of the sweep must not be credited to the scenario.
          await sweep.restFully();
        } finally {
          await sweep.hold.release();
          await sweep.inFrames(forgetElements);
        }
      };
      const result = await work(sweep).catch(async (error) => {
        // A page that has stopped the check may stop this too, and the first cause is the one to tell.
        await putBack().catch(() => {});
        throw error;
      });
      await putBack();
      return result;
    });
  }

  /** Does the work the first time that it is asked for, so that checks can share it. */
  once<Result>(work: (sweep: Sweep) => Promise<Result>, key: unknown = work): Promise<Result> {
    if (!this.kept.has(key)) this.kept.set(key, work(this));
    return this.kept.get(key) as Promise<Result>;
  }

  /** For when the page has changed: shared work is done afresh. */
  forget(): void {
    this.kept.clear();
  }

  /** Everything that the reader announces, or everything with a role, from the top. */
  items(role?: RoleQuery): Promise<Item[]> {
    const word = role ? describeRole(role) : "item";
    return this.once(async () => {
      const items: Item[] = [];
      for await (const stop of stopsOf(this.visit, role)) {
        let found: Promise<Spot | undefined> | undefined;
        const spot = (): Promise<Spot | undefined> => (found ??= this.spots.find(stop));
        for (const announcement of stop.speech) {
          const { text } = this.visit.secrets.maskSpeech(announcement);
          for (const subject of announcement.subjects.filter((each) => !role || fitsRole(each, role))) {
            const position = `${word} ${items.length + 1} from the top`;
            items.push({
              subject,
              announcement,
              text,
              position,
              spot,
              focusId: stop.id,
              isPresentable: !!stop.present,
              land: () => stop.land(),
            });
          }
        }
      }
      return items;
    }, `items ${word}`);
  }

  report(rule: RuleId, problem: string, about: About, particulars?: Particulars): Promise<void> {
    return this.ledger.add(ownRule(rule), problem, about, particulars);
  }

  /** Runs a function from `injected/` in the frame that holds the element, and gives it the element's number. */
  ask<Result>({ frame, id }: Spot, question: (id: number) => Result | Promise<Result>): Promise<Result> {
    return this.answer(frame.evaluate(question, id));
  }

  inPage<Result>(question: () => Result | Promise<Result>): Promise<Result> {
    return this.answer(this.visit.reader.tabs.page.evaluate(question));
  }

  /** The answers of the frames that stay long enough to give one. */
  async inFrames<Result, Argument = undefined>(
    question: (argument: Argument) => Result | Promise<Result>,
    argument?: Argument,
  ): Promise<[Frame, Result][]> {
    const askOne = async (frame: Frame): Promise<[Frame, Result][]> => {
      const asking = frame.evaluate(question as (argument: unknown) => Result, argument);
      return asking.then(
        (result) => [[frame, result]],
        (error) => (hasGone(frame, error) ? [] : Promise.reject(error)),
      );
    };
    return (await this.answer(Promise.all(this.visit.reader.tabs.frames.map(askOne)))).flat();
  }

  /** Whether the element, or one around it in any frame, matches the selector. */
  async isWithin(spot: Spot | undefined, selector: string): Promise<boolean> {
    if (!spot) return false;
    if (await this.answer(spot.frame.evaluate(isWithin, [spot.id, selector] as [number, string]))) return true;
    return this.isWithin(await this.ownerOf(spot.frame), selector);
  }

  /** Whether the element is in one of the others, through any frames. */
  async isInside(spot: Spot | undefined, others: Spot[]): Promise<boolean> {
    if (!spot) return false;
    const given: [number, number[]] = [spot.id, others.map(({ id }) => id)];
    return (
      (await this.answer(spot.frame.evaluate(isInside, given))) || this.isInside(await this.ownerOf(spot.frame), others)
    );
  }

  async answer<Result>(question: Promise<Result>, limit?: number): Promise<Result> {
    const { tabs } = this.visit.reader;
    const result = await tabs.answer(question, limit);
    if (tabs.dialog) throw new CouldNotTest(`The page opened a dialog box during the check: ${tabs.dialog.message()}`);
    return result as Result;
  }

  async spotOf(element: ElementHandle<Element> | undefined): Promise<Spot | undefined> {
    if (!element) return undefined;
    const main = this.visit.reader.tabs.page.mainFrame();
    const frame = (main.childFrames().length && (await this.answer(element.ownerFrame()))) || main;
    return { frame, id: await this.answer(frame.evaluate(idOf, element)) };
  }

  handleOf({ frame, id }: Spot): Promise<ElementHandle<Element>> {
    return this.answer(frame.evaluateHandle(elementAt, id));
  }

  /** The `<iframe>` that shows a frame. */
  ownerOf(frame: Frame): Promise<Spot | undefined> {
    const find = async (): Promise<Spot | undefined> =>
      frame.parentFrame()
        ? this.spotOf((await this.answer(frame.frameElement())) as ElementHandle<Element>)
        : undefined;
    return this.once(find, frame);
  }

  /** Waits long enough for a page that takes focus back on a timer. */
  rest(): Promise<void> {
    return this.restUnlessRestless("before action");
  }

  /** Waits for all that the last action has set going. The page's clocks are left alone. */
  restFully(): Promise<void> {
    return this.restUnlessRestless("before focus verdict", "after load");
  }

  async press(keys: string): Promise<void> {
    await this.hold.engage();
    await this.visit.reader.press(parseChord(keys));
    await this.visit.rest("after action");
  }

  /** Runs a function that moves focus, and lets the page and the reader follow. */
  async change<Result>(spot: Spot, change: (id: number) => Result): Promise<Result> {
    await this.hold.engage();
    const result = await this.visit.reader.during(() => this.ask(spot, change));
    await this.visit.rest("after action");
    return result;
  }

  focus(spot: Spot): Promise<void> {
    return this.change(spot, focusElement);
  }

  /** A wait that has run out twice, as it does beside an open worker, gives way to the next shorter one. */
  private async restUnlessRestless(...occasions: Occasion[]): Promise<void> {
    const occasion = occasions.find((each) => (this.timeouts[each] ?? 0) < 2) ?? "after action";
    if (occasion !== occasions[0])
      this.notes.add("The page does not come to rest, so what it does late may be missed.");
    const start = Date.now();
    await this.visit.rest(occasion);
    if (Date.now() - start >= this.visit.settings.timeout) this.timeouts[occasion] = (this.timeouts[occasion] ?? 0) + 1;
  }
}

function hasGone(frame: Frame, error: Error): boolean {
  return !!frame.parentFrame() && (frame.isDetached() || /context was destroyed|detached/.test(error.message));
}
