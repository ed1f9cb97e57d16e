// The default reader: Chromium's own accessibility tree, operated with real key events.
import type { ElementHandle, Page } from "playwright";
import type { Chord } from "../../browser/keys";
import type { RestQuestion } from "../../browser/page/ask-probe";
import type { Tabs } from "../../browser/tabs";
import { CouldNotTest, explainError } from "../../errors";
import { LIMITS } from "../../limits";
import type { Announcement } from "../../speech/announcement";
import type { Phrase } from "../../speech/phrase";
import type { RoleQuery } from "../../speech/roles";
import type { Listener, Move, Reader, Stop } from "../reader";
import { Connection, type ConnectionEvents } from "./connection";
import { Cursor, type View, viewOf } from "./cursor";
import { type Answer, DialogBox } from "./dialog-box";
import type { PageDocument } from "./document";
import { elementOf } from "./element";
import { focusItem } from "./events/focus-speech";
import { Moments } from "./events/moments";
import { installHooks } from "./page/hooks";
import { explainSilence } from "./silence";
import { speakItem } from "./speak";
import { Items } from "./tree/items";
import { type AxNode, closest } from "./tree/node";
import { fetchPageTree, type PageTree } from "./tree/page-tree";
import { roleOf } from "./tree/roles";

/** A private-use character, which no page has as an access key. */
const ACCESS_KEY = "\ue5a1";
const [ALT, CONTROL] = [1, 2];

export class VirtualReader implements Reader {
  listener: Listener = () => {};
  private readonly cursor = new Cursor();
  private readonly moments = new Moments(this.cursor, (announcement) => this.listener(announcement));
  private readonly connections = new Map<Page, Connection>();
  private hearing = Promise.resolve();
  private isSettled = false;
  private versions = new Map<PageDocument, number | undefined>();
  private fetched: (PageTree & { items: Items }) | undefined;
  private closing: Promise<void> | undefined;
  private box: DialogBox | undefined;

  private readonly events: ConnectionEvents = {
    onTabOpening: () => this.tabs.expectTab(),
    onMoment: (connection, document, isLoad) => {
      const isCurrent = (): boolean => connection.page === this.tabs.page;
      this.hearing = this.hearing
        .then(() => document.unlessGone(this.moments.take(connection, document, isLoad, isCurrent)))
        .catch((error) => this.tabs.fail(`The reader lost track of the page: ${explainError(error)}`))
        .then(() => void document.call("release").catch(() => {}));
    },
  };

  private constructor(
    readonly tabs: Tabs,
    private readonly onClose: (reader: VirtualReader) => Promise<void>,
  ) {}

