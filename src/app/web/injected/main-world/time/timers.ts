// Timers and animation frames, run by our scheduler. https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html
import { apply, clearRealTimeout, create, max, realFrame, realNow, realTimeout } from "../natives";
import { wrapMethod } from "../wrapping";
import { type Cause, currentCause, enter, enterAction, follow } from "./causes";
import { skippedTime, timerNow } from "./clock";
import type { Job } from "./jobs";
import { endJob, enterJob, isAdmitted, leftToPass, runAt, startJob } from "./scheduler";

type Callback = (...args: unknown[]) => unknown;

export const FRAME_MS = 16;
/** Timers this short run before a browser would tell a reader of a change. It is also the least delay of a nested timer. */
const INSTANT_MS = 4;
const UNCLAMPED_NESTING = 5;
/** How many rounds make a loop a clock. A loop that is slower than `SLOW_MS` needs one more than its first. */
const ROUNDS = { quick: 5, frames: 30 };
const SLOW_MS = 250;
/** While minutes pass, a loop that is quicker than this runs once a second, as in a background tab. */
const THROTTLED_MS = 50;
const [IDLE_AFTER_MS, IDLE_PERIOD_MS] = [20, 50];

const { slice } = Array.prototype;
const timers: Record<number, Job> = create(null);
const frames: Record<number, Job> = create(null);
const idlers: Record<number, Job> = create(null);

function schedule(parent: Cause, asked: number, isInterval: boolean, run: (job: Job) => void): Job {
  const kind = `timer ${asked}`;
  const isThrottled = parent.isRepeating && asked < THROTTLED_MS && leftToPass() > 1000;
  const delay = isThrottled ? 1000 : max(asked, (parent.counts[kind] ?? 0) > UNCLAMPED_NESTING ? INSTANT_MS : 0);
  const cause = follow(parent, kind, delay, asked <= SLOW_MS ? ROUNDS.quick : isInterval ? 1 : 2);
  const job = startJob("timer", cause, delay <= INSTANT_MS);
  cause.isLoading = parent.isLoading && job.isInstant && !parent.lag && !parent.counts[kind];
  runAt(job, timerNow() + delay, () => run(job));
  return job;
}

function wrapTimer(name: string, isInterval: boolean): void {
  wrapMethod(window, name, (call, _, args) => {
    if (!args.length) return call();
    const handler = args[0];
    const given = apply(slice, args, [2]);
    const delay = max(0, (args[1] as number) | 0);
    // The browser gives out the ids, so that they are never those of a timer that it runs itself.
    const id = realTimeout(() => {}, 2 ** 30);
    clearRealTimeout(id);
    const run = (job: Job): void => {
      if (isInterval) timers[id] = schedule(job.cause, delay, true, run);
      else delete timers[id];
      try {
        if (typeof handler === "function") apply(handler, window, given);
        else runCode(handler);
      } finally {
        // An interval that is cleared on its first round, as RxJS does, is no clock.
        if (timers[id]?.cause.isRepeating) enter({ ...job.cause, isRepeating: true });
      }
    };
    timers[id] = schedule(currentCause(), delay, isInterval, run);
    return id;
  });
}

/** Only the browser can run a text as code under the page's security policy. */
function runCode(code: unknown): void {
  const job = startJob("operation", currentCause());
  realTimeout(code as () => void);
  realTimeout(() => endJob(job));
}

function wrapCancel(name: string, jobs: Record<number, Job>): void {
  wrapMethod(window, name, (call, _, args) => {
    const id = (args[0] as number) | 0;
    if (jobs[id]) endJob(jobs[id]);
    delete jobs[id];
    return call();
  });
}

function requestFrame(call: () => unknown, _: unknown, args: unknown[]): unknown {
  const callback = args[0];
  if (typeof callback !== "function") return call();
  const parent = currentCause();
  const job = startJob("frame", follow(parent, "frame", FRAME_MS, ROUNDS.frames), true);
  job.cause.isLoading = parent.isLoading && !parent.counts.frame;
  const draw = (time = realNow()): void => {
    delete frames[id];
    apply(callback, window, [time + skippedTime()]);
  };
  const onFrame = (time: number): void => {
    if (frames[id] !== job || job.due <= timerNow()) return;
    if (isAdmitted(job)) {
      enterJob(job);
      draw(time);
    } else realFrame(onFrame);
  };
  job.run = draw;
  args[0] = onFrame;
  const id = call() as number;
  frames[id] = job;
  return id;
}

/** A headless browser may go for seconds without an idle period, so one is taken to follow the next frame. */
function requestIdle(call: () => unknown, _: unknown, args: unknown[]): unknown {
  const callback = args[0];
  if (typeof callback !== "function") return call();
  args[0] = () => {};
  const id = call() as number;
  idlers[id] = schedule(currentCause(), IDLE_AFTER_MS, false, () => {
    const end = realNow() + IDLE_PERIOD_MS;
    delete idlers[id];
    apply(callback, window, [{ didTimeout: false, timeRemaining: () => max(0, end - realNow()) }]);
  });
  return id;
}

export function scheduleTimers(): void {
  const { AbortController, DOMException } = window;
  wrapTimer("setTimeout", false);
  wrapTimer("setInterval", true);
  wrapCancel("clearTimeout", timers);
  wrapCancel("clearInterval", timers);
  wrapMethod(window, "requestAnimationFrame", requestFrame);
  wrapCancel("cancelAnimationFrame", frames);
  wrapMethod(window, "requestIdleCallback", requestIdle);
  wrapCancel("cancelIdleCallback", idlers);
  wrapMethod(AbortSignal, "timeout", (call, _, args) => {
    if (!((args[0] as number) >= 0)) return call();
    const controller = new AbortController();
    const abort = (): void => controller.abort(new DOMException("signal timed out", "TimeoutError"));
    schedule(currentCause(), +(args[0] as number), false, abort);
    return controller.signal;
  });
}

let followsPlaywright = false;

/** `page.clock` puts its own timers in place of ours. When they run is then not known, but whose they are can be. */
export function usesPlaywrightsClock(): boolean {
  if (followsPlaywright || !("__pwClock" in window)) return followsPlaywright;
  followsPlaywright = true;
  const carryCause = (call: () => unknown, _: unknown, args: unknown[]): unknown => {
    const callback = args[0] as Callback;
    const delay = (args[1] as number) | 0;
    const cause = follow(currentCause(), `timer ${delay}`, delay, ROUNDS.quick);
    const due = realNow() + delay;
    const run = (...given: unknown[]): unknown => {
      // A timer that is early was set off by a step that put the clock forward.
      if (realNow() < due - SLOW_MS) enterAction();
      else enter(cause);
      return apply(callback, window, given);
    };
    if (typeof callback === "function") args[0] = run;
    return call();
  };
  wrapMethod(window, "setTimeout", carryCause);
  wrapMethod(window, "setInterval", carryCause);
  return true;
}
