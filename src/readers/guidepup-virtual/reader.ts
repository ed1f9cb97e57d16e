// Guidepup's virtual reader, which runs in the page, operated with real key events.
import { randomUUID } from "node:crypto";
import type { ElementHandle, JSHandle } from "playwright";
import type { Agent } from "../../app/web/injected/guidepup/agent";
import type { Heard } from "../../app/web/injected/guidepup/listener";
import { type Chord, spellChord } from "../../app/web/keys";
import { isolateHandle } from "../../app/web/playwright/isolation";
import type { Tabs } from "../../app/web/tabs";
import { CouldNotTest } from "../../errors";
import type { Announcement } from "../../speech/announcement";
import type { RoleQuery } from "../../speech/roles";
import type { Listener, Move, Stop } from "../reader";
import { StepwiseReader } from "../stepwise/reader";
import { Reading } from "./reading";
import { agentSource } from "./source";
import { announceHeard, announceUtterance } from "./speech";

type Call<Name extends keyof Agent> = [Name, ...Parameters<Agent[Name]>];

/** Runs in the page. A document that is still loading has no agent yet. */
function callAgent([key, name, ...args]: unknown[]): unknown {
  return Reflect.get(window, Symbol.for(key as string))?.[name as string](...args);
}

const DOCUMENT_GONE = /context was destroyed|navigat|closed|detached/i;

export class GuidepupVirtualReader extends StepwiseReader {
  private readonly key = `earshot${randomUUID().replaceAll("-", "")}`;
  private reading = new Reading("", []);
  private isLent = false;
  private installed: { dispose(): Promise<void> }[] = [];

