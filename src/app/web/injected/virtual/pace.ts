// It turns the page's changes into moments. A moment opens with a change and closes when the task that made it,
// and the animation frame or instant timers which that task asked for, have run: about when a browser tells a
// screen reader. The probe holds later timers back until the reader has taken the moment in.

export interface Paced {
  hasNews(): boolean;
  /** Asks the reader to take the moment. It answers with `release`. */
  callReader(): void;
  afterMoment(): void;
}

export function createPace({ hasNews, callReader, afterMoment }: Paced, signal: AbortSignal) {
  /** These only bound waits that end by themselves on a sound page. */
  const [FRAME_MS, READER_MS] = [500, 5000];
  // A sandboxed frame runs no callbacks, but does settle promises.
  const hasScripts = !matchMedia("(scripting: none)").matches;
  const wakers = new Map<string, () => void>();
  let phase: "loading" | "idle" | "open" = "loading";
  let checkAgain = false;
  let onClose: (() => void)[] = [];

  const tell = (type: string): boolean => performance.dispatchEvent(new Event(`earshot:${type}`));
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

  async function runMoments(): Promise<void> {
    phase = "open";
    while (checkAgain && !signal.aborted) {
      tell("hold");
      await endOfTask();
      checkAgain = false;
      if (hasNews()) {
        if (hasScripts) await until("drained", FRAME_MS, () => tell("admit"));
        await endOfTask();
        await until("released", READER_MS, callReader);
      }
      afterMoment();
      tell("release");
      for (const closed of onClose) closed();
      onClose = [];
    }
    phase = "idle";
  }

  function changed(): void {
    checkAgain = true;
    if (phase === "idle") void runMoments();
  }

  /** Waits until what has happened so far has been heard. */
  async function settle(): Promise<void> {
    if (phase === "idle" && hasNews()) changed();
    // A page that changes without pause always has a moment open, so wait only for this one and the next.
    for (let closed = 0; closed < 2 && phase === "open"; closed++)
      await new Promise<void>((resolve) => onClose.push(resolve));
  }

  function nextFrame(): Promise<unknown> {
    return new Promise((resolve) => {
      if (!hasScripts) return resolve(undefined);
      requestAnimationFrame(resolve);
      setTimeout(resolve, FRAME_MS);
    });
  }

  /** Lets moments begin. Tells whether they had not yet. */
  async function start(): Promise<boolean> {
    // Autofocus happens when the page is first drawn.
    if (document.activeElement === document.body && document.querySelector("[autofocus]")) await nextFrame();
    if (phase !== "loading") return false;
    phase = "idle";
    return true;
  }

  performance.addEventListener("earshot:drained", wake("drained"), { signal });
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
