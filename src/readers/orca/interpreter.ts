// From Orca's words to an announcement. The page is asked only so that less is read into them, never more.
import { focusedElement } from "../../browser/focus";
import type { Tabs } from "../../browser/tabs";
import type { Announcement } from "../../speech/announcement";
import { interpret } from "../../speech/dialects/interpret";
import { ORCA } from "../../speech/dialects/orca";
import type { PageText } from "../../speech/dialects/page-text";
import { fitsRole } from "../../speech/roles";
import { readPageText } from "../page-text/read";
import type { Burst } from "./causes";
import { isUnnamedField } from "./page/unnamed";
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
    this.pageText ??= this.tabs.answer(readPageText(this.tabs.page));
    const announcements = toAnnouncements(parts, cause, await this.pageText);
    return Promise.all(announcements.map((announcement) => this.withoutGuess(announcement)));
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
