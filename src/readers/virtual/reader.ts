// The default reader: Chromium's own accessibility tree, operated with real key events.
import type { ElementHandle } from "playwright";
import type { Chord } from "../../app/web/keys";
import type { Tabs } from "../../app/web/tabs";
import { CouldNotTest } from "../../errors";
import type { Announcement } from "../../speech/announcement";
import type { Phrase } from "../../speech/phrase";
import type { RoleQuery } from "../../speech/roles";
import type { Listener, Mode, Move, Reader, Sought, Stop, TextMove } from "../reader";
import { click, enabledOptionsBefore, isOpenSelect, isOptionOfSelect, isSuggestion, keyInsteadOfClick } from "./click";
import { Cursor, type CursorStop, type View, viewOf } from "./cursor";
import { type Answer, DialogBox } from "./dialog-box";
import { elementOf } from "./element";
import { Moments } from "./events/moments";
import { highlight } from "./highlight";
import { Keyboard, refuseUnexposed } from "./keyboard";
import { Listening } from "./listening";
import { partOf } from "./parts";
import { focusPseudoControl, isPseudoControl } from "./pseudo-controls";
import { inItsRow, joinScreenfuls, type SeenStop, signStops } from "./screenfuls";
import { Scrolling } from "./scrolling";
import { explainSilence } from "./silence";
import { announce } from "./speak";
import { readText } from "./text-reading";
import { Items } from "./tree/items";
import { type AxNode, domNodeOf } from "./tree/node";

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
  private box: DialogBox | undefined;
  private closing: Promise<void> | undefined;

  constructor(
    readonly tabs: Tabs,
    private readonly options: ReaderOptions,
  ) {
    this.moments = new Moments(this.cursor, tabs.time, (announcement, action) => this.listener(announcement, action));
    this.listening = new Listening(tabs, this.moments);
    const view = (): Promise<View> => this.view();
    this.scrolling = new Scrolling(tabs, this.listening, this.cursor, view);
    this.keyboard = new Keyboard({
      reader: this,
      cursor: this.cursor,
      focus: this.moments.focus,
      view,
      say: (announcement) => this.listener(announcement),
      mainDocument: () => this.listening.connection.main,
    });
    tabs.onDialog = (dialog) => {
      this.box = new DialogBox(dialog);
      this.followBox(true);
    };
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
  }

  get mode(): Mode {
    return this.keyboard.mode;
  }

  async setMode(mode: Mode): Promise<void> {
    if (mode === "focus") await this.bringFocus(false);
    this.keyboard.forgetBrowsing();
    this.keyboard.setMode(mode);
    this.listener(announce([{ text: `${mode} mode`, language: "en" }], "change", []));
  }

  pressThroughReader(chord: Chord): Promise<boolean> {
    return this.keyboard.press(chord);
  }

  async describeFocus(): Promise<Announcement[]> {
    return this.openBox?.speakFocus() ?? this.moments.focus.describe();
  }

  async focusId(): Promise<string | undefined> {
    return (this.openBox?.focus ?? this.moments.focus.element)?.key;
  }

  focusCursor(): Promise<void> {
    return this.bringFocus(false);
  }

  async focusTop(): Promise<void> {
    const { main } = this.listening.connection;
    if (this.openBox || !main) return;
    await this.listening.input(() => main.unlessGone(main.call("startTabbingAt")));
    this.cursor.follow(undefined);
  }

  async press(chord: Chord): Promise<void> {
    await this.bringFocus(chord.key === "Tab");
    if (this.openBox) return this.answerBox(this.openBox.press(chord), chord.key === "Tab");
    refuseUnexposed(this.moments.focus.element, chord);
    const { keyboard } = this.tabs.page;
    const keys = [...chord.modifiers, chord.key];
    // A person holds a key for long enough that what going down does is heard before it comes up.
    await this.listening.input(() => Promise.all(keys.map((key) => keyboard.down(key))));
    await this.listening.input(() => Promise.all(keys.toReversed().map((key) => keyboard.up(key))));
  }

  async type(text: string): Promise<void> {
    await this.bringFocus(false);
    if (this.openBox) return this.openBox.type(text);
    for (const character of text) await this.listening.input(() => this.tabs.page.keyboard.type(character));
    await this.keyboard.sayCompletion();
  }

  async activate(): Promise<void> {
    if (!this.cursor.node) await this.move({ to: "first" });
    const { node } = this.cursor;
    const target = domNodeOf(node);
    // A click on a suggestion leaves focus in its field, which would close the list on losing it.
    const keepsFocus = isSuggestion(node, this.moments.focus.element);
    if (!keepsFocus && !isOptionOfSelect(node)) await this.bringFocus(false);
    if (this.openBox) return this.answerBox(this.openBox.activate(), false);
    const isListOpen = isOpenSelect(this.moments.focus.element);
    if (node && isListOpen && isOptionOfSelect(node)) await this.arrowTo(node);
    const key = await keyInsteadOfClick(this.tabs, node, isListOpen);
    if (key) return this.press({ modifiers: [], key });
    // The list would swallow the click.
    if (isListOpen) await this.listening.input(() => this.tabs.page.keyboard.press("Escape"));
    await this.listening.input(async () => {
      if (target && (await click(this.listening.connection.session, target.document, target.domId, keepsFocus))) return;
      throw new CouldNotTest("There is no item under the cursor, or it has left the page. Move the cursor to one.");
    });
  }

  async bookmark(): Promise<() => Promise<void>> {
    const { node, hasLeftFocus } = this.cursor;
    const focus = this.moments.focus.element;
    return async () => {
      const { listener } = this;
      this.listener = () => {};
      try {
        if (this.moments.focus.element?.key !== focus?.key)
          await (focus ? this.callOn(focus, "focus") : this.focusTop());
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
    if (this.openBox) return "A dialog box is open, and the page is behind it. Press Enter or Escape first.";
    const { items } = await this.view();
    const { moments, listening, cursor } = this;
    return this.tabs.answer(
      explainSilence({ connection: listening.connection, moments, items, cursor: cursor.node }, phrase, role),
    );
  }

  whatMayCutShort(announcement: Announcement): string | undefined {
    return this.moments.cutOff.threatTo(announcement);
  }

  close(): Promise<void> {
    this.listener = () => {};
    this.closing ??= this.options.onClose();
    return this.closing;
  }

  private get openBox(): DialogBox | undefined {
    return this.tabs.dialog && this.box;
  }

  private shown<Result>(result: Result): Result {
    if (this.options.showsCursor) void highlight(this.cursor.node);
    return result;
  }

  private async view(): Promise<View> {
    const items = this.openBox ? undefined : (this.listening.freshItems ?? (await this.listening.fetchItems()));
    // A box may have opened while the tree was on its way.
    return items ? viewOf(items, this.moments.focus.latest) : viewOf(new Items(this.box?.root), undefined);
  }

  /** The open list of a select answers only to keys. */
  private async arrowTo(option: AxNode): Promise<void> {
    const { keyboard } = this.tabs.page;
    const keys = ["Home", ...Array<string>(enabledOptionsBefore(option)).fill("ArrowDown")];
    await this.moments.focus.quietly(option, () =>
      this.listening.input(() => Promise.all(keys.map((key) => keyboard.press(key)))),
    );
    this.cursor.hasLeftFocus = false;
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
    const items = !this.openBox && !this.listening.freshItems && (await this.listening.fetchExcerpt(role.word, sought));
    const stops = items ? [...this.cursor.stopsIn(viewOf(items, undefined), role)] : [];
    return stops.find(({ speech }) => speech.some(({ subjects }) => subjects.some(sought.isIt)));
  }

  private async callOn(node: AxNode, name: "focus" | "startTabbingAt"): Promise<void> {
    const { document, domId = 0 } = domNodeOf(node) ?? {};
    if (!document) return;
    const isPseudo = await isPseudoControl(this.tabs, node);
    await this.listening.input(() =>
      document.unlessGone(isPseudo ? focusPseudoControl(document, domId) : document.callOn(name, domId)),
    );
  }

  /** A plain control, fetched as it is now, that sounds the same with focus. */
  private isKnown(node: AxNode): boolean {
    const isPlain = /^(button|link|checkbox|textbox)$/.test(node.role) && !node.activeDescendantId;
    const isFresh = this.listening.isFresh(node);
    return isPlain && isFresh && node.properties.focusable === true && this.listening.connection.documents.size === 1;
  }

  /** Saves fetching the node again, which is a fifth of the cost of an activation. */
  private async focusKnown(node: AxNode): Promise<void> {
    const { document, domId = 0 } = domNodeOf(node) ?? {};
    const undo = this.moments.focus.assume(node);
    if (
      !(document && (await this.listening.settledInput(document.unlessGone(document.callOn("focus", domId, "known")))))
    )
      undo();
  }

  /** From text, which cannot take focus, Tab goes on to the next control after it. */
  private async bringFocus(beforeTab: boolean): Promise<void> {
    const { node, hasLeftFocus } = this.cursor;
    if (!node || !hasLeftFocus) return;
    if (this.openBox) {
      if (node.parent === this.openBox.root) this.openBox.focus = node;
      return this.cursor.follow(node);
    }
    const { focus } = this.moments;
    const takesFocus = node.properties.focusable === true;
    const call = beforeTab && !takesFocus ? "startTabbingAt" : "focus";
    if (focus.item?.key !== node.key) {
      const isKnown = this.isKnown(node) && !(await isPseudoControl(this.tabs, node));
      await focus.quietly(node, () => (isKnown ? this.focusKnown(node) : this.callOn(node, call)));
    }
    if (takesFocus || beforeTab) this.cursor.hasLeftFocus = false;
    else Object.assign(this.cursor, { node, hasLeftFocus });
  }

  private followBox(isOpening: boolean): void {
    if (!this.box) return;
    this.cursor.follow(this.box.focus);
    for (const announcement of this.box.speakFocus(isOpening)) this.listener(announcement);
  }

  private async answerBox(answer: Answer | undefined, hasMoved: boolean): Promise<void> {
    if (hasMoved) this.followBox(false);
    if (!answer) return;
    this.cursor.follow(this.moments.focus.latest);
    await this.listening.input(() => this.tabs.closeDialog(answer.accept, answer.text));
  }
}
