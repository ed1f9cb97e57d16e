// Sent to the page as source text, so it uses nothing from outside itself.

export interface RestQuestion {
  /** Timers and animations longer than this, in milliseconds, are not waited for. */
  horizon: number;
  /** Wait also for repeating work that the last action started. */
  patient: boolean;
  /** An action follows: "if idle", or "now" whatever the answer. */
  beginAction?: "if idle" | "now";
}

/** Whether the document still has work under way. Animations in shadow roots count if the roots are given. */
export async function askProbe(
  { horizon, patient, beginAction }: RestQuestion,
  roots: ShadowRoot[] = [],
): Promise<boolean> {
  // A sandboxed frame runs no callbacks, so it would never answer, and it has no work of its own.
  if (matchMedia("(scripting: none)").matches) return false;

  const within100ms = (wait: (done: () => void) => void): Promise<boolean> =>
    new Promise((resolve) => {
      AbortSignal.timeout(100).onabort = () => resolve(false);
      wait(() => resolve(true));
    });
  // Some events, such as scrolling and a lost focus, come only when the page is next drawn.
  if (patient) await within100ms((done) => requestAnimationFrame(done));
  // The lowest priority lets the tasks that are queued already, such as a framework's rendering, run first.
  const hasSpareTime = await within100ms((done) =>
    (globalThis.scheduler?.postTask(() => {}, { priority: "background" }) ?? new Response("").text()).then(done),
  );

  const changesOnlyPaint = (animation: Animation): boolean =>
    /color|shadow|outline|border|background|fill|stroke/.test((animation as CSSTransition).transitionProperty ?? "");
  const isAwaited = (animation: Animation): boolean => {
    const end = Number(animation.effect?.getComputedTiming().endTime);
    return animation.playState === "running" && end <= horizon && (patient || !changesOnlyPaint(animation));
  };
  const isAnimating = [document, ...roots].some((root) => root.getAnimations().some(isAwaited));
  const question = new CustomEvent("earshot:busy", { detail: patient ? horizon : -horizon, cancelable: true });
  const busy = !performance.dispatchEvent(question) || isAnimating || !hasSpareTime;
  if (beginAction === "now" || (beginAction && !busy)) performance.dispatchEvent(new Event("earshot:action"));
  return busy;
}
