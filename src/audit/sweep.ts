// One pass over the page for one or several checks. It leaves no trace in the log, and puts the reader back.
import type { ElementHandle, Frame, JSHandle } from "playwright";
import { createDom, type Dom, type Given } from "../app/web/injected/audit/dom";
import { parseChord } from "../app/web/keys";
import type { Occasion } from "../app/web/rest";
import { CouldNotTest } from "../errors";
import type { Stop } from "../readers/reader";
import type { Announcement, Subject } from "../speech/announcement";
import { describeRole, fitsRole, type RoleQuery } from "../speech/roles";
import { boundedStops } from "../visit/finding";
import type { Visit } from "../visit/visit";
import type { Finding } from "./finding";

export type Handle = ElementHandle<Element>;

/** Something that the reader announced. */
export interface Heard {
  /** The reader's own words. */
  text: string;
  /** Stands in for the place when the reader cannot tell the element: "link 3 from the top". */
  position: string;
  element(): Promise<Handle | undefined>;
}

export interface Item extends Heard {
  subject: Subject;
  announcement: Announcement;
}

export type Fault = Pick<Finding, "check" | "problem" | "criterion">;

export class Sweep {
  readonly findings: Finding[] = [];
  /** What could not be judged, and what the sweep could not put back. */
  readonly notes = new Set<string>();
  private readonly doms = new Map<Frame, Promise<JSHandle<Dom>>>();
  private readonly kept = new Map<unknown, Promise<unknown>>();

  private pace: Occasion = "before action";

  private constructor(readonly visit: Visit) {}

  static async run<Result>(visit: Visit, work: (sweep: Sweep) => Promise<Result>): Promise<Result> {
    const { reader } = visit;
    await visit.rest("before verdict");
    if (reader.tabs.dialog) {
      throw new CouldNotTest("A dialog box is open, and the page is behind it. Press Enter or Escape first.");
    }
    if (reader.tabs.page.url() === "about:blank" && !reader.tabs.wasLent) {
      throw new CouldNotTest('No page is open. Put "I am on" before this step.');
    }
    return visit.offRecord(async () => {
      const { page } = reader.tabs;
      const restore = await reader.bookmark();
      const scroll = await reader.tabs.answer(page.evaluate(() => ({ left: scrollX, top: scrollY })));
      const result = await work(new Sweep(visit));
      await restore();
      await reader.tabs.answer(page.evaluate((to) => scrollTo({ ...to, behavior: "instant" }), scroll));
      // What the page has yet to say of the sweep must not be credited to the scenario.
      await visit.rest("before verdict");
      return result;
    });
  }

  /** Does the work the first time that it is asked for, so that checks can share it. */
  once<Result>(work: (sweep: Sweep) => Promise<Result>): Promise<Result> {
    if (!this.kept.has(work)) this.kept.set(work, work(this));
    return this.kept.get(work) as Promise<Result>;
  }

  /** Everything that the reader announces, or everything with a role, from the top. */
  async items(role?: RoleQuery): Promise<Item[]> {
    const items: Item[] = [];
    const add = (stop: Stop, announcement: Announcement, subject: Subject): void => {
      const position = `${role ? describeRole(role) : "item"} ${items.length + 1} from the top`;
      const { text } = this.visit.secrets.maskSpeech(announcement);
      items.push({ subject, announcement, text, position, element: async () => stop.element?.() });
    };
    for await (const stop of boundedStops(this.visit.reader, role)) {
      for (const announcement of stop.speech) {
        for (const subject of announcement.subjects)
          if (!role || fitsRole(subject, role)) add(stop, announcement, subject);
      }
    }
    return items;
  }

  /** Records a finding about something heard, or about the page as a whole. */
  async report(fault: Fault, about: Heard | { text: string; place: string }): Promise<void> {
    const element = "place" in about ? undefined : await about.element();
    const place = "place" in about ? about.place : element ? await this.placeOf(element) : about.position;
    const mask = (text: string): string => this.visit.secrets.mask(text);
    this.findings.push({ ...fault, problem: mask(fault.problem), heard: mask(about.text), place: mask(place) });
  }

  /** Runs a function in the page that holds the element. */
  async ask<Result, Argument = undefined>(
    element: Handle,
    question: (element: Element, given: Given<Argument>) => Result | Promise<Result>,
    argument?: Argument,
  ): Promise<Result> {
    const given = { dom: await this.domOf(await this.frameOf(element)), argument };
    return this.answer(element.evaluate(question as (element: Element, given: unknown) => Result, given));
  }

  /** Whether the element, or one around it in any frame, matches the selector. */
  async isWithin(element: Handle | undefined, selector: string): Promise<boolean> {
    if (!element) return false;
    if (await this.ask(element, (each, { dom, argument }) => !!dom.closest(each, argument), selector)) return true;
    return this.isWithin(await this.frameAround(element), selector);
  }

  async answer<Result>(question: Promise<Result>): Promise<Result> {
    const { tabs } = this.visit.reader;
    const result = await tabs.answer(question);
    if (tabs.dialog) throw new CouldNotTest(`The page opened a dialog box during the check: ${tabs.dialog.message()}`);
    return result as Result;
  }

  domOf(frame: Frame): Promise<JSHandle<Dom>> {
    const dom = this.doms.get(frame) ?? this.answer(frame.evaluateHandle(createDom));
    this.doms.set(frame, dom);
    return dom;
  }

  async frameOf(element: Handle): Promise<Frame> {
    const main = this.visit.reader.tabs.page.mainFrame();
    return (main.childFrames().length && (await this.answer(element.ownerFrame()))) || main;
  }

  /** Waits long enough for a page that takes focus back on a timer. One that never rests is not waited for again. */
  async rest(): Promise<void> {
    const start = Date.now();
    await this.visit.rest(this.pace);
    if (Date.now() - start >= this.visit.settings.timeout) this.pace = "after action";
  }

  async press(keys: string): Promise<void> {
    await this.visit.reader.press(parseChord(keys));
    await this.rest();
  }

  /** Runs a function that moves focus, and lets the page and the reader follow. */
  async change(element: Handle, change: (element: Element, given: Given) => unknown): Promise<void> {
    await this.visit.reader.during(() => this.ask(element, change));
    await this.rest();
  }

  focus(element: Handle): Promise<void> {
    return this.change(element, (each) => (each as HTMLElement).focus({ preventScroll: true }));
  }

  /** The `<iframe>` whose document holds the element. */
  private async frameAround(element: Handle): Promise<Handle | undefined> {
    const frame = await this.frameOf(element);
    return frame.parentFrame() ? ((await this.answer(frame.frameElement())) as Handle) : undefined;
  }

  private async placeOf(element: Handle): Promise<string> {
    const own = await this.ask(element, (each, { dom }) => dom.placeOf(each));
    const owner = await this.frameAround(element);
    return owner ? `${await this.placeOf(owner)} >> ${own}` : own;
  }
}
