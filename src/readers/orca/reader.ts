// The real Orca on one visit's tabs.
import { setTimeout as pause } from "node:timers/promises";
import type { ElementHandle } from "playwright";
import { focusedElement } from "../../app/web/focus";
import { elementAtCaret } from "../../app/web/injected/orca/at-caret";
import { expectKey } from "../../app/web/injected/orca/expect-key";
import type { Chord } from "../../app/web/keys";
import type { Tabs } from "../../app/web/tabs";
import { CouldNotTest } from "../../errors";
import type { Announcement } from "../../speech/announcement";
import { fitsRole, type RoleQuery } from "../../speech/roles";
import type { Listener, Move, Stop } from "../reader";
import { hasRole, StepwiseReader } from "../stepwise/reader";
import { Cursor } from "./cursor";
import { Ear } from "./ear";
import { Interpreter } from "./interpreter";
import { reachesPageInBrowseMode, spellForX } from "./keys";
import type { Orca } from "./orca";
import { Place } from "./place";

/** A key that has not reached the page by then went to the browser. */
const KEY_MS = 500;
const LOAD_MS = 10_000;
const TOOLBAR_TRIES = 4;
const ENTER: Chord = { modifiers: [], key: "Enter" };
const SPACE: Chord = { modifiers: [], key: "Space" };

export class OrcaReader extends StepwiseReader {
  private readonly ear: Ear;
  private readonly cursor: Cursor;
  private readonly place: Place;
  /** Orca starts a page on its first item. Every other reader starts before it, and so does this driver. */
  private isAtStart = true;
  /** What Orca said of the dialog that focus last entered, and where focus went. */
  private dialog: { speech: Announcement[]; focus: ElementHandle<Element> | undefined } | undefined;

  constructor(
    private readonly orca: Orca,
    tabs: Tabs,
    listener: Listener,
    readonly close: () => Promise<void>,
  ) {
    super(tabs, listener);
    this.ear = new Ear(
      orca,
      tabs,
      new Interpreter(tabs),
      () => this.focusId(),
      async (announcement) => {
        this.hear(announcement);
        if (announcement.cause !== "focus") return;
        await this.place.remember(announcement);
        if (!hasRole([announcement], { word: "dialog" })) return;
        this.dialog = { speech: [{ ...announcement, cause: "cursor" }], focus: await focusedElement(tabs) };
      },
    );
    this.cursor = new Cursor(this.ear, tabs);
    this.place = new Place(this.cursor, tabs, () => this.focusId());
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
    await this.onArrival();
    return result;
  }

  async load<Result>(navigate: () => Promise<Result>): Promise<Result> {
    await this.cursor.setMode("browse");
    this.cursor.leavePage();
    this.isAtStart = true;
    return this.during(async () => {
      const result = await navigate();
      // Orca says nothing of a page until it has loaded.
      await this.tabs.answer(this.tabs.page.waitForLoadState("load", { timeout: LOAD_MS }).catch(() => {}));
      return result;
    });
  }

  override async *stops(role?: RoleQuery): AsyncIterable<Stop> {
    if (!role || (await this.cursor.keysFor(role))) return yield* super.stops(role);
    if (role.word === "dialog") yield* this.modalStop();
    for await (const stop of super.stops()) {
      if (!hasRole(stop.speech, role)) continue;
      const land = async (): Promise<Announcement[]> => {
        const speech = await this.cursor.withName(await stop.land());
        await this.place.remember(speech.at(-1));
        await this.onArrival();
        return speech;
      };
      yield { speech: await this.cursor.withName(stop.speech), land };
    }
  }

  describeFocus(): Promise<Announcement[]> {
    return this.place.describeFocus();
  }

  /** Orca takes focus with its cursor. What the page said to that was part of the journey. */
  async focusCursor(): Promise<void> {
    if (this.ear.hasBacklog) await this.unheard(() => this.ear.catchUp());
  }

  override async focusTop(): Promise<void> {
    await this.unheard(() => this.cursor.park());
    await super.focusTop();
  }

  async press(chord: Chord): Promise<void> {
    await this.focusCursor();
    const isFirstTab = chord.key === "Tab" && !chord.modifiers.length && (await this.isBeforeFirstItem());
    if (isFirstTab && !this.cursor.isParked) await this.focusTop();
    await this.cursor.setMode(reachesPageInBrowseMode(chord) ? "browse" : "focus");
    if (chord.key === "Tab" && chord.modifiers.every((each) => each === "Shift") && (await this.place.isInToolbar()))
      await this.tabFromToolbar(chord);
    else await this.during(() => this.sendKey(chord));
    if (this.cursor.isParked) await this.unpark(!!(await this.focusId()));
  }

