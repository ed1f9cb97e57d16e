// What `earshot report` does. Each of `paths` is a reports folder or a saved message stream.
import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { CouldNotTest } from "../errors";
import { renderReport } from "./html/document";
import type { Run } from "./run";
import { loadRuns } from "./saved-runs";

/** Writes one file. Shards are merged, and runs of the same scenarios are laid side by side. */
export async function writeReport(paths: string[], out: string, render = renderReport): Promise<Run[]> {
  if (/\.ndjson$/i.test(out))
    throw new CouldNotTest(`The report would replace the saved run ${out}. Name another file.`);
  const runs = await loadRuns(paths);
  const report = render(runs);
  try {
    await mkdir(dirname(out), { recursive: true });
    await writeFile(out, report);
  } catch (cause) {
    throw new CouldNotTest(`The report cannot be written to ${out}. Name a file in a writable folder.`, { cause });
  }
  return runs;
}
