// The default reader: Chromium's own accessibility tree, operated with real key events.
import type { ElementHandle } from "playwright";
import type { Chord } from "../../app/web/keys";
import type { Tabs } from "../../app/web/tabs";
import { CouldNotTest } from "../../errors";
import type { Announcement } from "../../speech/announcement";
import type { Phrase } from "../../speech/phrase";
import type { RoleQuery } from "../../speech/roles";
import type { Listener, Mode, Move, Reader, Sought, Stop, TextMove } from "../reader";
import { Cursor, type CursorStop, type View, viewOf } from "./cursor";
import { elementOf, present } from "./element";
import { Moments } from "./events/moments";
import { highlight } from "./highlight";
import { Keyboard } from "./keyboard";
import { Listening } from "./listening";
import { Operator } from "./operator";
import { partOf } from "./parts";
import { inItsRow, joinScreenfuls, type SeenStop, signStops } from "./screenfuls";
import { Scrolling } from "./scrolling";
import { explainSilence } from "./silence";
import { announce } from "./speak";
import { readText } from "./text-reading";
import { Items } from "./tree/items";

export interface ReaderOptions {
  showsCursor: boolean;
  onClose(): Promise<void>;
}

export class VirtualReader implements Reader {
  listener: Listener = () => {};
  readonly listening: Listening;
  private readonly cursor = new Cursor();
  private readonly moments: Moments;
  private readonly scrolling: Scrolling;
  private readonly keyboard: Keyboard;
  private readonly operator: Operator;
  private unheard: { what: string; action: number } | undefined;
  private closing: Promise<void> | undefined;

