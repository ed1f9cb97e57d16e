// From a reader's words to announcements. What the application adds goes into their subjects, never into their words.
import type { Application } from "../../app/application";
import type { Announcement } from "../../speech/announcement";
import { PageText } from "../../speech/dialects/page-text";
import { isField } from "./subjects";

export class Interpreter {
  private pageText: Promise<PageText> | undefined;

  constructor(private readonly app: Application) {}

  /** The application's text may have changed. */
  forgetText(): void {
    this.pageText = undefined;
  }

  text(): Promise<PageText> {
    this.pageText ??= this.app.texts().then((texts) => new PageText(texts));
    return this.pageText;
  }

  /** `read` parses the words, with the application's own text to tell names from roles. */
  async understand(read: (page: PageText) => Announcement[], guessesNames = false): Promise<Announcement[]> {
    const speech = read(await this.text());
    const last = speech.at(-1);
    if (!last) return speech;
    const item = await this.asFileField(await this.asOption(last));
    return speech.with(-1, guessesNames ? await this.withoutGuessedName(item) : item);
  }

  /** Real readers name the list that focus enters, and then say no role for its options. */
  private async asOption(announcement: Announcement): Promise<Announcement> {
    const item = announcement.subjects.at(-1);
    if (announcement.cause !== "focus" || item?.role !== "text" || !item.name) return announcement;
    if ((await (await this.app.focusedElement())?.facts())?.role !== "option") return announcement;
    return { ...announcement, subjects: announcement.subjects.with(-1, { ...item, role: "option" }) };
  }

  /** Chromium makes a file field a button called "Photo: No file chosen". Orca may say the label before that too. */
  private async asFileField(announcement: Announcement): Promise<Announcement> {
    const item = announcement.subjects.at(-1);
    const [, name, value] = (item?.role === "button" && /^(.+?)(?: \1)? ?: (.+)$/.exec(item.name)) || [];
    const facts = name ? await (await this.app.focusedElement())?.facts() : undefined;
    if (!item || !name || !facts?.isFileField || !facts.names.some((label) => label.startsWith(name)))
      return announcement;
    return { ...announcement, subjects: announcement.subjects.with(-1, { ...item, role: "file field", name, value }) };
  }

  /** Orca reads nearby text with a field that has no label (label_inference.py). It was heard, but it is no name. */
  private async withoutGuessedName(announcement: Announcement): Promise<Announcement> {
    const field = announcement.subjects.findLast(isField);
    if (!field?.name || field.role === "file field") return announcement;
    if (!(await (await this.app.focusedElement())?.facts())?.isUnnamedField) return announcement;
    const guess = { role: "text" as const, name: field.name, states: [] };
    const subjects = announcement.subjects.flatMap((each) => (each === field ? [guess, { ...field, name: "" }] : each));
    return { ...announcement, subjects };
  }
}
