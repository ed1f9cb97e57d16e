// A run as the reports see it.
import type { Matrix } from "../readers/matrix";
import type { Announcement } from "../speech/announcement";
import type { Identity } from "./identity";
import type { Failure, KnownIssue, SavedFinding, Shard } from "./record";

/** Worst first. `untested` is "could not test": nothing was learnt about the page. `known` is a known issue. */
export const OUTCOMES = ["failed", "untested", "known", "passed", "skipped"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const OUTCOME_WORDS: Record<Outcome, string> = {
  failed: "Failed",
  untested: "Could not test",
  known: "Known issue",
  passed: "Passed",
  skipped: "Skipped",
};

export interface Picture {
  caption: string;
  mediaType: string;
  base64: string;
}

/** A step, or a hook that has something to show. */
export interface Step {
  keyword: string;
  text: string;
  isHook: boolean;
  /** A "Then" step, or one that continues it. */
  isCheck: boolean;
  /** A hook has none. */
  line?: number;
  docString?: string;
  table?: string[][];
  outcome: Outcome;
  speech: Announcement[];
  notes: string[];
  advice: SavedFinding[];
  pictures: Picture[];
  problem?: Problem;
  knownIssue?: KnownIssue;
}

export interface Problem {
  /** `issue gone` is a scenario that is tagged as a known issue and passed. */
  kind: Failure["kind"] | "issue gone";
  /** The class of the error. */
  type?: string;
  message: string;
  findings: SavedFinding[];
}

export interface Scenario extends Identity {
  name: string;
  feature: string;
  uri: string;
  line: number;
  tags: string[];
  outcome: Outcome;
  /** From 1. Only the last attempt is reported. */
  attempt: number;
  milliseconds: number;
  /** When its failure was excused. */
  knownIssue?: KnownIssue;
  steps: Step[];
}

/** One run, or the shards of one. */
export interface Run {
  label: string;
  scenarios: Scenario[];
  matrices: Matrix[];
  standIns: string[];
  /** What went wrong outside any scenario. */
  problems: string[];
  /** Until it is merged with the others. */
  shard?: Shard;
  /** It was merged without some of them. Its first problem says which. */
  lacksShards?: boolean;
  /** In milliseconds since 1970. */
  started?: number;
  finished?: number;
}

export function withOutcome<Item extends { outcome: Outcome }>(items: Item[], outcome: Outcome): Item[] {
  return items.filter((item) => item.outcome === outcome);
}

export function needsAttention({ outcome }: { outcome: Outcome }): boolean {
  return outcome === "failed" || outcome === "untested";
}

export function countOf(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** One sentence for the whole run. It says "passed" only when something ran and nothing went wrong. */
export function verdictOf({ scenarios, problems, lacksShards }: Run): { outcome: Outcome; text: string } {
  const count = (outcome: Outcome): number => withOutcome(scenarios, outcome).length;
  const part = (outcome: Outcome): string =>
    `${count(outcome).toLocaleString("en")} of ${countOf(scenarios.length, "scenario")}`;
  if (count("failed")) return { outcome: "failed", text: `${part("failed")} failed` };
  if (problems.length)
    return { outcome: "untested", text: lacksShards ? "Part of the run is missing" : "The run did not complete" };
  if (count("untested")) return { outcome: "untested", text: `${part("untested")} could not be tested` };
  if (count("known")) {
    const known = countOf(count("known"), "known issue");
    return {
      outcome: "passed",
      text: count("passed") ? `${part("passed")} passed, with ${known}` : `${known}, and no other failure`,
    };
  }
  if (!count("passed")) return { outcome: "skipped", text: "Nothing was tested" };
  if (count("skipped")) return { outcome: "passed", text: `${part("passed")} passed, and the rest were skipped` };
  return {
    outcome: "passed",
    text: `${scenarios.length > 1 ? "All " : ""}${countOf(scenarios.length, "scenario")} passed`,
  };
}