  constructor(
    readonly tabs: Tabs,
    private readonly options: ReaderOptions,
  ) {
    this.moments = new Moments(this.cursor, tabs.time, (announcement, action) => this.listener(announcement, action));
    this.listening = new Listening(tabs, this.moments);
    const view = (): Promise<View> => this.view();
    this.scrolling = new Scrolling(tabs, this.listening, this.cursor, view);
    const say = (announcement: Announcement): void => this.listener(announcement);
    this.operator = new Operator(tabs, this.listening, this.cursor, this.moments.focus, say);
    this.keyboard = new Keyboard({
      reader: this,
      cursor: this.cursor,
      focus: this.moments.focus,
      view,
      say,
      noteUnheard: (what) => {
        this.unheard = { what, action: tabs.time.ownSince };
      },
      mainDocument: () => this.listening.connection.main,
    });
  }

  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.shown(await this.listening.during(work));
  }

  load<Result>(navigate: () => Promise<Result>): Promise<Result> {
    return navigate();
  }

  async move(move: Move): Promise<Announcement[] | undefined> {
    const { cursor, scrolling } = this;
    this.keyboard.forgetBrowsing();
    if (move.to === "next" && !move.role) await scrolling.makeRoom();
    const speech = cursor.move(await this.view(), move);
    if (speech) await scrolling.show();
    return this.shown(speech);
  }

  async readText(move: TextMove): Promise<Announcement[] | undefined> {
    return this.shown(readText(this.cursor, await this.view(), move));
  }

  scrollThrough(isFound: () => Promise<boolean> = async () => false): Promise<boolean> {
    return this.scrolling.through(isFound);
  }

  async *stops(role?: RoleQuery, sought?: Sought): AsyncIterable<Stop> {
    const { cursor, scrolling } = this;
    const toStop = ({ node, speech }: CursorStop, now: () => Promise<CursorStop>): Stop => ({
      id: node.key,
      speech,
      part: role && partOf(node, cursor, this.moments.focus),
      element: async () => elementOf(this.tabs, (await now()).node),
      present: scrolling.seen.length ? undefined : () => present(node),
      land: async () => {
        this.keyboard.forgetBrowsing();
        const arrival = (await now()).arrive();
        if (sought?.isHeard !== false) await scrolling.show();
        return this.shown(arrival);
      },
    });
    if (scrolling.seen.length) {
      for (const stop of joinScreenfuls(
        scrolling.seen.map((each) => signStops(cursor.stopsIn(each.view, role), each)),
      )) {
        const { part, ...rest } = toStop(stop, () => this.revisit(stop, role));
        yield { ...rest, part: part && inItsRow(part, stop.node) };
      }
      return;
    }
    const only = role && sought && (await this.onlyStop(role, sought));
    for (const stop of only ? [only] : cursor.stopsIn(await this.view(), role)) yield toStop(stop, async () => stop);
    if (sought && role?.word === "option")
      for (const stop of cursor.optionsOfClosedSelects(await this.view())) yield toStop(stop, async () => stop);
  }

  async setMode(mode: Mode): Promise<void> {
    if (mode === "focus") await this.operator.bringFocus(false);
    this.keyboard.forgetBrowsing();
    this.keyboard.setMode(mode);
    this.listener(announce([{ text: `${mode} mode`, language: "en" }], "change", []));
  }

  pressThroughReader(chord: Chord): Promise<boolean> {
    return this.keyboard.press(chord);
  }

  async describeFocus(): Promise<Announcement[]> {
    return this.operator.openBox?.speakFocus() ?? this.moments.focus.describe();
  }

  async focusId(): Promise<string | undefined> {
    return (this.operator.openBox?.focus ?? this.moments.focus.element)?.key;
  }

  focusCursor(): Promise<void> {
    return this.operator.bringFocus(false);
  }

  focusTop(): Promise<void> {
    return this.operator.focusTop();
  }

  press(chord: Chord): Promise<void> {
    return this.operator.press(chord);
  }

  async type(text: string): Promise<void> {
    await this.operator.type(text);
    await this.keyboard.sayCompletion();
  }

  async activate(): Promise<void> {
    if (!this.cursor.node) await this.move({ to: "first" });
    await this.operator.activate();
  }

  async bookmark(): Promise<() => Promise<void>> {
    const { node, hasLeftFocus } = this.cursor;
    const focus = this.moments.focus.element;
    return async () => {
      const { listener } = this;
      this.listener = () => {};
      try {
        if (this.moments.focus.element?.key !== focus?.key)
          await (focus ? this.operator.callOn(focus, "focus") : this.focusTop());
      } finally {
        this.listener = listener;
        Object.assign(this.cursor, { node, hasLeftFocus });
      }
    };
  }

  cursorElement(): Promise<ElementHandle<Element> | undefined> {
    return elementOf(this.tabs, this.cursor.node);
  }

  async explainSilence(phrase: Phrase, role?: RoleQuery): Promise<string | undefined> {
    if (this.operator.openBox) return "A dialog box is open, and the page is behind it. Press Enter or Escape first.";
    const { items } = await this.view();
    const { moments, listening, cursor } = this;
    return this.tabs.answer(
      explainSilence({ connection: listening.connection, moments, items, cursor: cursor.node }, phrase, role),
    );
  }

  whatWentUnheard(): string | undefined {
    return this.unheard?.action === this.tabs.time.ownSince ? this.unheard.what : undefined;
  }

  whatMayCutShort(announcement: Announcement): string | undefined {
    return this.moments.cutOff.threatTo(announcement);
  }

  close(): Promise<void> {
    this.listener = () => {};
    this.closing ??= this.options.onClose();
    return this.closing;
  }

  private shown<Result>(result: Result): Result {
    if (this.options.showsCursor) void highlight(this.cursor.node);
    return result;
  }

  private async view(): Promise<View> {
    const items = this.operator.openBox
      ? undefined
      : (this.listening.freshItems ?? (await this.listening.fetchItems()));
    // A box may have opened while the tree was on its way.
    return items ? viewOf(items, this.moments.focus.latest) : viewOf(new Items(this.operator.openBox?.root), undefined);
  }

  /** A stop of a virtual list, drawn again. */
  private async revisit({ screenful, signature }: SeenStop, role: RoleQuery | undefined): Promise<CursorStop> {
    await screenful.revisit();
    const stop = signStops(this.cursor.stopsIn(await this.view(), role), screenful).find(
      (each) => each.signature === signature,
    );
    if (stop) return stop;
    throw new CouldNotTest("The list drew other rows when it was scrolled back, and the item is no longer there.");
  }

  private async onlyStop(role: RoleQuery, sought: Sought): Promise<CursorStop | undefined> {
    const items =
      !this.operator.openBox && !this.listening.freshItems && (await this.listening.fetchExcerpt(role.word, sought));
    const stops = items ? [...this.cursor.stopsIn(viewOf(items, undefined), role)] : [];
    return stops.find(({ speech }) => speech.some(({ subjects }) => subjects.some(sought.isIt)));
  }
}
