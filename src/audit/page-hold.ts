// Keeps a page from being left while a check presses keys on it: for another page, a window or a download.
import type { Frame, Page } from "playwright";
import { holdPage, releasePage, type Stopped, takeStopped } from "../app/web/injected/audit/leaving";
import { guardWindows } from "../app/web/injected/audit/main-world/guard";
import type { Tabs } from "../app/web/tabs";

export interface Attempt extends Stopped {
  frame: Frame;
}

export class PageHold {
  letsFormsPost = false;
  private page: Page | undefined;
  private readonly held = new Set<Frame>();
  private readonly escaped: Attempt[] = [];

  constructor(private readonly tabs: Tabs) {}

  /** Cheap when every frame is held already. */
  async engage(): Promise<void> {
    if (!this.page) this.page = this.tabs.page.on("popup", this.closeWindow).on("framenavigated", this.forget);
    const frames = this.tabs.frames.filter((frame) => !this.held.has(frame));
    for (const frame of frames) this.held.add(frame);
    await this.inEach(frames, (frame) =>
      Promise.all([frame.evaluate(holdPage, this.letsFormsPost), frame.evaluate(guardWindows)]),
    );
  }

  /** What the page has tried since this was last asked. */
  async takeAttempts(): Promise<Attempt[]> {
    const attempts = this.escaped.splice(0);
    await this.inEach(this.tabs.frames, async (frame) => {
      for (const stopped of await frame.evaluate(takeStopped)) attempts.push({ ...stopped, frame });
    });
    return attempts;
  }

  async release(): Promise<void> {
    if (!this.page) return;
    this.page.off("popup", this.closeWindow).off("framenavigated", this.forget);
    this.page = undefined;
    this.held.clear();
    await this.inEach(this.tabs.frames, (frame) => frame.evaluate(releasePage));
  }

  /** A frame may go at any time, and then there is nothing of it to hold. */
  private async inEach(frames: Frame[], work: (frame: Frame) => Promise<unknown>): Promise<void> {
    if (frames.length) await this.tabs.answer(Promise.allSettled(frames.map(work)));
  }

  private readonly forget = (frame: Frame): void => void this.held.delete(frame);

  /** A script may have kept `open` from before the guard came. */
  private readonly closeWindow = (popup: Page): void => {
    if (this.page) this.escaped.push({ what: "window", frame: this.page.mainFrame() });
    popup.close().catch(() => {});
  };
}
