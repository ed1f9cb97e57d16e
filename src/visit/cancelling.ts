// Lets a front stop long work, such as a walk or a wait, and keep the visit.
import { CouldNotTest } from "../errors";
import type { Visit } from "./visit";

const signals = new WeakMap<Visit, AbortSignal>();

export async function cancellably<Result>(
  visit: Visit,
  signal: AbortSignal,
  work: () => Promise<Result>,
): Promise<Result> {
  signals.set(visit, signal);
  try {
    return await work();
  } finally {
    signals.delete(visit);
  }
}

export function cancellationOf(visit: Visit): AbortSignal | undefined {
  return signals.get(visit);
}

/** Each loop that can run for long calls this. */
export function throwIfCancelled(visit: Visit): void {
  if (signals.get(visit)?.aborted) throw new CouldNotTest("The call was cancelled.");
}
