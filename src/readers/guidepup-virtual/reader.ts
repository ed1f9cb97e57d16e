// Guidepup's virtual reader, which runs in the page, operated with real key events.
import type { ElementHandle } from "playwright";
import { focusedElement } from "../../app/web/focus";
import { focusAgain, identify } from "../../app/web/injected/real/focused-element";
import { startTabbingAt } from "../../app/web/injected/start-tabbing";
import { type Chord, spellChord } from "../../app/web/keys";
import type { Tabs } from "../../app/web/tabs";
import { CouldNotTest } from "../../errors";
import type { Announcement } from "../../speech/announcement";
import type { RoleQuery } from "../../speech/roles";
import type { Listener, Move, Reader, Stop } from "../reader";
import { Connection } from "./connection";
import { Reading } from "./reading";
import { announceUtterance } from "./speech";

export class GuidepupVirtualReader implements Reader {
  private reading = new Reading("", []);
  /** Set when Tab has just gone past it and out of the page. */
  private lastTabStop: ElementHandle<Element> | undefined;

  private constructor(
    readonly tabs: Tabs,
    private readonly agent: Connection,
    private readonly isLent: boolean,
  ) {}

  /** With `isLent`, the page is someone else's and is left open. */
  static async start(tabs: Tabs, listener: Listener, isLent: boolean): Promise<GuidepupVirtualReader> {
    if (isLent) tabs.lend();
    tabs.onDialog = (dialog) => {
      tabs.fail(`Guidepup's virtual reader cannot read a browser's ${dialog.type()} box. Use EARSHOT_READER=virtual.`);
      dialog.dismiss().catch(() => {});
    };
    return new GuidepupVirtualReader(tabs, await Connection.open(tabs, listener), isLent);
  }

  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = await work();
    await this.agent.settle();
    return result;
  }

  load<Result>(navigate: () => Promise<Result>): Promise<Result> {
    return this.during(navigate);
  }

  async move(move: Move): Promise<Announcement[] | undefined> {
    if (move.to === "cell" || move.to === "inside" || move.to === "outside") {
      throw new CouldNotTest("Guidepup's virtual reader moves only forwards and backwards.");
    }
    move.to satisfies "first" | "current" | "next" | "previous";
    const { reading, at } = await this.view();
    if (move.to === "current" && Number.isInteger(at)) return reading.arrive(at, at);
    const from = move.to === "first" ? -0.5 : at;
    const index = reading.seek(from, move.to === "previous" ? -1 : 1, "role" in move ? move.role : undefined);
    if (index !== undefined) return this.land(reading, index, from);
    await this.requireAllRead();
    return undefined;
  }

  /** The page is read in one go, which is much quicker than a move at a time. */
  async *stops(role?: RoleQuery): AsyncIterable<Stop> {
    const { reading } = await this.view();
    let from = -0.5;
    for (let next = reading.seek(from, 1, role); next !== undefined; next = reading.seek(from, 1, role)) {
      const [index, before] = [next, from];
      yield {
        speech: reading.arrive(index, before),
        land: () => this.land(reading, index, before),
        element: () => this.agent.element("elementAt", reading.id, index),
      };
      from = index;
    }
    await this.requireAllRead();
  }

  async describeFocus(): Promise<Announcement[]> {
    const focus = await this.agent.call("describeFocus");
    if (!focus) return [];
    const announcement = announceUtterance(focus.utterance, "focus");
    // The reader has no word for a password field, and what is typed into one must be known for a password.
    for (const subject of focus.isPassword ? announcement.subjects : []) subject.role = "password field";
    return [announcement];
  }

  async focusCursor(): Promise<void> {
    await this.agent.call("focusCursor", false);
  }

  async focusTop(): Promise<void> {
    await this.agent.mute.during(() =>
      this.during(() => this.tabs.answer(this.tabs.page.evaluate(startTabbingAt, null))),
    );
    await this.agent.call("resetCursor");
  }

  async focusId(): Promise<string | undefined> {
    const element = await focusedElement(this.tabs);
    return element && this.tabs.answer(element.evaluate(identify));
  }

  async press(chord: Chord): Promise<void> {
    await this.agent.call("focusCursor", chord.key === "Tab");
    const [keys, tabs, lastTabStop] = [spellChord(chord), this.tabs, this.lastTabStop];
    this.lastTabStop = undefined;
    // Headless Firefox has no toolbar to come back from, and would pass over the last stop.
    if (lastTabStop && keys === "Shift+Tab") return this.input(() => lastTabStop.evaluate(focusAgain));
    const isFirefox = tabs.page.context().browser()?.browserType().name() === "firefox";
    const before = isFirefox && keys === "Tab" ? await focusedElement(tabs) : undefined;
    await this.input(() => tabs.page.keyboard.press(keys));
    if (before && !(await this.focusId())) this.lastTabStop = before;
  }

  async type(text: string): Promise<void> {
    await this.focusCursor();
    for (const character of text) await this.input(() => this.tabs.page.keyboard.type(character));
  }

  async activate(): Promise<void> {
    if (!(await this.cursorElement())) await this.move({ to: "first" });
    await this.focusCursor();
    const way = await this.during(() => this.agent.call("activate"));
    if (way === "gone")
      throw new CouldNotTest("The item under the cursor is no longer on the page. Move the cursor to it again.");
    if (way === "Enter" || way === "Space") await this.input(() => this.tabs.page.keyboard.press(way));
  }

  async bookmark(): Promise<() => Promise<void>> {
    return this.agent.bookmark();
  }

  cursorElement(): Promise<ElementHandle<Element> | undefined> {
    return this.agent.element("cursorElement");
  }

  async close(): Promise<void> {
    this.tabs.stopWatching();
    await this.agent.close(this.isLent);
    if (!this.isLent) await Promise.allSettled([this.tabs.page.context().close()]);
  }

  /** To come to the end would tell the caller that it has heard the whole page. */
  private async requireAllRead(): Promise<void> {
    const unread = await this.agent.call("findUnread");
    if (!unread) return;
    throw new CouldNotTest(
      `Guidepup's virtual reader cannot read frames or shadow roots, ElementInternals or text from CSS, so it missed what is in <${unread}>. Use EARSHOT_READER=virtual for this page.`,
    );
  }

  private async view(): Promise<{ reading: Reading; at: number }> {
    const view = await this.agent.call("view", this.reading.id);
    if (!view) throw new CouldNotTest("The page was replaced while Guidepup's virtual reader was reading it.");
    if (view.utterances) this.reading = new Reading(view.id, view.utterances);
    return { reading: this.reading, at: view.at };
  }

  private async land(reading: Reading, index: number, from: number): Promise<Announcement[]> {
    if (await this.agent.call("land", reading.id, index)) return reading.arrive(index, from);
    throw new CouldNotTest("The page changed while the cursor was moving, and the item is no longer there.");
  }

  private async input(send: () => Promise<void>): Promise<void> {
    await this.during(() => this.agent.unlessGone(send()));
  }
}
