// Runs the page's jobs, one task each, in the order in which they would have run with nobody listening.
//
// While a reader takes in a change, the scheduler holds back later work and the timers' clock stands still. What
// arrives from outside meanwhile is given its place on that clock by how long it really took.
import { listen, tell } from "../../events";
import { clearRealTimeout, createTaskPoster, max, min, NEVER, realNow, realTimeout } from "../natives";
import { type Cause, enter } from "./causes";
import { isClockStopped, skipTime, startClock, stopClock, timerNow } from "./clock";
import { createJob, findJob, firstJob, type Job, listJob, removeJob } from "./jobs";

/** A chain of messages, such as a framework's rendering, is one moment up to this length. */
const MESSAGES_IN_MOMENT = 50;
const HEARTBEAT_MS = 4;
/** What arrives behind a busy thread came at some time since the thread was last free: this long after, at most. */
const UNSEEN_WAIT_MS = 50;
/** While time passes, a request gets this long in real time before the clock goes on without it. */
const PATIENCE_MS = 1000;

let tasks = 0;
let task = 0;
/** The last task whose instant jobs belong to the moment that is being held. */
let heldTask: number | undefined;
let heldMessages = 0;
let isDraining = false;
let heldSince = { real: 0, timer: 0 };
let releasedAt = -NEVER;
let lastFreeAt = 0;
let passingUntil = 0;
let alarm: { id: number; at: number } | undefined;

const postRun = createTaskPoster(runNext);

export function isAdmitted({ isInstant, task: scheduler }: Job): boolean {
  return heldTask === undefined ? !isClockStopped() : isInstant && scheduler <= heldTask;
}

/** Lists a job that waits for something other than the clock. */
export function startJob(kind: Job["kind"], cause: Cause, isInstant = false): Job {
  const job = createJob(kind, cause, task, isInstant && (kind !== "message" || heldMessages < MESSAGES_IN_MOMENT));
  listJob(job, NEVER);
  return job;
}

export function runAt(job: Job, due: number, run: () => void): void {
  job.run = run;
  listJob(job, due);
  plan();
}

export function endJob(job: Job): void {
  removeJob(job);
  plan();
}

/** For a job whose task has begun. */
export function enterJob(job: Job): void {
  removeJob(job);
  const isHeldMessage = heldTask !== undefined && job.kind === "message";
  if (isHeldMessage) heldMessages++;
  task = isHeldMessage ? job.task : ++tasks;
  enter(job.cause);
  postRun();
}

function realArrival(): number {
  const wasHeld = heldTask !== undefined || realNow() - releasedAt < UNSEEN_WAIT_MS;
  return wasHeld ? min(realNow(), lastFreeAt + UNSEEN_WAIT_MS) : realNow();
}

/** A job for what comes with no call that it answers, such as a socket's message. */
export function startUnasked(cause: Cause): Job {
  const job = startJob("operation", { ...cause, time: timerNow() });
  if (heldTask !== undefined) [job.start, job.realStart] = [heldSince.timer, heldSince.real];
  return job;
}

/**
 * What a job waited for has come, at `realEnd` if that is known. Tells whether its turn is now. If not, `postpone`
 * is called for what to run in its turn.
 */
export function arrive(job: Job, postpone: () => () => void, realEnd = realArrival()): boolean {
  const took = job.kind === "message" || job.kind === "frame" ? 0 : max(0, realEnd - job.realStart);
  const due = took ? job.start + took : timerNow();
  job.cause = { ...job.cause, time: job.cause.time + took };
  const isNext = job.kind === "message" ? !isOvertaking(job, due) : (firstJob()?.due ?? NEVER) > due;
  if (isAdmitted(job) && isNext && due <= timerNow() + 1) {
    enterJob(job);
    return true;
  }
  runAt(job, due, postpone());
  return false;
}

/** Browsers keep messages in order among themselves, but not with timers. */
function isOvertaking(job: Job, due: number): boolean {
  const earlier = findJob((each) => each.due > due || each.kind === "message");
  return !!earlier && earlier !== job && earlier.due <= due;
}

/** Stops the page for a real while. */
export function stall(ms: number, then: () => void): void {
  stopClock();
  realTimeout(() => {
    startClock();
    plan();
    then();
  }, ms);
}

export function passTime(ms: number): void {
  passingUntil = timerNow() + ms;
  plan();
}

export const leftToPass = (): number => max(0, passingUntil - timerNow());

function nextJob(): Job | undefined {
  const job = firstJob();
  if (!job || job.due === NEVER) return undefined;
  if (heldTask === undefined) return isAdmitted(job) && job.due <= timerNow() ? job : undefined;
  return isAdmitted(job) ? job : undefined;
}

function runNext(): void {
  const job = nextJob();
  if (job) enterJob(job);
  else plan();
  job?.run?.();
}

/** Sees to it that `runNext` is called when there is next something to do. */
export function plan(): void {
  if (nextJob()) postRun();
  else planWait();
}

function planWait(): void {
  if (isDraining && !findJob((job) => job.due === NEVER && isAdmitted(job))) {
    isDraining = false;
    tell("drained");
  }
  if (isClockStopped()) return;
  const isFresh = ({ due, kind, cause, realStart }: Job): boolean =>
    due === NEVER && (kind === "request" || !cause.isRepeating) && realNow() - realStart < PATIENCE_MS;
  if (!leftToPass()) setAlarm((firstJob()?.due ?? NEVER) - timerNow());
  else if (findJob(isFresh)) setAlarm(HEARTBEAT_MS);
  else postSkip();
}

function setAlarm(wait: number): void {
  const at = realNow() + wait;
  if (wait === NEVER || (alarm && alarm.at <= at)) return;
  clearRealTimeout(alarm?.id);
  const ring = (): void => {
    alarm = undefined;
    runNext();
  };
  alarm = { at, id: realTimeout(ring, min(wait + 0.999, 2 ** 30)) };
}

/** A task of its own, so that what the last job's promises schedule is listed first. */
const postSkip = createTaskPoster(() => {
  if (!isClockStopped() && !nextJob()) skipTime(min(leftToPass(), (firstJob()?.due ?? NEVER) - timerNow()));
  plan();
});

function heartbeat(): void {
  if (heldTask === undefined) return;
  lastFreeAt = realNow();
  realTimeout(heartbeat, HEARTBEAT_MS);
}

export function holdForReaders(): void {
  listen("hold", () => {
    if (heldTask !== undefined) return;
    stopClock();
    heldTask = task;
    heldMessages = 0;
    lastFreeAt = realNow();
    heldSince = { real: lastFreeAt, timer: timerNow() };
    plan();
  });
  listen("drain", () => {
    isDraining = true;
    heartbeat();
    plan();
  });
  listen("release", () => {
    if (heldTask === undefined) return;
    if (realNow() - heldSince.real > UNSEEN_WAIT_MS) releasedAt = realNow();
    heldTask = undefined;
    heldMessages = 0;
    isDraining = false;
    task = ++tasks;
    startClock();
    plan();
  });
}
