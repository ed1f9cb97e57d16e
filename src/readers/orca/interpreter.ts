// From Orca's words to an announcement. What the page adds goes into its subjects, never into its words.
import { focusedElement } from "../../app/web/focus";
import { isOnRole } from "../../app/web/injected/orca/focus-facts";
import { isUnnamedField } from "../../app/web/injected/orca/unnamed";
import type { Tabs } from "../../app/web/tabs";
import type { Announcement } from "../../speech/announcement";
import { interpret } from "../../speech/dialects/interpret";
import { ORCA } from "../../speech/dialects/orca";
import type { PageText } from "../../speech/dialects/page-text";
import { fitsRole } from "../../speech/roles";
import { readPageText } from "../page-text/read";
import type { Burst } from "./causes";
import { toAnnouncements } from "./phrases";

export class Interpreter {
  private pageText: Promise<PageText | undefined> | undefined;

  constructor(private readonly tabs: Tabs) {}

  /** The page may have changed. */
  forgetPage(): void {
    this.pageText = undefined;
  }

  async understand({ parts, cause }: Burst): Promise<Announcement[]> {
    if (cause === "live region" || cause === "page load") return [interpret(ORCA, parts.join(" "), cause)];
    this.pageText ??= this.tabs.answer(readPageText(this.tabs));
    const announcements = toAnnouncements(parts, cause, await this.pageText);
    const last = announcements.pop() as Announcement;
    return [...announcements, await this.withoutGuess(cause === "focus" ? await this.asOption(last) : last)];
  }

  /** Orca names the list that focus enters, and then says no role for its options. */
  private async asOption(announcement: Announcement): Promise<Announcement> {
    const item = announcement.subjects.at(-1);
    const focus = item?.role === "text" && item.name ? await focusedElement(this.tabs) : undefined;
    if (!item || !focus || !(await this.tabs.answer(focus.evaluate(isOnRole, "option")))) return announcement;
    return { ...announcement, subjects: announcement.subjects.with(-1, { ...item, role: "option" }) };
  }

  /** Orca reads nearby text with a field that has no label. It was heard, but it is not the field's name. */
  private async withoutGuess(announcement: Announcement): Promise<Announcement> {
    const field = announcement.subjects.findLast((subject) => fitsRole(subject, { word: "field" }));
    if (!field?.name || field.role === "file field") return announcement;
    const focus = await focusedElement(this.tabs);
    if (!focus || !(await this.tabs.answer(focus.evaluate(isUnnamedField)))) return announcement;
    const subjects = announcement.subjects.flatMap((subject) =>
      subject === field
        ? [
            { role: "text" as const, name: field.name, states: [] },
            { ...field, name: "" },
          ]
        : subject,
    );
    return { ...announcement, subjects };
  }
}
