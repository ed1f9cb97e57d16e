// Listening to Orca during one visit: what answers a command is returned, and the rest goes to the host.
import type { Application } from "../../../app/application";
import type { Announcement } from "../../../speech/announcement";
import { interpret } from "../../../speech/dialects/interpret";
import { ORCA } from "../../../speech/dialects/orca";
import type { Host } from "../backend";
import { type Burst, sortByNotes, sortBySigns } from "./bursts";
import { withoutProgress } from "./messages";
import type { Orca } from "./orca";
import { toAnnouncements } from "./phrases";
import type { Utterance } from "./speech-server";

export class SpeechCapture {
  /** What the application had Orca say during commands. It belongs after their replies. */
  private readonly backlog: Utterance[] = [];
  private lastFocus: string | undefined;

  constructor(
    private readonly orca: Orca,
    private readonly app: Application,
    private readonly host: Host,
    private readonly refine = (speech: Announcement[]): Announcement[] => speech,
  ) {}

  get hasBacklog(): boolean {
    return this.backlog.length > 0;
  }

  /** What Orca has said in answer to a command. */
  async takeReply(): Promise<string[]> {
    const said = withoutProgress(this.orca.takeSpeech());
    const isReply = ({ note }: Utterance): boolean => !note || note.cause === "cursor";
    this.backlog.push(...said.filter((utterance) => !isReply(utterance)));
    if (!this.orca.isAccelerated) this.lastFocus = await this.app.focusId();
    return said.filter(isReply).map(({ text }) => text);
  }

  /** Gives the host all that was said and not asked for, and returns it. */
  async report(): Promise<Announcement[]> {
    this.host.interpreter.forgetText();
    const said = [...this.backlog.splice(0), ...withoutProgress(this.orca.takeSpeech())];
    const speech: Announcement[] = [];
    for (const burst of await this.sort(said)) speech.push(...(await this.understand(burst)));
    for (const announcement of this.refine(speech)) await this.host.hear(announcement);
    return speech;
  }

  async understand({ parts, cause }: Burst): Promise<Announcement[]> {
    if (!parts.length) return [];
    if (cause === "live region" || cause === "page load") return [interpret(ORCA, parts.join(" "), cause)];
    return this.host.interpreter.understand((page) => toAnnouncements(parts, cause, page), true);
  }

  private async sort(said: Utterance[]): Promise<Burst[]> {
    const { app } = this;
    if (this.orca.isAccelerated) return sortByNotes(said, said.length > 0 && !!(await app.focusId()));
    const [before, focus] = [this.lastFocus, await app.focusId()];
    this.lastFocus = focus;
    const liveTexts = said.length ? await app.liveTexts() : [];
    return sortBySigns(said, { hasFocusMoved: focus !== before || app.hasDialogBox, hasFocus: !!focus, liveTexts });
  }
}
