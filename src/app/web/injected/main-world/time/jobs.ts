// The page's outstanding work, in the order in which it is due.
import { NEVER, realNow } from "../natives";
import type { Cause } from "./causes";
import { timerNow } from "./clock";

export interface Job {
  /**
   * A `timer` and a `frame` come by the clock, and a `message` at once. A `request` waits for a server, and an
   * `operation` for the browser.
   */
  kind: "timer" | "frame" | "message" | "request" | "operation";
  /** What it will run under. */
  cause: Cause;
  /** By the timers' clock. `NEVER` while it waits for something else. */
  due: number;
  run: (() => void) | undefined;
  /** A browser would run it before it told a reader of what the scheduling task changed. */
  isInstant: boolean;
  /** The task that scheduled it. */
  task: number;
  /** When it was scheduled, by the timers' clock and in real time. */
  start: number;
  realStart: number;
  /** Of a request that is no round of a poll. */
  address: string | undefined;
  isListed: boolean;
  before: Job | undefined;
  after: Job | undefined;
}

let first: Job | undefined;
let last: Job | undefined;

export const firstJob = (): Job | undefined => first;

export function findJob(test: (job: Job) => boolean): Job | undefined {
  let job = first;
  while (job && !test(job)) job = job.after;
  return job;
}

export function createJob(kind: Job["kind"], cause: Cause, task: number, isInstant: boolean): Job {
  const times = { due: NEVER, start: timerNow(), realStart: realNow() };
  const links = { isListed: false, before: undefined, after: undefined };
  return { kind, cause, task, isInstant, run: undefined, address: undefined, ...times, ...links };
}

export function removeJob(job: Job): void {
  if (!job.isListed) return;
  if (job.before) job.before.after = job.after;
  else first = job.after;
  if (job.after) job.after.before = job.before;
  else last = job.before;
  job.isListed = false;
}

/** After every job that is due no later. */
export function listJob(job: Job, due: number): void {
  removeJob(job);
  let before = last;
  while (before && before.due > due) before = before.before;
  job.due = due;
  job.isListed = true;
  job.before = before;
  job.after = before ? before.after : first;
  if (before) before.after = job;
  else first = job;
  if (job.after) job.after.before = job;
  else last = job;
}
