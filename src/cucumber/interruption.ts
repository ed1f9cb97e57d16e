// Ctrl+C and its kin. The running steps end, the other scenarios are skipped, and Cucumber finishes as usual.
import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { constants } from "node:os";
import { setTimeout as pause } from "node:timers/promises";
import { takeOverSignals } from "../app/web/signals";
import { CouldNotTest } from "../errors";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
type Signal = (typeof SIGNALS)[number];

/** What the main process tells a worker. */
interface Order {
  interruptedBy?: Signal;
  isForced?: boolean;
}

const IS_WORKER = !!process.env.CUCUMBER_WORKER_ID && !!process.send;
/** Playwright's handlers close the browser or end the process before any report is written. */
const PLAYWRIGHT_HANDLER = /^sig(?:int|term|hup)Handler$/;
/** npm hands on a signal that the whole process group has had already. */
const SAME_SIGNAL_MS = 1000;
/** How long a team's own step or hook may hold up the end. */
const GRACE_MS = 5000;
/** How long a forced end may take. */
const LAST_WORK_MS = 4000;

const controller = new AbortController();
const children: ChildProcess[] = [];
const lastWork: (() => Promise<unknown>)[] = [];
let isListening = false;
let interruptedAt = 0;
let isForced = false;

/** Its reason is the name of the signal. */
export const interruption: AbortSignal = controller.signal;

export function describeInterruption(): string {
  return `The run was interrupted by ${interruption.reason === "SIGINT" ? "Ctrl+C" : interruption.reason}.`;
}

/** Adds to what is done before exit when the run does not end by itself. */
export function beforeForcedEnd(work: () => Promise<unknown>): void {
  lastWork.push(work);
}

/** For Cucumber's main process and each worker. */
export function handleInterruptions(): void {
  if (isListening) return;
  isListening = true;
  takeOverSignals();
  for (const signal of SIGNALS) process.on(signal, () => interrupt(signal));
  process.on("newListener", (event, listener) => {
    if (PLAYWRIGHT_HANDLER.test(listener.name)) queueMicrotask(() => process.off(event, listener));
  });
  process.on("exit", () => {
    if (interruption.aborted) process.exitCode = 128 + constants.signals[interruption.reason as Signal];
  });
  if (IS_WORKER) {
    process.on("message", (order: Order) => {
      if (order?.interruptedBy) controller.abort(order.interruptedBy);
      if (order?.isForced) void forceEnd();
    });
    process.on("disconnect", forceEnd);
  } else {
    // A signal may be sent to the main process alone, and Cucumber does not say who its workers are.
    subscribe("child_process", (created) => children.push((created as { process: ChildProcess }).process));
  }
}

/** Gives way to an interruption at once. The work is left to end by itself. */
export function unlessInterrupted<Result>(work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(new CouldNotTest(describeInterruption()));
    if (interruption.aborted) giveUp();
    interruption.addEventListener("abort", giveUp);
    work.then(resolve, reject).finally(() => interruption.removeEventListener("abort", giveUp));
  });
}

function interrupt(signal: Signal): void {
  const isFirst = !interruption.aborted;
  controller.abort(signal);
  // The main process decides when to force the end, because it must close the reports before a worker goes.
  if (IS_WORKER) return;
  if (isFirst) {
    interruptedAt = Date.now();
    for (const worker of workers()) worker.send({ interruptedBy: signal } satisfies Order, () => {});
    setTimeout(forceEnd, GRACE_MS).unref();
  } else if (Date.now() - interruptedAt > SAME_SIGNAL_MS) {
    void forceEnd();
  }
}

function workers(): ChildProcess[] {
  return children.filter((child) => child.connected && child.spawnargs.some((part) => /@cucumber.cucumber/.test(part)));
}

async function forceEnd(): Promise<void> {
  if (isForced) return;
  isForced = true;
  const work = lastWork.map((each) => each());
  for (const worker of workers()) {
    worker.send({ isForced } satisfies Order, () => {});
    work.push(once(worker, "exit"));
  }
  await Promise.race([Promise.allSettled(work), pause(LAST_WORK_MS)]);
  for (const worker of workers()) worker.kill("SIGKILL");
  process.exit();
}
