// Turns the page's changes into moments. A moment opens with a change and closes when the task that made it, and the
// animation frame, instant timers and messages which that task asked for, have run: about when a browser tells a
// screen reader. The scheduler in the page's own world holds later work back until the reader has taken the moment in.
import { listen, tell } from "../events";

export interface Batched {
  hasChanges(): boolean;
  /** Asks the reader to take the moment. It answers with `release`. */
  callReader(): void;
  /** `isLast` is false if the page has changed again meanwhile. */
  afterMoment(isLast: boolean): void;
}

/** These only bound waits that end by themselves on a sound page. */
const [FRAME_MS, READER_MS] = [1000, 60_000];

export function createChangeBatcher({ hasChanges, callReader, afterMoment }: Batched, signal: AbortSignal) {
  // A sandboxed frame runs no callbacks, but does settle promises.
  const hasScripts = !matchMedia("(scripting: none)").matches;
  const wakers = new Map<string, () => void>();
  let phase: "loading" | "idle" | "open" = "loading";
  let checkAgain = false;
  let onClose: (() => void)[] = [];

  const wake = (name: string) => (): void => wakers.get(name)?.();
  const endOfTask = async (): Promise<unknown> =>
    hasScripts && scheduler.postTask(() => {}, { priority: "user-blocking" });

  function until(name: string, limit: number, cause: () => void): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, limit);
      wakers.set(name, () => resolve(clearTimeout(timer)));
      cause();
    });
  }

  /** An error here would leave the page held. The reader meets it again, and reports it. */
  function mayHaveChanges(): boolean {
    try {
      return hasChanges();
    } catch {
      return true;
    }
  }

  async function runMoments(beforeFirst?: () => Promise<void>): Promise<void> {
    phase = "open";
    tell("hold");
    if (beforeFirst) await beforeFirst();
    while (checkAgain && !signal.aborted) {
      await endOfTask();
      checkAgain = false;
      if (mayHaveChanges()) {
        if (hasScripts) await until("drained", FRAME_MS, () => tell("drain"));
        await endOfTask();
        await until("released", READER_MS, callReader);
      }
      afterMoment(!checkAgain);
      for (const closed of onClose) closed();
      onClose = [];
    }
    tell("release");
    phase = "idle";
  }

  function changed(): void {
    checkAgain = true;
    if (phase === "idle") void runMoments();
  }

  /** Waits until what has happened so far has been heard. */
  async function settle(): Promise<void> {
    if (phase === "idle" && hasChanges()) changed();
    // A page that changes without pause always has a moment open, so wait only for this one and the next.
    for (let closed = 0; closed < 2 && phase === "open"; closed++)
      await new Promise<void>((resolve) => onClose.push(resolve));
  }

  function nextFrame(): Promise<unknown> {
    return new Promise((resolve) => {
      if (!hasScripts) return resolve(undefined);
      requestAnimationFrame(resolve);
      setTimeout(resolve, FRAME_MS / 2);
    });
  }

  /** Opens the first moment. */
  function start(): void {
    checkAgain = true;
    void runMoments(async () => {
      // https://html.spec.whatwg.org/multipage/interaction.html#flush-autofocus-candidates is a step of drawing.
      if (document.activeElement === document.body && document.querySelector("[autofocus]")) await nextFrame();
    });
  }

  listen("drained", wake("drained"), signal);
  signal.addEventListener("abort", () => {
    for (const waker of wakers.values()) waker();
  });
  return {
    changed,
    settle,
    start,
    nextFrame,
    isLoading: (): boolean => phase === "loading",
    release: wake("released"),
  };
}
