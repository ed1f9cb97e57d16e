import { tell } from "../events";
import type { Agent } from "./agent";

const world = globalThis as { earshotAgents?: Map<string, Agent> };

/** One for each visit that reads this document. */
export function agents(): Map<string, Agent> {
  world.earshotAgents ??= new Map();
  return world.earshotAgents;
}

/** Gives null when the document has no agent yet. */
export function callAgent([key, name, ...args]: [string, keyof Agent, ...unknown[]]): unknown {
  const agent = agents().get(key);
  return agent ? (agent[name] as (...args: unknown[]) => unknown)(...args) : null;
}

export function callBack(work: unknown): unknown {
  return typeof work === "function" ? work() : undefined;
}

/** Since the last call, a live region has changed where Guidepup's reader cannot hear it. */
export function hasMissedSpeech(): boolean {
  return !tell("has-missed-speech");
}

/** Since the last call, the page has asked for a new tab. */
export function hasOpenedTab(): boolean {
  return !tell("has-opened-tab");
}
