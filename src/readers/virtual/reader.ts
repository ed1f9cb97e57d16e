// The default reader: Chromium's own accessibility tree, operated with real key events.
import type { ElementHandle } from "playwright";
import type { Chord } from "../../app/web/keys";
import type { Tabs } from "../../app/web/tabs";
import { CouldNotTest } from "../../errors";
import type { Announcement } from "../../speech/announcement";
import type { Phrase } from "../../speech/phrase";
import type { RoleQuery } from "../../speech/roles";
import type { Listener, Move, Reader, Sought, Stop } from "../reader";
import { click, isOpenSelect, keyInsteadOfClick } from "./click";
import { Cursor, type CursorStop, type View, viewOf } from "./cursor";
import { type Answer, DialogBox } from "./dialog-box";
import { elementOf } from "./element";
import { Moments } from "./events/moments";
import { highlight } from "./highlight";
import { Listening } from "./listening";
import { partOf } from "./parts";
import { focusPseudoControl, isPseudoControl } from "./pseudo-controls";
import { explainSilence } from "./silence";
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
  private box: DialogBox | undefined;
  private closing: Promise<void> | undefined;

  constructor(
    readonly tabs: Tabs,
    private readonly options: ReaderOptions,
  ) {
    this.moments = new Moments(this.cursor, tabs.time, (announcement, action) => this.listener(announcement, action));
    this.listening = new Listening(tabs, this.moments);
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
    return this.shown(this.cursor.move(await this.view(), move));
  }

  async *stops(role?: RoleQuery, sought?: Sought): AsyncIterable<Stop> {
    const only = role && sought && (await this.onlyStop(role, sought));
    for (const { node, speech, arrive } of only ? [only] : this.cursor.stopsIn(await this.view(), role)) {
      const part = role && partOf(node, this.cursor, this.moments.focus);
      const element = (): Promise<ElementHandle<Element> | undefined> => elementOf(this.tabs, node);
      yield { id: node.key, speech, land: async () => this.shown(arrive()), element, part };
    }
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
  }

  async activate(): Promise<void> {
    if (!this.cursor.node) await this.move({ to: "first" });
    const { node } = this.cursor;
    const target = domNodeOf(node);
    await this.bringFocus(false);
    if (this.openBox) return this.answerBox(this.openBox.activate(), false);
    const isListOpen = isOpenSelect(this.moments.focus.element);
    const key = await keyInsteadOfClick(this.tabs, node, isListOpen);
    if (key) return this.press({ modifiers: [], key });
    // The list would swallow the click.
    if (isListOpen) await this.listening.input(() => this.tabs.page.keyboard.press("Escape"));
    await this.listening.input(async () => {
      if (target && (await click(this.listening.connection.session, target.document, target.domId))) return;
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
