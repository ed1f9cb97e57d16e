// From a reader's words to announcements. What the application adds goes into their subjects, never into their words.
import type { Application, FocusFacts } from "../../app/application";
import type { Announcement } from "../../speech/announcement";
import { PageText } from "../../speech/dialects/page-text";
import { wordSubjects } from "../../speech/wording";
import { CORRECTIONS, GUESSED_NAME } from "./corrections";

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
    let facts: Promise<FocusFacts | undefined> | undefined;
    for (const { concerns, correct, rewords } of guessesNames ? [...CORRECTIONS, GUESSED_NAME] : CORRECTIONS) {
      // Text after an item may be its value or description.
      const candidates = [last.subjects.at(-1), last.subjects.findLast(({ role }) => role !== "text")];
      const item = candidates.find((each) => each && concerns(each, last));
      if (!item) continue;
      facts ??= this.app.focusedElement().then((element) => element?.facts());
      const known = await facts;
      const label = known?.names.find((name) => name && last.text.includes(name));
      const corrected = known && correct(item, known, label);
      if (!corrected) continue;
      const subjects = last.subjects.flatMap((each) => (each === item ? corrected : each));
      return speech.with(-1, { ...last, subjects, neutral: rewords ? wordSubjects(subjects) : last.neutral });
    }
    return speech;
  }
}
