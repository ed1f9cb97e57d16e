// Sent to the page as source text, so it uses nothing from outside itself.

export interface RestQuestion {
  /** Timers and animations longer than this, in milliseconds, are not waited for. */
  horizon: number;
  /** Wait also for repeating work that the last action started. */
  patient: boolean;
  /** An action follows: "if idle", or "now" whatever the answer. */
  beginAction?: "if idle" | "now";
}

/** Whether the document still has work under way. */
export async function askProbe({ horizon, patient, beginAction }: RestQuestion): Promise<boolean> {
  // The lowest priority lets the tasks that are queued already, such as a framework's rendering, run first.
  await (globalThis.scheduler?.postTask(() => {}, { priority: "background" }) ?? new Response("").text());

  const changesOnlyPaint = (animation: Animation): boolean =>
    /color|shadow|outline|border|background|fill|stroke/.test((animation as CSSTransition).transitionProperty ?? "");
  const isAnimating = document.getAnimations().some((animation) => {
    const end = Number(animation.effect?.getComputedTiming().endTime);
    return animation.playState === "running" && end <= horizon && (patient || !changesOnlyPaint(animation));
  });
  const question = new CustomEvent("earshot:busy", { detail: patient ? horizon : -horizon, cancelable: true });
  const busy = !performance.dispatchEvent(question) || isAnimating;
  if (beginAction === "now" || (beginAction && !busy)) performance.dispatchEvent(new Event("earshot:action"));
  return busy;
}
