// A fence is a mark sent through the browser's accessibility events. When Orca has it, Orca has all that came before.
import type { EventSource, WebApplication } from "../../../app/application";
import type { Orca } from "./orca";

const FENCE_MS = 200;
const FENCE_TRIES = 10;
const FRAME_FENCE_MS = 500;

let count = 0;

export class Fences {
  /** Frames that are hidden from readers, whose fences are not waited for until one arrives. */
  private readonly hiddenFrames = new WeakSet<object>();
  /** A page whose fence never came, as happens when it is empty. */
  private unfencedUrl: string | undefined;

  constructor(
    private readonly orca: Orca,
    private readonly app: WebApplication,
  ) {}

  /** Tells whether the page's fence came through. Each frame has its own events, and so its own fence. */
  async pass(): Promise<boolean> {
    const sources = this.app.eventSources();
    const hasPassed = await this.send(sources);
    await Promise.all(sources.map(({ clearFence }) => clearFence()));
    return hasPassed;
  }

  private async send(sources: EventSource[]): Promise<boolean> {
    const { orca, app } = this;
    const [main, ...others] = sources.map((source) => ({ ...source, mark: `earshot-fence-${++count}` }));
    if (!orca.isAccelerated || !main || app.hasDialogBox || app.url === this.unfencedUrl) return false;
    // A page that is still arriving loses its events.
    for (let tries = 0; tries < FENCE_TRIES; tries++) {
      const [isSent] = await Promise.all([main, ...others].map(({ sendFence, mark }) => sendFence(mark)));
      if (!isSent) return false;
      if (!(await orca.awaitFence(main.mark, FENCE_MS))) continue;
      for (const { frame, mark } of others) {
        const hasCome = await orca.awaitFence(mark, this.hiddenFrames.has(frame) ? 0 : FRAME_FENCE_MS);
        if (hasCome) this.hiddenFrames.delete(frame);
        else this.hiddenFrames.add(frame);
      }
      return true;
    }
    this.unfencedUrl = app.url;
    return false;
  }
}
