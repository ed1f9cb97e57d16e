// Keeps one browser for many tests, and yet lets the process end by itself with nothing left running.
import { AsyncLocalStorage } from "node:async_hooks";
import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import type { Socket } from "node:net";
import { READERS } from "../readers/catalogue";
import { hostFor, stopHosts } from "../readers/hosts";
import type { Settings } from "../settings/settings";

/** A reader with sockets of its own, or a remote browser, holds the process until it has been unused this long. */
const IDLE_MS = 3000;

/** Tells the programs that a reader starts from those that a test starts meanwhile. */
const starting = new AsyncLocalStorage<true>();
const programs = new Set<ChildProcess>();
let starts = 0;
let holds = 0;
let visits = 0;
let idleTimer: NodeJS.Timeout | undefined;
let stopping: Promise<unknown> = Promise.resolve();
let hasHosts = false;
let hasRealReader = false;

subscribe("child_process", (created) => {
  if (!starting.getStore()) return;
  const program = (created as { process: ChildProcess }).process;
  programs.add(program);
  program.once("close", () => programs.delete(program));
});
// Playwright ends its browsers as the process exits, which is quick enough for Jest. A real reader needs longer.
process.on("beforeExit", () => void (hasRealReader && stopIfStarted()));

// Jest ends a worker by dropping this listener, and warns if Playwright's half-second timers keep it alive.
if (process.env.JEST_WORKER_ID) process.on("removeListener", (event) => event === "message" && stopIfStarted());

export async function startHost(settings: Settings): Promise<void> {
  await stopping;
  hasHosts = true;
  hasRealReader ||= !READERS[settings.reader].simulated;
  starts++;
  try {
    await starting.run(true, () => hostFor(settings));
  } finally {
    // Following the context slows every promise in the process.
    if (!--starts) starting.disable();
  }
}

/** Keeps the process alive until the function that it gives is called. */
export function hold(): () => void {
  holds++;
  update();
  return () => {
    holds--;
    update();
  };
}

export async function holding<Result>(work: () => Promise<Result>): Promise<Result> {
  const release = hold();
  try {
    return await work();
  } finally {
    release();
  }
}

/** Keeps the readers running, but not the process, until the function that it gives is called. */
export function countVisit(): () => void {
  visits++;
  return () => {
    visits--;
  };
}

/** Stops every reader and browser now. The next visit starts them again. */
export function stopReaders(): Promise<void> {
  hasHosts = false;
  const stopped = holding(() => stopping.then(stopHosts));
  stopping = stopped.catch(() => {});
  return stopped;
}

async function stopIfStarted(): Promise<void> {
  if (hasHosts) await stopReaders().catch((error) => process.emitWarning(error));
}

function update(): void {
  const change = holds ? "ref" : "unref";
  for (const program of programs) {
    // On a closed socket, each call would leave a listener behind.
    const handles = [program, ...(program.stdio ?? [])] as (Socket | null)[];
    for (const handle of handles) if (!handle?.destroyed) handle?.[change]?.();
  }
  clearTimeout(idleTimer);
  if (!holds && !visits && hasHosts) idleTimer = setTimeout(stopIfStarted, IDLE_MS).unref();
}
