import { FILES } from "../reporting/files";
import { renderMarkdown } from "../reporting/markdown";
import { writeReport } from "../reporting/report";
import { loadRuns } from "../reporting/saved-runs";
import { EXIT, print, warn } from "./output";

export async function run(paths: string[], { out, markdown }: { out?: string; markdown?: boolean }): Promise<number> {
  const file = out ?? (markdown ? undefined : FILES.transcript);
  const runs = await (file ? writeReport(paths, file, markdown ? renderMarkdown : undefined) : loadRuns(paths));
  print(file ? `Wrote ${file}.` : renderMarkdown(runs));
  // No job has failed for a shard that was left out, so this one must.
  const partial = runs.filter(({ lacksShards }) => lacksShards);
  for (const { problems } of partial) warn(problems[0] ?? "");
  return partial.length ? EXIT.faults : EXIT.ok;
}
