// A person's keys: those that the reader keeps in browse mode, and what it says of those that reach a field.
import type { Caret } from "../../app/web/injected/virtual/caret";
import type { Chord } from "../../app/web/keys";
import type { Announcement } from "../../speech/announcement";
import type { Mode, Reader } from "../reader";
import { movesCaret, wordCaretMove, wordCompletion } from "./caret-speech";
import type { Cursor, View } from "./cursor";
import type { PageDocument } from "./document";
import type { FocusTracker } from "./events/focus-tracker";
import { bringsFocusMode, type Command, commandFor, takesTyping } from "./modes";
import { readEdge, speakText } from "./text-reading";
import { type AxNode, attributeOf } from "./tree/node";
import { hasDatalist, itemRoleOf } from "./tree/roles";

interface Parts {
  reader: Required<Pick<Reader, "tabs" | "press" | "move" | "readText" | "activate" | "focusCursor">>;
  cursor: Cursor;
  focus: FocusTracker;
  view(): Promise<View>;
  say(announcement: Announcement): void;
  /** Speech that a real reader would give cannot be known. It completes "The browser does not expose …". */
  noteUnheard(what: string): void;
  mainDocument(): PageDocument | undefined;
}

export class Keyboard {
  /** Focus mode lasts for the page, and browse mode until focus moves. */
  private chosen: { mode: Mode; document: PageDocument | undefined; focus: string | undefined } | undefined;
  private isBrowsingByKeys = false;

  constructor(private readonly parts: Parts) {}

  private get mode(): Mode {
    const { cursor, focus, mainDocument } = this.parts;
    const { chosen } = this;
    const holds =
      chosen?.document === mainDocument() && (chosen?.mode === "focus" || chosen?.focus === focus.item?.key);
    if (chosen && holds) return chosen.mode;
    if (!cursor.hasLeftFocus) return bringsFocusMode(focus.item) || bringsFocusMode(focus.element) ? "focus" : "browse";
    // A key first brings focus to a control that a step has put the cursor on.
    const { node } = cursor;
    return (node?.properties.focusable || node?.key === focus.item?.key) && bringsFocusMode(node) ? "focus" : "browse";
  }

  setMode(mode: Mode): void {
    this.chosen = { mode, document: this.parts.mainDocument(), focus: this.parts.focus.item?.key };
  }

  /** A step that moves the cursor ends the reading that the arrow keys began. */
  forgetBrowsing(): void {
    if (this.chosen?.mode === "browse" && this.isBrowsingByKeys) this.chosen = undefined;
    this.isBrowsingByKeys = false;
  }

  /** Tells whether the reader kept the key. */
  async press(chord: Chord): Promise<boolean> {
    const { reader, cursor } = this.parts;
    const command = this.mode === "browse" && !reader.tabs.dialog ? commandFor(chord) : undefined;
    if (!command || (command === "activate" && !cursor.node)) {
      await this.pressInPage(chord);
      return false;
    }
    await this.run(command);
    return true;
  }

  /** Call it after typing. */
  async sayCompletion(): Promise<void> {
    if (hasDatalist(this.parts.focus.element)) this.parts.noteUnheard("the suggestions of a datalist");
    const caret = await this.readCaret();
    if (caret && !caret.isMultiline) this.sayOfField(wordCompletion(caret));
  }

  private async run(command: Command): Promise<void> {
    const { reader, cursor, view, say } = this.parts;
    if (command === "nothing") return;
    if (command === "activate") return this.activate();
    const wasChosen = this.chosen?.mode === "browse" && !this.isBrowsingByKeys;
    const speech =
      "move" in command
        ? await reader.move(command.move)
        : "read" in command
          ? await reader.readText(command.read)
          : readEdge(cursor, await view(), command.edge);
    // Reading on with the arrow keys goes past a field, and not into it.
    this.setMode("browse");
    this.isBrowsingByKeys = !wasChosen;
    for (const announcement of speech ?? []) say(announcement);
  }

  private async activate(): Promise<void> {
    const { reader, cursor, view } = this.parts;
    // With focus on a container, such as a dialog, the cursor is on its first item.
    if (!itemRoleOf(cursor.node as AxNode)) cursor.node = cursor.itemIn(await view())?.node ?? cursor.node;
    const node = cursor.node as AxNode;
    this.chosen = undefined;
    await (takesTyping(node) && node.role !== "combobox" ? reader.focusCursor() : reader.activate());
  }

  private async pressInPage(chord: Chord): Promise<void> {
    const { reader, focus } = this.parts;
    if (chord.key !== "Tab") await reader.focusCursor();
    const field = focus.item;
    const before = movesCaret(chord) ? await this.readCaret() : undefined;
    await reader.press(chord);
    if (focus.item?.key !== field?.key) return;
    if (chord.key.length === 1 && !before) return this.sayCompletion();
    const type = field?.element?.tag === "input" && attributeOf(field, "type");
    if (/^(ArrowLeft|ArrowRight|Home|End)$/.test(chord.key) && /^(email|number)$/i.test(type || "")) {
      this.parts.noteUnheard(`the caret of a field of type ${type}`);
    }
    const after = before && (await this.readCaret());
    if (before && after?.text === before.text) this.sayOfField(wordCaretMove(chord, before, after));
  }

  private async readCaret(): Promise<Caret | undefined> {
    const { reader, focus } = this.parts;
    const { document, properties } = focus.element ?? {};
    if (!document || !properties?.editable || reader.tabs.dialog) return undefined;
    return reader.tabs.answer(document.unlessGone(document.call("readCaret")));
  }

  private sayOfField(texts: string[]): void {
    const { focus, say } = this.parts;
    for (const text of texts) if (focus.element) say(speakText(text, focus.element, "change"));
  }
}
