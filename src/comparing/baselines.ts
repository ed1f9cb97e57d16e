// Compares everything heard in a visit with a text file, or writes that file when asked to.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, relative } from "node:path";
import type { ArrayChange } from "diff";
import { CouldNotTest } from "../errors";
import type { Visit } from "../visit/visit";
import {
  ACTION_MARK,
  baselinePath,
  fitsLine,
  formatBaseline,
  isFromLaterRelease,
  parseBaseline,
  toLine,
  WILDCARD,
} from "./baseline-file";
import { claim } from "./claims";

const CONTEXT_LINES = 2;
const MOST_EDITS = 2000;

function transcriptOf({ log, secrets, settings }: Visit): string[] {
  const masks = (settings.masks ?? []).map(({ source, flags }) => new RegExp(source, `${flags.replace(/[gy]/g, "")}g`));
  const mask = (line: string): string =>
    masks.reduce((text, each) => text.replace(each, (found) => found && WILDCARD), line);
  return log.turns
    .flatMap(({ action, speech }) => [ACTION_MARK + action, ...speech.map((each) => secrets.maskSpeech(each).text)])
    .map((line) => mask(toLine(secrets.mask(line))))
    .filter(Boolean);
}

function changesBetween(expected: string[], heard: string[]): ArrayChange<string>[] {
  const { diffArrays }: typeof import("diff") = require("diff");
  return (
    diffArrays(expected, heard, { comparator: fitsLine, maxEditLength: MOST_EDITS }) ?? [
      { value: expected, count: expected.length, removed: true, added: false },
      { value: heard, count: heard.length, removed: false, added: true },
    ]
  );
}

function describeChanges(changes: ArrayChange<string>[]): string {
  const lines = changes.flatMap(({ added, removed, value }) => {
    if (added || removed) return value.map((line) => `${added ? "+" : "-"} ${line}`);
    const skipped = value.length - 2 * CONTEXT_LINES;
    const shown = skipped > 1 ? value.toSpliced(CONTEXT_LINES, skipped, `(${skipped} lines are the same)`) : value;
    return shown.map((line) => `  ${line}`);
  });
  return lines.join("\n");
}

/** The new lines, but with the old wording of those that still fit, so that wildcards typed in the file are kept. */
function keepWildcards(stored: Buffer | undefined, heard: string[]): string[] {
  let old: string[];
  try {
    old = stored ? parseBaseline(stored, "") : [];
  } catch {
    return heard;
  }
  let at = 0;
  return changesBetween(old, heard).flatMap(({ added, removed, value }) => {
    if (added) return value;
    at += value.length;
    return removed ? [] : old.slice(at - value.length, at);
  });
}

/**
 * `folder` holds the feature. Gives a line for the log when it wrote the file. A run writes each file once and
 * compares with it after that, so that two scenarios cannot overwrite each other unnoticed.
 */
export async function expectBaseline(visit: Visit, folder: string, name: string): Promise<string | undefined> {
  const path = baselinePath(folder, name, visit.matrix.reader);
  const shown = relative(process.cwd(), path);
  await visit.rest("before verdict");
  if (!visit.log.turns.some(({ speech }) => speech.length)) {
    throw visit.wrongSpeech(`Expected a transcript for the "${name}" baseline, but nothing has been announced.`);
  }
  const heard = transcriptOf(visit);
  const stored = existsSync(path) ? readFileSync(path) : undefined;

  let claimed: Buffer | undefined;
  if (visit.settings.update && !(stored && isFromLaterRelease(stored))) {
    const content = formatBaseline(keepWildcards(stored, heard));
    claimed = claim(path, content);
    if (!claimed) {
      mkdirSync(dirname(path), { recursive: true });
      (await import("write-file-atomic")).default.sync(path, content);
      return `Wrote ${shown}. Read it before you commit it.`;
    }
  }
  const expected = claimed ?? stored;
  if (!expected) throw new CouldNotTest(`There is no baseline ${shown}. Run with EARSHOT_UPDATE=1 to write it.`);

  const changes = changesBetween(parseBaseline(expected, shown), heard);
  if (!changes.some(({ added, removed }) => added || removed)) return undefined;
  throw visit.wrongSpeech(
    `Expected the transcript to match ${shown}.`,
    'Lines marked "-" are in the baseline and were not heard. Lines marked "+" were heard and are not in it.',
    describeChanges(changes),
    claimed
      ? "Another scenario wrote this baseline during this run. Give each its own name."
      : "If the new speech is right, run with EARSHOT_UPDATE=1.",
  );
}
