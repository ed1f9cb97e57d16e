// What the reader does to the page: it brings focus to the cursor, presses keys, types and clicks.
import type { Chord } from "../../app/web/keys";
import type { Tabs } from "../../app/web/tabs";
import { CouldNotTest } from "../../errors";
import type { Listener } from "../reader";
import { click, enabledOptionsBefore, isOpenSelect, isOptionOfSelect, isSuggestion, keyInsteadOfClick } from "./click";
import type { Cursor } from "./cursor";
import { type Answer, DialogBox } from "./dialog-box";
import type { FocusTracker } from "./events/focus-tracker";
import type { Listening } from "./listening";
import { focusPseudoControl, isPseudoControl } from "./pseudo-controls";
import { type AxNode, closest, domNodeOf } from "./tree/node";
import { hasDatalist } from "./tree/roles";

export class Operator {
  private box: DialogBox | undefined;

  constructor(
    private readonly tabs: Tabs,
    private readonly listening: Listening,
    private readonly cursor: Cursor,
    private readonly focus: FocusTracker,
    private readonly say: Listener,
  ) {
    tabs.onDialog = (dialog) => {
      this.box = new DialogBox(dialog);
      this.followBox(true);
    };
  }

  get openBox(): DialogBox | undefined {
    return this.tabs.dialog && this.box;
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
    refuseUnexposed(this.focus.element, chord);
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
    const { node } = this.cursor;
    const target = domNodeOf(node);
    // A click on a suggestion leaves focus in its field, which would close the list on losing it.
    const keepsFocus = isSuggestion(node, this.focus.element);
    if (!keepsFocus && !isOptionOfSelect(node)) await this.bringFocus(false);
    if (this.openBox) return this.answerBox(this.openBox.activate(), false);
    if (node && isOptionOfSelect(node)) await this.reachOption(node);
    const isListOpen = isOpenSelect(this.focus.element);
    const key = await keyInsteadOfClick(this.tabs, node, isListOpen);
    if (key) return this.press({ modifiers: [], key });
    // The list would swallow the click.
    if (isListOpen) await this.listening.input(() => this.tabs.page.keyboard.press("Escape"));
    await this.listening.input(async () => {
      if (target && (await click(this.listening.connection.session, target.document, target.domId, keepsFocus))) return;
      throw new CouldNotTest("There is no item under the cursor, or it has left the page. Move the cursor to one.");
    });
  }

  /** In an open list, the cursor has already said the option. */
  private async reachOption(option: AxNode): Promise<void> {
    if (isOpenSelect(this.focus.element)) return this.focus.quietly(option, () => this.arrowTo(option));
    this.cursor.node = closest(option, ({ role }) => role === "combobox");
    this.cursor.hasLeftFocus = true;
    await this.press({ modifiers: [], key: "Space" });
    if (isOpenSelect(this.focus.element)) await this.arrowTo(option);
  }

  /** The open list of a select answers only to keys. */
  private async arrowTo(option: AxNode): Promise<void> {
    const { keyboard } = this.tabs.page;
    const keys = ["Home", ...Array<string>(enabledOptionsBefore(option)).fill("ArrowDown")];
    await this.listening.input(() => Promise.all(keys.map((key) => keyboard.press(key))));
    this.cursor.hasLeftFocus = false;
  }

  async callOn(node: AxNode, name: "focus" | "startTabbingAt"): Promise<void> {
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
    const undo = this.focus.assume(node);
    if (
      !(document && (await this.listening.settledInput(document.unlessGone(document.callOn("focus", domId, "known")))))
    )
      undo();
  }

  /** From text, which cannot take focus, Tab goes on to the next control after it. */
  async bringFocus(beforeTab: boolean): Promise<void> {
    const { node, hasLeftFocus } = this.cursor;
    if (!node || !hasLeftFocus) return;
    if (this.openBox) {
      if (node.parent === this.openBox.root) this.openBox.focus = node;
      return this.cursor.follow(node);
    }
    const { focus } = this;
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
    for (const announcement of this.box.speakFocus(isOpening)) this.say(announcement);
  }

  private async answerBox(answer: Answer | undefined, hasMoved: boolean): Promise<void> {
    if (hasMoved) this.followBox(false);
    if (!answer) return;
    this.cursor.follow(this.focus.latest);
    await this.listening.input(() => this.tabs.closeDialog(answer.accept, answer.text));
  }
}

/** The browser draws these lists itself, and leaves them out of the tree that it gives us. */
function refuseUnexposed(field: AxNode | undefined, { key }: Chord): void {
  if (!hasDatalist(field) || (key !== "ArrowDown" && key !== "ArrowUp")) return;
  throw new CouldNotTest(
    "The browser does not expose the suggestions of a datalist, so the virtual reader cannot tell what would be said. Type the whole value, or run this scenario on a real reader.",
  );
}
