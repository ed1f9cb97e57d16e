import { appendFileSync, closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Envelope } from "@cucumber/messages";
import { CouldNotTest } from "../errors";
import { FILES } from "../reporting/files";
import { renderReport } from "../reporting/html/document";
import { renderJunit } from "../reporting/junit";
import { renderMarkdown } from "../reporting/markdown";
import { RunReader } from "../reporting/run-reader";

const LINES_PER_WRITE = 500;

/** Proves that every report can be written. It empties them too, so that an earlier run's never pass for this one's. */
export function prepareReports(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
    for (const flag of ["a", "w"])
      for (const name of Object.values(FILES)) writeFileSync(join(folder, name), "", { flag });
  } catch (cause) {
    throw new CouldNotTest(
      `Reports cannot be written to ${folder}. Make it a writable folder, or set EARSHOT_REPORTS to one.`,
      { cause },
    );
  }
}

/** It waits for nothing, so that it can run while the process exits. */
export function writeReports(folder: string, envelopes: Envelope[], jobSummary: string | undefined): void {
  const file = openSync(join(folder, FILES.run), "w");
  for (let start = 0; start < envelopes.length; start += LINES_PER_WRITE) {
    const lines = envelopes.slice(start, start + LINES_PER_WRITE).map((envelope) => `${JSON.stringify(envelope)}\n`);
    appendFileSync(file, lines.join(""));
  }
  closeSync(file);

  const reader = new RunReader();
  for (const envelope of envelopes) reader.take(envelope);
  const run = reader.run("");
  const summary = renderMarkdown([run]);
  writeFileSync(join(folder, FILES.transcript), renderReport([run]));
  writeFileSync(join(folder, FILES.summary), summary);
  writeFileSync(join(folder, FILES.junit), renderJunit(run));
  if (jobSummary) appendFileSync(jobSummary, `${summary}\n`);
}

/** The reports of a run that ended before Cucumber sent any message. */
export function writeRefusal(folder: string, message: string): void {
  const timestamp = { seconds: Math.floor(Date.now() / 1000), nanos: 0 };
  const envelopes = [{ meta: {} }, { testRunFinished: { timestamp, success: false, message } }] as Envelope[];
  prepareReports(folder);
  writeFileSync(join(folder, FILES.json), "[]\n");
  writeReports(folder, envelopes, process.env.GITHUB_STEP_SUMMARY);
}
