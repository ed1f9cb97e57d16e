// What `earshot report` does. Each of `runs` is a reports folder or a saved message stream.
import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { CouldNotTest } from "../errors";
import { renderReport } from "./html/document";
import { renderMarkdown } from "./markdown";
import { loadRuns } from "./saved-runs";

/** Writes one HTML file. Shards are merged, and runs of the same scenarios are laid side by side. */
export async function writeReport(runs: string[], out: string): Promise<void> {
  if (/\.ndjson$/i.test(out))
    throw new CouldNotTest(`The report would replace the saved run ${out}. Name an HTML file.`);
  const report = renderReport(await loadRuns(runs));
  try {
    await mkdir(dirname(out), { recursive: true });
    await writeFile(out, report);
  } catch (cause) {
    throw new CouldNotTest(`The report cannot be written to ${out}. Name a file in a writable folder.`, { cause });
  }
}

export async function markdownSummary(runs: string[]): Promise<string> {
  return renderMarkdown(await loadRuns(runs));
}
