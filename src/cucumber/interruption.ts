// Ctrl+C and its kin. The running steps end, the other scenarios are skipped, and Cucumber finishes as usual.
import { constants } from "node:os";
import { setTimeout as pause } from "node:timers/promises";
import { takeOverSignals } from "../app/web/signals";
import { CouldNotTest } from "../errors";
import { followOrders, IS_WORKER, Workers } from "./workers";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
type Signal = (typeof SIGNALS)[number];

/** npm hands on a signal that the whole process group has had already. */
const SAME_SIGNAL_MS = 1000;
/** How long a team's own step or hook may hold up the end. */
const GRACE_MS = 5000;
/** How long a forced end may take. */
const LAST_WORK_MS = 4000;

const controller = new AbortController();
const lastWork: (() => Promise<unknown>)[] = [];
let workers: Workers | undefined;
let isListening = false;
let interruptedAt = 0;
let ending: Promise<unknown> | undefined;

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
  process.on("exit", () => {
    if (interruption.aborted) process.exitCode = 128 + constants.signals[interruption.reason as Signal];
  });
  if (IS_WORKER) followOrders((signal) => controller.abort(signal), doLastWork);
  else workers = new Workers();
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
    workers?.interrupt(signal);
    setTimeout(forceEnd, GRACE_MS).unref();
  } else if (Date.now() - interruptedAt > SAME_SIGNAL_MS) {
    void forceEnd();
  }
}

function doLastWork(): Promise<unknown> {
  ending ??= Promise.race([
    Promise.allSettled([...lastWork.map((each) => each()), workers?.end()]),
    pause(LAST_WORK_MS),
  ]);
  return ending;
}

async function forceEnd(): Promise<void> {
  await doLastWork();
  workers?.kill();
  process.exit();
}
