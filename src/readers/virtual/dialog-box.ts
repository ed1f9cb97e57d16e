// An alert, confirm or prompt box. The browser draws it outside the page's tree, so the reader has its own model.
import type { Dialog } from "playwright";
import type { Chord } from "../../app/web/keys";
import type { Announcement } from "../../speech/announcement";
import { speakArrival } from "./speak";
import type { AxNode } from "./tree/node";

export type Answer = { accept: boolean; text?: string };

export class DialogBox {
  readonly root: AxNode;
  focus: AxNode;
  private readonly controls: AxNode[];
  private readonly field: AxNode | undefined;
  private isUntouched = true;

  constructor(dialog: Dialog) {
    const node = (role: string, name: string, value = ""): AxNode => {
      const key = `box:${role}:${name}`;
      return { key, id: key, domId: 0, role, name, description: "", value, properties: {}, children: [], childIds: [] };
    };
    this.field = dialog.type() === "prompt" ? node("textbox", dialog.message(), dialog.defaultValue()) : undefined;
    const buttons = dialog.type() === "alert" ? ["OK"] : ["OK", "Cancel"];
    this.controls = [...(this.field ? [this.field] : []), ...buttons.map((name) => node("button", name))];
    this.root = node("alertdialog", dialog.message());
    this.root.children = this.controls;
    for (const control of this.controls) control.parent = this.root;
    this.focus = this.controls[0] as AxNode;
  }

  /** With `isOpening`, the box itself is announced first. */
  speakFocus(isOpening = false): Announcement[] {
    return speakArrival({ node: this.focus }, isOpening ? undefined : this.root, "focus");
  }

  /** What is typed first replaces the offered text, which starts out selected. */
  type(text: string): void {
    if (this.field && this.focus === this.field) this.field.value = (this.isUntouched ? "" : this.field.value) + text;
    this.isUntouched = false;
  }

  activate(): Answer | undefined {
    return this.focus === this.field ? undefined : this.answer(this.focus.name === "OK");
  }

  /** Gives an answer when the key closes the box. */
  press({ key, modifiers }: Chord): Answer | undefined {
    if (key === "Escape") return this.answer(false);
    if (key === "Enter") return this.activate() ?? this.answer(true);
    if (key === "Space" && this.focus !== this.field) return this.activate();
    if (key === "Tab") {
      const next = this.controls.indexOf(this.focus) + (modifiers.includes("Shift") ? -1 : 1);
      this.focus = this.controls.at(next % this.controls.length) as AxNode;
    }
    return undefined;
  }

  private answer(accept: boolean): Answer {
    return { accept, text: this.field?.value };
  }
}
