// The real Orca on one visit's tabs.
import { setTimeout as pause } from "node:timers/promises";
import { focusedElement } from "../../browser/focus";
import type { Chord } from "../../browser/keys";
import type { Tabs } from "../../browser/tabs";
import { CouldNotTest } from "../../errors";
import type { Announcement } from "../../speech/announcement";
import { fitsRole, type RoleQuery } from "../../speech/roles";
import type { Listener, Move, Stop } from "../reader";
import { hasRole, StepwiseReader } from "../stepwise/reader";
import { Cursor } from "./cursor";
import { Ear } from "./ear";
import { Interpreter } from "./interpreter";
import { COMMANDS, reachesPageInBrowseMode, spellForX } from "./keys";
import type { Orca } from "./orca";
import { expectKey } from "./page/expect-key";

/** A key that has not reached the page by then went to the browser. */
const KEY_MS = 500;
const ENTER: Chord = { modifiers: [], key: "Enter" };
const SPACE: Chord = { modifiers: [], key: "Space" };

export class OrcaReader extends StepwiseReader {
  private readonly ear: Ear;
  private readonly cursor: Cursor;
  /** Orca starts a page on its first item. Every other reader starts before it, and so does this driver. */
  private isAtStart = true;

  constructor(
    private readonly orca: Orca,
    tabs: Tabs,
    listener: Listener,
    private readonly timeout: number,
    readonly close: () => Promise<void>,
  ) {
    super(tabs, listener);
    this.ear = new Ear(
      orca,
      tabs,
      new Interpreter(tabs),
      () => this.focusId(),
      (announcement) => this.hear(announcement),
    );
    this.cursor = new Cursor(this.ear, tabs);
  }

  /** Lets Orca take in the new window, of which nothing is reported. */
  async begin(): Promise<void> {
    await this.tabs.page.bringToFront();
    await this.orca.catchUp(this.tabs);
    await this.orca.forgetSpeech();
  }

  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = await work();
    await this.ear.catchUp();
    if (this.cursor.hasJustMoved) await this.cursor.current();
    return result;
  }

  async load<Result>(navigate: () => Promise<Result>): Promise<Result> {
    await this.cursor.setMode("browse");
    this.cursor.leavePage();
    return this.during(async () => {
      const result = await navigate();
      // Orca says nothing of a page until it has loaded.
      await this.tabs.answer(
        this.tabs.page.waitForLoadState("load", { timeout: this.timeout }).catch(() => {}),
        this.timeout * 2,
      );
      return result;
    });
  }

  override async *stops(role?: RoleQuery): AsyncIterable<Stop> {
    if (!role || (await this.cursor.keysFor(role))) return yield* super.stops(role);
    for await (const { speech, land } of super.stops()) {
      if (!hasRole(speech, role)) continue;
      yield { speech: await this.cursor.withName(speech), land: async () => this.cursor.withName(await land()) };
    }
  }

  async describeFocus(): Promise<Announcement[]> {
    await this.during(async () => {});
    if (!this.tabs.dialog && !(await this.focusId())) return [];
    return ((await this.cursor.current()) ?? []).map((speech) => ({ ...speech, cause: "focus" }));
  }

  /** Orca takes focus with its cursor, so this only waits for the page to have it. */
  async focusCursor(): Promise<void> {
    if (this.cursor.hasJustMoved) await this.unheard(() => this.during(async () => {}));
  }

  override async focusTop(): Promise<void> {
    await this.unheard(() => this.cursor.park());
    await super.focusTop();
    this.isAtStart = false;
  }

  async press(chord: Chord): Promise<void> {
    await this.focusCursor();
    if (chord.key === "Tab" && !chord.modifiers.length && (await this.isBeforeFirstItem())) await this.focusTop();
    await this.cursor.setMode(reachesPageInBrowseMode(chord) ? "browse" : "focus");
    await this.during(() => this.sendKey(chord));
    await this.unheard(() => this.cursor.unpark());
  }

  /** Not through X: this way any character can be typed, and a password passes through no other program. */
  async type(text: string): Promise<void> {
    await this.focusCursor();
    await this.during(() => this.tabs.answer(this.tabs.page.keyboard.type(text)));
  }

  async activate(): Promise<void> {
    if (await this.isBeforeFirstItem()) await this.move({ to: "first" });
    await this.focusCursor();
    const item = (await this.describeFocus()).at(-1)?.subjects.findLast(({ role }) => role !== "text");
    const isA = (word: RoleQuery["word"]): boolean => !!item && fitsRole(item, { word });
    if (isA("checkbox") || isA("radio button") || isA("switch")) return this.press(SPACE);
    // Enter in a field would send its form.
    if (isA("field") && !isA("button") && !isA("combo box")) return;
    if (item) return this.press(ENTER);
    await this.during(() => this.ear.command(COMMANDS.click));
  }

  protected async step(move: Move): Promise<Announcement[] | undefined> {
    const { cursor } = this;
    const isAtStart = await this.isBeforeFirstItem();
    if (isAtStart && move.to === "previous") return undefined;
    if (move.to === "first" || (isAtStart && move.to === "next")) await this.unheard(() => cursor.park());
    const speech = await this.go(move);
    if (speech && move.to !== "current") this.isAtStart = false;
    else if (cursor.isParked) this.isAtStart = true;
    await this.unheard(() => cursor.unpark());
    return speech;
  }

  protected override startWalk(role?: RoleQuery): Promise<Announcement[] | undefined> {
    return this.move({ to: "first", role } as Move);
  }

  protected override hear(announcement: Announcement): void {
    const { cause } = announcement;
    if (cause === "focus" || cause === "page load") {
      this.cursor.followFocus();
      this.isAtStart = cause === "page load";
    }
    super.hear(announcement);
  }

  private go(move: Move & { role?: RoleQuery }): Promise<Announcement[] | undefined> {
    const { cursor } = this;
    switch (move.to) {
      case "current":
        return cursor.current();
      case "cell":
        return cursor.toCell(move.side);
      case "inside":
      case "outside":
        throw new CouldNotTest("Orca cannot enter and leave items.");
      default: {
        const direction = move.to === "previous" ? "previous" : "next";
        return move.role ? cursor.toRole(direction, move.role) : cursor.toItem(direction);
      }
    }
  }

  private async isBeforeFirstItem(): Promise<boolean> {
    const { dialog, page } = this.tabs;
    return this.isAtStart && !dialog && !new URL(page.url()).hash && !(await this.focusId());
  }

  private async sendKey(chord: Chord): Promise<void> {
    const { tabs } = this;
    const frame = (await (await focusedElement(tabs))?.ownerFrame()) ?? tabs.page.mainFrame();
    const expected = await tabs.answer(frame.evaluateHandle(expectKey, chord.key === "Space"));
    await this.orca.press(spellForX(chord));
    // The key may have taken the page away.
    const arrival = expected?.evaluate((key) => key.arrival).catch(() => {});
    await tabs.answer(Promise.race([arrival, pause(KEY_MS, undefined, { ref: false })]));
  }
}
