// Knowing from outside that Orca has finished: Linux shows whether a process has run.
import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";

/** Longer than the browser holds events back (150 ms) and than Orca holds a live message (100 ms). */
const STILL_MS = 300;
const POLL_MS = 10;

/** Nothing while the process is running. Otherwise it stays the same until the process next wakes. */
function restingMark(pid: number): string | undefined {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  return /^State:\s+S/m.test(status) ? status.match(/ctxt_switches:.*/g)?.join() : undefined;
}

/** `until` must hold as well, and `unless` ends the wait. It gives up after `limit` ms, because a page with a clock never lets Orca rest. */
export async function waitForStillness(
  pid: number,
  limit: number,
  { until = () => true, unless }: { until?(): boolean; unless?(): boolean } = {},
): Promise<void> {
  const deadline = Date.now() + limit;
  let last = restingMark(pid);
  // Looks are counted, not milliseconds, so that a busy machine gives the browser longer too.
  for (let looks = 0; (looks < STILL_MS / POLL_MS || !until()) && Date.now() < deadline && !unless?.(); ) {
    await pause(POLL_MS);
    const mark = restingMark(pid);
    looks = mark !== undefined && mark === last ? looks + 1 : 0;
    last = mark;
  }
}
