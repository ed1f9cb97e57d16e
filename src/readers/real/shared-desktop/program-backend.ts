// NVDA or VoiceOver on a native program. Their commands go to whatever is in front, so each first checks what that is.

import { needsPage } from "../../../app/native/program";
import type { Chord } from "../../../app/web/keys";
import type { Announcement } from "../../../speech/announcement";
import type { Move } from "../../reader";
import type { Backend, Reply } from "../backend";
import { SharedDesktopBackend } from "./backend";
import type { SharedProgram } from "./program";
import { isKeyEcho } from "./unasked";

export class SharedDesktopOnProgram extends SharedDesktopBackend<SharedProgram> implements Backend {
  readonly hasModes = false;
  /** The reader itself tells when there is nowhere to go, so every other move comes to a new place. */
  private moves = 0;
  private typed: string | undefined;

  async listen<Result>(work: () => Promise<Result>, kind?: "input" | "load"): Promise<Result> {
    const { app, remote } = this;
    // Opening asks the reader questions of its own.
    const result = await (kind === "load" ? work() : remote.capture.overhear(work));
    if (kind || remote.capture.hasHeard) await remote.capture.untilQuiet();
    // Once it has closed, the reader is talking about someone's other windows.
    if (!(await app.refresh())) {
      remote.capture.take();
      return result;
    }
    const before = this.focus;
    this.noteFocus(await app.focusId());
    if (this.focus && this.focus !== before) await remote.capture.untilHeard(() => true);
    const said = remote.capture.take().filter((utterance) => !isKeyEcho(utterance, this.typed));
    await this.pass(said, { isNewPage: false, liveTexts: [] });
    return result;
  }

  async hasJump(): Promise<boolean> {
    return false;
  }

  async move({ to }: Move): Promise<Reply | undefined> {
    if (to === "cell" || to === "inside" || to === "outside") throw needsPage(this.app);
    if (to === "current") return { speech: await this.describeItem() };
    await this.app.requireFront();
    const said = await this.remote.windows.move(to);
    if (!said) return undefined;
    // Focus may have followed the cursor, and was spoken of with it.
    await this.app.requireFront();
    [this.focus, this.hasFocusMoved] = [await this.app.focusId(), false];
    return { speech: await this.understand(said, "cursor", true), place: `${++this.moves}` };
  }

  override async describeItem(): Promise<Announcement[]> {
    await this.app.requireFront();
    return super.describeItem();
  }

  override async describeFocus(): Promise<Announcement[]> {
    await this.app.requireFront();
    return super.describeFocus();
  }

  override async focusCursor(hasMoved: boolean): Promise<void> {
    if (hasMoved) await this.app.requireFront();
    return super.focusCursor(hasMoved);
  }

  async press(chord: Chord): Promise<void> {
    await this.app.requireFront();
    await this.listen(() => this.remote.windows.press(chord), "input");
  }

  async pressThroughReader(chord: Chord): Promise<boolean> {
    await this.press(chord);
    return false;
  }

  async type(text: string): Promise<void> {
    await this.app.requireFront();
    this.typed = text;
    await this.listen(() => this.app.type(text), "input").finally(() => {
      this.typed = undefined;
    });
  }

  async activate(): Promise<void> {
    await this.app.requireFront();
    await this.remote.windows.activate();
    await this.listen(async () => {}, "input");
  }

  setMode = (): Promise<never> => Promise.reject(needsPage(this.app));
  readText = (): Promise<never> => Promise.reject(needsPage(this.app));
}