  /** Not through X: this way any character can be typed, and a password passes through no other program. */
  async type(text: string): Promise<void> {
    await this.focusCursor();
    // Orca reads out text that appears just after Tab or Enter, taking it for the page's own.
    await this.place.whereAmI();
    await this.during(() => this.tabs.answer(this.tabs.page.keyboard.type(text)));
  }

  async activate(): Promise<void> {
    if (await this.isBeforeFirstItem()) await this.move({ to: "first" });
    await this.focusCursor();
    const { speech, focusId } = this.place.item ?? {};
    if (!this.tabs.dialog && (!focusId || focusId !== (await this.focusId()))) return this.click(speech?.text ?? "");
    const item = speech?.subjects.findLast(({ role }) => role !== "text");
    const isA = (word: RoleQuery["word"]): boolean => !!item && fitsRole(item, { word });
    if (isA("checkbox") || isA("radio button") || isA("switch")) return this.press(SPACE);
    // Enter in a field would send its form.
    if (!isA("field") || isA("button") || isA("combo box")) return this.press(ENTER);
  }

  protected async step(move: Move): Promise<Announcement[] | undefined> {
    const { cursor } = this;
    const isAtStart = await this.isBeforeFirstItem();
    if (isAtStart && move.to === "previous") return undefined;
    const isFromTop = move.to === "first" || (isAtStart && move.to !== "cell");
    const speech = await (isFromTop ? this.goFromTop(move.to === "current" ? { to: "first" } : move) : this.go(move));
    if (cursor.isParked) await this.unpark(!!speech);
    if (speech && (isFromTop || move.to !== "current")) {
      this.isAtStart = false;
      await this.place.remember(speech.at(-1));
    }
    return speech;
  }

  protected override startWalk(role?: RoleQuery): Promise<Announcement[] | undefined> {
    return this.advance({ to: "first", role } as Move);
  }

  /** Any other key tells Orca that the next move of focus is the page's own. This one the page does not see. */
  protected override async onArrival(): Promise<void> {
    if (this.cursor.hasJustMoved) await this.cursor.current();
  }

  protected override hear(announcement: Announcement): void {
    const { cause } = announcement;
    if (cause === "focus" || cause === "page load") {
      this.cursor.followFocus();
      this.isAtStart = cause === "page load";
    }
    super.hear(announcement);
  }

  /** On a busy machine Orca can, rarely, miss an item that is there, so a jump that finds none is made again. */
  private async goFromTop(move: Move & { role?: RoleQuery }): Promise<Announcement[] | undefined> {
    const attempt = (): Promise<Announcement[] | undefined> =>
      this.unheard(() => this.cursor.park()).then(() => this.go(move));
    return (await attempt()) ?? (move.role && (await this.cursor.keysFor(move.role)) ? attempt() : undefined);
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

  /** Orca names a dialog only on entering it, and a modal one cannot be left to be entered again. */
  private async *modalStop(): AsyncIterable<Stop> {
    const { speech = [], focus } = this.dialog ?? {};
    const isOpen = focus?.evaluate((element) => !!element.closest("dialog:modal")).catch(() => false);
    if (!isOpen || !(await this.tabs.answer(isOpen))) return;
    yield { speech, land: async () => [...speech, ...((await this.move({ to: "first" })) ?? [])] };
  }

  /** Orca speaks of the marker's removal only if it is still on it. */
  private async unpark(hasLeft: boolean): Promise<void> {
    await (hasLeft ? this.cursor.unpark() : this.unheard(() => this.cursor.unpark()));
    this.isAtStart = !hasLeft;
  }

  /** What cannot take focus is clicked, as Orca's users do with its mouse command. */
  private async click(spoken: string): Promise<void> {
    const { tabs } = this;
    for (const frame of tabs.frames) {
      const element = (await tabs.answer(frame.evaluateHandle(elementAtCaret, spoken)))?.asElement();
      if (element) return this.during(() => tabs.answer(element.click({ force: true, noWaitAfter: true })));
    }
    throw new CouldNotTest(`Orca cannot activate "${spoken}": it takes no focus, and has no text to click.`);
  }

  /** Orca adopts the element in silence when the browser skips the document's own focus event, as it now and then does. */
  private async tabFromToolbar(chord: Chord): Promise<void> {
    const back: Chord = { key: "Tab", modifiers: chord.modifiers.length ? [] : ["Shift"] };
    for (let tries = 1; ; tries++) {
      const { item } = this.place;
      await this.during(() => this.sendKey(chord));
      if (tries === TOOLBAR_TRIES || this.place.item !== item || !(await this.focusId())) return;
      await this.unheard(() => this.during(() => this.sendKey(back)));
    }
  }

  private async isBeforeFirstItem(): Promise<boolean> {
    const { dialog, page } = this.tabs;
    const isAtTop = this.cursor.isParked || (this.isAtStart && !new URL(page.url()).hash);
    return isAtTop && !dialog && !(await this.focusId());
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
