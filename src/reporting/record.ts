// What Earshot attaches to a step. Saved runs hold it, so every later release must read it: see docs/formats.md.
import type { Finding } from "../audit/finding";
import type { Matrix } from "../readers/matrix";
import type { Announcement } from "../speech/announcement";

export const RECORD_TYPE = "application/vnd.earshot.step+json";
export const SHARD_TYPE = "application/vnd.earshot.shard+json";
export const RECORD_VERSION = 1;
export const LOG_TYPE = "text/x.cucumber.log+plain";

/** The file name of a log that only repeats a record, for Cucumber's own reports. */
export const REPEATED_LOG = "earshot.txt";

export interface StepRecord {
  version: number;
  /** What was spoken during the step. */
  announcements: Announcement[];
  /** What was learnt in this step of speech in an earlier one. `index` counts the scenario's announcements from 0. */
  restated?: Restatement[];
  /** On the step that started the reader. */
  matrix?: Matrix;
  /** Says which reader ran in place of the one that the step names. */
  standIn?: string;
  failure?: Failure;
  /** From an audit. It fails nothing. */
  advice?: SavedFinding[];
  /** On a failure that a tag excuses. Cucumber's own status for the step is then "skipped". */
  knownIssue?: KnownIssue;
}

export type Restatement = { index: number } & Pick<Announcement, "cutOffBy" | "belongsTo">;

/** Runs of the first release have none of the optional fields. */
export type SavedFinding = Pick<Finding, "problem" | "heard" | "place" | "criterion"> & Partial<Finding>;

export interface KnownIssue {
  /** Those to take off when the issue is gone on this reader. */
  tags: string[];
  tickets: string[];
}

/** Attached to a run that had `--shard`, so that a merge can tell which are missing. */
export interface Shard {
  /** From 1. */
  index: number;
  total: number;
}

export interface Failure {
  /** `error` is anything else that a team's own step threw. */
  kind: "wrong speech" | "could not test" | "error";
  findings?: SavedFinding[];
  /** Each describes the step's image attachment with that file name. */
  pictures: { file: string; caption: string }[];
}
