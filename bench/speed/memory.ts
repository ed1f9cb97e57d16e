// Reads the memory of a run and its browser from /proc, so it works on Linux only.
import type { ChildProcess } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

function read(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    // The process has ended meanwhile.
    return "";
  }
}

/** Proportional set size in megabytes, which counts shared pages once. */
function sizeOf(pid: number): number {
  return Number(/^Pss:\s+(\d+)/m.exec(read(`/proc/${pid}/smaps_rollup`))?.[1] ?? 0) / 1024;
}

export function memoryOf(pid: number): { node: number; browser: number } {
  const pids = readdirSync("/proc").map(Number).filter(Boolean);
  const parents = new Map(
    pids.map((each) => [each, Number(/^PPid:\s+(\d+)/m.exec(read(`/proc/${each}/status`))?.[1])]),
  );
  const descends = (each: number): boolean =>
    parents.get(each) === pid || (!!parents.get(each) && descends(parents.get(each)));
  return {
    node: Math.round(sizeOf(pid)),
    browser: Math.round(pids.filter(descends).reduce((sum, each) => sum + sizeOf(each), 0)),
  };
}

export async function peakMemory({ child, done }: { child: ChildProcess; done: Promise<unknown> }): Promise<number> {
  let peak = 0;
  const sampler = setInterval(() => {
    const { node, browser } = memoryOf(child.pid);
    peak = Math.max(peak, node + browser);
  }, 100);
  await done;
  clearInterval(sampler);
  return peak;
}
