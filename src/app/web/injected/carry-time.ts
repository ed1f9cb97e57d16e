import { tell } from "./events";

/** Run before a document's scripts, it starts its date this far ahead. */
export function carryTime(ms: number): void {
  tell("carry-time", ms);
}
