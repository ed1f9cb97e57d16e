// Listening to Orca during one visit: what answers a command is returned, and the rest is pushed.

import { readLiveText } from "../../app/web/injected/orca/live-text";
import type { Tabs } from "../../app/web/tabs";
import type { Announcement } from "../../speech/announcement";
import { type Burst, sortByNotes, sortBySigns } from "./causes";
import { askFrames } from "./frames";
import type { Interpreter } from "./interpreter";
import { BROWSE_MODE, FOCUS_MODE, withoutProgress } from "./messages";
import type { Orca } from "./orca";
import type { Utterance } from "./speech-server";

export type Mode = "browse" | "focus";

export interface Reply {
  parts: string[];
  /** The same whenever the cursor is in one place. Only the accelerator knows it. */
  place?: string;
}

export class Ear {
  /** Nothing when Orca may have changed it without saying so. */
  mode: Mode | undefined = "browse";
  /** What the page had Orca say during commands. It belongs after their replies. */
  private readonly backlog: Utterance[] = [];
  private lastFocus: string | undefined;

  constructor(
    private readonly orca: Orca,
    private readonly tabs: Tabs,
    readonly interpreter: Interpreter,
    private readonly focusId: () => Promise<string | undefined>,
    private readonly listener: (announcement: Announcement) => Promise<void>,
  ) {}

  get hasBacklog(): boolean {
    return this.backlog.length > 0;
  }

  /** Presses one of Orca's own keys. */
  async command(keys: string): Promise<Reply> {
    this.tabs.assertUsable();
    const place = await this.orca.command(keys, this.tabs);
    const said = this.take();
    const isReply = ({ note }: Utterance): boolean => !note || note.cause === "cursor";
    this.backlog.push(...said.filter((utterance) => !isReply(utterance)));
    if (!this.orca.isAccelerated) this.lastFocus = await this.focusId();
    return { parts: said.filter(isReply).map(({ text }) => text), place };
  }

  /** Waits for all that the page has made Orca say, and pushes it. */
  async catchUp(): Promise<void> {
    await this.orca.catchUp(this.tabs);
    this.interpreter.forgetPage();
    const said = [...this.backlog.splice(0), ...this.take()];
    if (this.orca.isAccelerated) return this.push(sortByNotes(said, said.length > 0 && !!(await this.focusId())));
    const [before, focus] = [this.lastFocus, await this.focusId()];
    this.lastFocus = focus;
    const liveText = said.length ? (await askFrames(this.tabs, readLiveText, undefined)).join("\n") : "";
    const focusMoved = focus !== before || !!this.tabs.dialog;
    await this.push(sortBySigns(said, { focusMoved, hasFocus: !!focus, liveText }));
  }

  private take(): Utterance[] {
    const said = withoutProgress(this.orca.takeSpeech());
    for (const { text, note } of said) {
      if (note?.cause === "live region") continue;
      if (FOCUS_MODE.test(text)) this.mode = "focus";
      if (BROWSE_MODE.test(text)) this.mode = "browse";
    }
    return said;
  }

  private async push(bursts: Burst[]): Promise<void> {
    for (const burst of bursts) {
      for (const announcement of await this.interpreter.understand(burst)) await this.listener(announcement);
    }
  }
}