  /** With `isLent`, the page is someone else's and is left open. */
  static async start(tabs: Tabs, listener: Listener, isLent: boolean): Promise<GuidepupVirtualReader> {
    const reader = new GuidepupVirtualReader(tabs, listener);
    const { page } = tabs;
    const source = agentSource(reader.key);
    if (isLent) tabs.lend();
    reader.isLent = isLent;
    tabs.onSwitch = (tab) => tab.waitForLoadState("domcontentloaded");
    tabs.onDialog = (dialog) => {
      tabs.fail(`Guidepup's virtual reader cannot read a browser's ${dialog.type()} box. Use EARSHOT_READER=virtual.`);
      dialog.dismiss().catch(() => {});
    };
    reader.installed = await Promise.all([
      page.context().addInitScript(source),
      page.context().exposeBinding(reader.key, (from, speech: Heard[]) => {
        if (from.page === tabs.page) for (const heard of speech) reader.hear(announceHeard(heard));
      }),
    ]);
    await page.evaluate(source);
    // What a page said before the reader came is not part of the visit.
    await reader.unheard(() => reader.call("settle"));
    return reader;
  }

  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = await work();
    await this.call("settle");
    return result;
  }

  load<Result>(navigate: () => Promise<Result>): Promise<Result> {
    return this.during(navigate);
  }

  protected async step(move: Move): Promise<Announcement[] | undefined> {
    const { reading, at } = await this.view();
    if (move.to === "current" && Number.isInteger(at)) return reading.arrive(at, at);
    const from = move.to === "first" ? -0.5 : at;
    const index = reading.seek(from, move.to === "previous" ? -1 : 1, "role" in move ? move.role : undefined);
    return index === undefined ? undefined : this.land(reading, index, from);
  }

  /** The page is read in one go, which is much quicker than a move at a time. */
  override async *stops(role?: RoleQuery): AsyncIterable<Stop> {
    const { reading } = await this.view();
    let from = -0.5;
    for (let next = reading.seek(from, 1, role); next !== undefined; next = reading.seek(from, 1, role)) {
      const [index, before] = [next, from];
      yield {
        speech: reading.arrive(index, before),
        land: () => this.land(reading, index, before),
        element: () => this.element("elementAt", reading.id, index),
      };
      from = index;
    }
    // To end here would tell the caller that it has heard the whole page.
    const unread = await this.call("findUnread");
    if (!unread) return;
    throw new CouldNotTest(
      `Guidepup's virtual reader cannot read frames or shadow roots, so it missed what is in <${unread}>. Use EARSHOT_READER=virtual for this page.`,
    );
  }

  async describeFocus(): Promise<Announcement[]> {
    const focus = await this.call("describeFocus");
    if (!focus) return [];
    const announcement = announceUtterance(focus.utterance, "focus");
    // The reader has no word for a password field, and what is typed into one must be known for a password.
    for (const subject of focus.isPassword ? announcement.subjects : []) subject.role = "password field";
    return [announcement];
  }

  async focusCursor(): Promise<void> {
    await this.call("focusCursor", false);
  }

  override async focusTop(): Promise<void> {
    await super.focusTop();
    await this.call("resetCursor");
  }

  async press(chord: Chord): Promise<void> {
    await this.call("focusCursor", chord.key === "Tab");
    await this.input(() => this.tabs.page.keyboard.press(spellChord(chord)));
  }

  async type(text: string): Promise<void> {
    await this.focusCursor();
    for (const character of text) await this.input(() => this.tabs.page.keyboard.type(character));
  }

  async activate(): Promise<void> {
    if (!(await this.cursorElement())) await this.move({ to: "first" });
    await this.focusCursor();
    const way = await this.during(() => this.call("activate"));
    if (way === "gone")
      throw new CouldNotTest("The item under the cursor is no longer on the page. Move the cursor to it again.");
    if (way === "Enter" || way === "Space") await this.input(() => this.tabs.page.keyboard.press(way));
  }

  override async bookmark(): Promise<() => Promise<void>> {
    const restore = await this.handle("bookmark");
    return async () => {
      if (restore) await this.unlessGone(restore.evaluate((back) => (back as (() => void) | undefined)?.()));
    };
  }

  cursorElement(): Promise<ElementHandle<Element> | undefined> {
    return this.element("cursorElement");
  }

  async close(): Promise<void> {
    const { page } = this.tabs;
    if (!this.isLent)
      return page
        .context()
        .close()
        .catch(() => {});
    this.tabs.stopWatching();
    await Promise.allSettled([
      page.evaluate(callAgent, [this.key, "stop"]),
      ...this.installed.map((each) => each.dispose()),
    ]);
  }

  private async view(): Promise<{ reading: Reading; at: number }> {
    await this.tabs.answer(this.tabs.page.waitForLoadState("domcontentloaded"));
    const view = await this.call("view", this.reading.id);
    if (!view) throw new CouldNotTest("The page was replaced while Guidepup's virtual reader was reading it.");
    if (view.utterances) this.reading = new Reading(view.id, view.utterances);
    return { reading: this.reading, at: view.at };
  }

  private async land(reading: Reading, index: number, from: number): Promise<Announcement[]> {
    if (await this.call("land", reading.id, index)) return reading.arrive(index, from);
    throw new CouldNotTest("The page changed while the cursor was moving, and the item is no longer there.");
  }

  private async input(send: () => Promise<void>): Promise<void> {
    await this.during(() => this.unlessGone(send()));
  }

  private call<Name extends keyof Agent>(...call: Call<Name>): Promise<Awaited<ReturnType<Agent[Name]>> | undefined> {
    return this.unlessGone(this.tabs.page.evaluate(callAgent, [this.key, ...call]) as never);
  }

  private handle<Name extends keyof Agent>(...call: Call<Name>): Promise<JSHandle | undefined> {
    return this.unlessGone(this.tabs.page.evaluateHandle(callAgent, [this.key, ...call]));
  }

  private async element<Name extends keyof Agent>(...call: Call<Name>): Promise<ElementHandle<Element> | undefined> {
    const element = (await this.handle(...call))?.asElement();
    return element ? this.unlessGone(isolateHandle(element)) : undefined;
  }

  /** An action may replace its document or close its tab, which is no fault. */
  private unlessGone<Result>(question: Promise<Result>): Promise<Result | undefined> {
    return this.tabs.answer(
      question.catch((error) => (DOCUMENT_GONE.test(error.message) ? undefined : Promise.reject(error))),
    );
  }
}
