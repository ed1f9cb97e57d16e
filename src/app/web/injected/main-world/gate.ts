// Runs in the page's own world, as a part of the probe: see probe.ts.
import type { Job } from "./jobs";

/**
 * While a reader takes in a change, later work waits, as it would behind a busy main thread. That makes what is
 * heard the same on a fast machine and a slow one.
 */
export function createGate(
  jobs: Record<string, Job>,
  latestOrder: () => number,
  listen: (type: string, listener: () => void) => void,
  tell: (type: string) => void,
) {
  /** Timers this short run before the browser would tell a reader of a change. */
  const SAME_MOMENT_MS = 4;
  let held = false;
  let admitted = 0;
  const waiting: Record<number, Job> = Object.create(null);
  let first = 0;
  let last = 0;
  const pump = new MessageChannel();
  const post = pump.port2.postMessage.bind(pump.port2);
  const isAdmitted = (job: Job): boolean =>
    job.order <= admitted && (job.kind === "frame" || (job.kind === "timer" && job.delay <= SAME_MOMENT_MS));

  function reportIfDrained(): void {
    if (!held) return;
    for (const id in jobs) if (isAdmitted(jobs[id] as Job) && !jobs[id]?.resume) return;
    tell("drained");
  }

  function passGate(job: Job, run: () => void): void {
    if (job.resume) return;
    if (held ? isAdmitted(job) : first === last) run();
    else {
      job.resume = run;
      waiting[last++] = job;
    }
  }

  pump.port1.onmessage = () => {
    const job = waiting[first];
    if (held || !job) return;
    delete waiting[first++];
    const { resume } = job;
    job.resume = undefined;
    post(0);
    resume?.();
  };
  listen("earshot:hold", () => {
    held = true;
    admitted = Number.POSITIVE_INFINITY;
  });
  listen("earshot:admit", () => {
    admitted = latestOrder();
    reportIfDrained();
  });
  listen("earshot:release", () => {
    held = false;
    if (first !== last) post(0);
  });

  return { passGate, reportIfDrained, holdsBack: (job: Job): boolean => held && !isAdmitted(job) };
}