  /** `connection` is one that an earlier visit made to this page. */
  static async start(
    tabs: Tabs,
    connection: Connection | undefined,
    onClose: (reader: VirtualReader) => Promise<void>,
  ): Promise<VirtualReader> {
    const reader = new VirtualReader(tabs, onClose);
    tabs.askProbes = (question) => reader.askDocuments(question);
    tabs.onSwitch = (page) => reader.switchTo(page);
    tabs.onDialog = (dialog) => {
      reader.box = new DialogBox(dialog);
      reader.followBox(true);
    };
    tabs.intercept = (url, body) => reader.connection.intercept(url, body);
    if (connection) {
      connection.events = reader.events;
      reader.connections.set(tabs.page, connection);
    } else await Promise.all([tabs.addScript(installHooks), reader.switchTo(tabs.page)]);
    return reader;
  }

  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    this.isSettled = false;
    const result = await work();
    if (!this.isSettled) await this.settle();
    return result;
  }

  load<Result>(navigate: () => Promise<Result>): Promise<Result> {
    return navigate();
  }

  async move(move: Move): Promise<Announcement[] | undefined> {
    return this.cursor.move(await this.view(), move);
  }

  async *stops(role?: RoleQuery): AsyncIterable<Stop> {
    for (const { node, speech, land } of this.cursor.stopsIn(await this.view(), role)) {
      yield { speech, land, element: () => elementOf(this.tabs, node) };
    }
  }

  async describeFocus(): Promise<Announcement[]> {
    if (this.openBox) return this.openBox.speakFocus();
    const { focus } = this.moments;
    if (!focus?.isExposed || focus.element.document?.isGone) return [];
    if (!roleOf(focus.item)) return focus.speech;
    const own = speakItem(focusItem(focus.item), undefined, "focus");
    if (focus.item === focus.element) return [own];
    // Focus is on a combo box and on its active option alike.
    return [{ ...own, subjects: [focus.subjects.element, ...own.subjects] }];
  }

  async focusId(): Promise<string | undefined> {
    const { focus } = this.moments;
    return this.openBox?.focus.key ?? (focus?.element.document?.isGone ? undefined : focus?.element.key);
  }

  async focusCursor(): Promise<void> {
    await this.bringFocus(false);
  }

  async focusTop(): Promise<void> {
    const { main } = this.connection;
    if (this.openBox || !main) return;
    await this.during(() => this.ask(main, main.call("startTabbingAt")));
    this.cursor.follow(closest(this.moments.lastFocus, ({ properties }) => properties.modal === true)?.parent);
  }

  async press(chord: Chord): Promise<void> {
    await this.bringFocus(chord.key === "Tab");
    if (this.openBox) return this.answerBox(this.openBox.press(chord), chord.key === "Tab");
    const { keyboard } = this.tabs.page;
    const keys = [...chord.modifiers, chord.key];
    // A person holds a key for long enough that what going down does is heard before it comes up.
    await this.input(() => Promise.all(keys.map((key) => keyboard.down(key))));
    await this.input(() => Promise.all(keys.toReversed().map((key) => keyboard.up(key))));
  }

  async type(text: string): Promise<void> {
    await this.bringFocus(false);
    if (this.openBox) return this.openBox.type(text);
    for (const character of text) await this.input(() => this.tabs.page.keyboard.type(character));
  }

  async activate(): Promise<void> {
    if (!this.cursor.node) await this.move({ to: "first" });
    const node = this.cursor.node;
    await this.bringFocus(false);
    if (this.openBox) return this.answerBox(this.openBox.activate(), false);
    const { document, domId } = closest(node, (each) => each.domId !== undefined) ?? {};
    if (!document || !domId || !(await this.ask(document, document.callOn("arm", domId, ACCESS_KEY)))) {
      throw new CouldNotTest("The item under the cursor is no longer on the page. Move the cursor to it again.");
    }
    const { session } = this.connection;
    const modifiers = process.platform === "darwin" ? ALT | CONTROL : ALT;
    await this.input(async () => {
      await session.send("Input.dispatchKeyEvent", {
        type: "char",
        modifiers,
        text: ACCESS_KEY,
        unmodifiedText: ACCESS_KEY,
      });
      await document.unlessGone(document.call("disarm"));
    });
  }

  async bookmark(): Promise<() => Promise<void>> {
    const { node, hasLeftFocus } = this.cursor;
    const focus = this.moments.focus?.element;
    return async () => {
      const { listener } = this;
      const document = focus?.document;
      this.listener = () => {};
      try {
        if (this.moments.focus?.element.key === focus?.key) return;
        if (document && focus.domId)
          await this.input(() => document.unlessGone(document.callOn("focus", focus.domId as number)));
        else await this.focusTop();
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
    return this.tabs.answer(explainSilence(this.connection, this.moments, this.cursor.node, phrase, role));
  }

  close(): Promise<void> {
    this.listener = () => {};
    this.closing ??= this.onClose(this);
    return this.closing;
  }

  /** Leaves the page as it was found. */
  async disconnect(): Promise<void> {
    await Promise.all([...this.connections.values()].map((connection) => connection.close()));
  }

  private get connection(): Connection {
    return this.connections.get(this.tabs.page) ?? ([...this.connections.values()].at(-1) as Connection);
  }

  private get openBox(): DialogBox | undefined {
    return this.tabs.dialog && this.box;
  }

  private async switchTo(page: Page): Promise<void> {
    const known = this.connections.get(page)?.main;
    if (known) return known.unlessGone(known.call("comeToFront"));
    this.connections.set(page, await Connection.open(page, this.events));
  }

  private ask<Result>(document: PageDocument, question: Promise<Result>): Promise<Result | undefined> {
    return this.tabs.answer(document.unlessGone(question));
  }

  /** The input may close its own tab, which is no fault. */
  private async input(send: () => Promise<unknown>): Promise<void> {
    const { page } = this.tabs;
    this.fetched = undefined;
    const sent = (): Promise<unknown> =>
      send().catch((error) => page.isClosed() || /closed/.test(error.message) || Promise.reject(error));
    await this.during(() => this.tabs.answer(sent()));
  }

  private async settle(): Promise<void> {
    if (this.tabs.dialog) return;
    const documents = [...this.connection.documents.values()];
    const versions = await this.tabs.answer(Promise.all(documents.map((each) => each.unlessGone(each.call("settle")))));
    this.versions = new Map(documents.map((document, index) => [document, versions?.[index]]));
    await this.tabs.answer(this.hearing, LIMITS.treeMs);
  }

  private async askDocuments(question: RestQuestion): Promise<boolean> {
    const { connection } = this;
    const documents = [...connection.documents.values()];
    const answers = await Promise.all(documents.map((each) => each.unlessGone(each.call("isBusy", question))));
    this.versions = new Map(documents.map((document, index) => [document, answers[index]?.version]));
    await this.hearing;
    this.isSettled = true;
    const hasChanged = documents.length !== connection.documents.size || connection.connecting > 0 || !connection.main;
    return hasChanged || answers.some((answer) => answer?.busy !== false);
  }

  /** The whole tree is dear on a large page, so it is fetched only for a move, and only if the page may have changed. */
  private async view(): Promise<View> {
    if (this.openBox) return viewOf(new Items(this.openBox.root), undefined);
    const known = this.fetched?.versions;
    const isFresh =
      !!known &&
      !this.tabs.wasLent &&
      known.has(this.connection.main as PageDocument) &&
      [...known].every(([document, version]) => this.versions.get(document) === version);
    if (!isFresh || !this.fetched) {
      const tree = await this.tabs.answer(fetchPageTree(this.connection), LIMITS.treeMs);
      if (!tree) return this.view();
      this.fetched = { ...tree, items: new Items(tree.root) };
      this.versions = new Map(tree.versions);
    }
    return viewOf(this.fetched.items, this.moments.lastFocus);
  }

  /** From text, which cannot take focus, Tab goes on to the next control after it. */
  private async bringFocus(beforeTab: boolean): Promise<void> {
    const { node, hasLeftFocus } = this.cursor;
    if (!node || !hasLeftFocus) return;
    if (this.openBox) {
      if (node.parent === this.openBox.root) this.openBox.focus = node;
      return this.cursor.follow(node);
    }
    const { document, domId } = closest(node, (each) => each.domId !== undefined) as AxNode;
    if (!document || !domId || document.isGone) return;
    const hadFocus = this.moments.focus?.item.key === node.key;
    const takesFocus = node.properties.focusable === true;
    this.moments.isQuiet = true;
    try {
      if (!hadFocus)
        await this.input(() =>
          document.unlessGone(document.callOn(beforeTab && !takesFocus ? "startTabbingAt" : "focus", domId)),
        );
    } finally {
      this.moments.isQuiet = false;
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
    this.cursor.follow(this.moments.lastFocus);
    await this.input(() => this.tabs.closeDialog(answer.accept, answer.text));
  }
}
