// Where Orca is: what it said on getting there, and what it says when asked.
import { focusedElement } from "../../app/web/focus";
import { bearsName, isOnRole } from "../../app/web/injected/orca/focus-facts";
import { keepSelection } from "../../app/web/injected/orca/keep-selection";
import type { Tabs } from "../../app/web/tabs";
import type { Announcement } from "../../speech/announcement";
import { fitsRole } from "../../speech/roles";
import { hasRole } from "../stepwise/reader";
import type { Cursor } from "./cursor";

export class Place {
  /** What Orca said of the item that it is on, and which element had focus then. */
  item: { speech: Announcement; focusId: string | undefined } | undefined;

  constructor(
    private readonly cursor: Cursor,
    private readonly tabs: Tabs,
    private readonly focusId: () => Promise<string | undefined>,
  ) {}

  async remember(speech: Announcement | undefined): Promise<void> {
    this.item = speech && { speech, focusId: await this.focusId() };
  }

  async describeFocus(): Promise<Announcement[]> {
    const id = await this.focusId();
    if (!id && !this.tabs.dialog) return [];
    const [now] = (await this.whereAmI()) ?? [];
    const last = now?.subjects.at(-1);
    const focus = await focusedElement(this.tabs);
    // Orca goes to the selected tab of a tab list that appears, though focus does not.
    const isOnTab = now && hasRole([now], { word: "tab" });
    if (focus && isOnTab && !(await this.tabs.answer(focus.evaluate(isOnRole, "tab")))) return [];
    if (focus && id !== this.item?.focusId) {
      // Focus has moved with nothing said, so Orca may still be on the item before.
      if (!last?.name || !(await this.tabs.answer(focus.evaluate(bearsName, last.name)))) return [];
      await this.remember(now);
    }
    const [earlier, own] = [this.item?.speech, this.item?.speech.subjects.at(-1)];
    // Asked where it is, Orca sometimes gives a bare name or value. What it said on arrival then still holds.
    const isSame = own?.name && (now?.text.includes(own.name) || fitsRole(own, { word: "field" }));
    const isBare = isSame && now && !now.subjects.some(({ role }) => role === own.role);
    // On an empty text field it says nothing at all.
    const isMute = isSame && !now && focus && (await this.tabs.answer(focus.evaluate(bearsName, own.name)));
    const speech = (isBare || isMute) && earlier ? { ...earlier, subjects: [own] } : now;
    return speech ? [{ ...speech, cause: "focus" }] : [];
  }

  /** Orca 48 drops a field's selection as it answers, and typing would then not replace the text. */
  async whereAmI(): Promise<Announcement[] | undefined> {
    const { tabs } = this;
    const focus = await focusedElement(tabs);
    const restore = focus && (await tabs.answer(focus.evaluateHandle(keepSelection)));
    const speech = await this.cursor.current();
    if (restore) await tabs.answer(restore.evaluate((call) => call()).catch(() => {}));
    return speech;
  }

  async isInToolbar(): Promise<boolean> {
    const { item, tabs } = this;
    return item?.speech.cause === "focus" && !item.focusId && !tabs.dialog && !(await focusedElement(tabs));
  }
}
