import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { CouldNotTest } from "../errors";
import { FILES } from "../reporting/files";
import { markdownSummary, writeReport } from "../reporting/report";
import { print } from "./output";

export async function run(runs: string[], { out, markdown }: { out?: string; markdown?: boolean }): Promise<void> {
  if (!markdown) {
    await writeReport(runs, out ?? FILES.transcript);
    return print(`Wrote ${out ?? FILES.transcript}.`);
  }
  const summary = await markdownSummary(runs);
  if (!out) return print(summary);
  if (/\.ndjson$/i.test(out))
    throw new CouldNotTest(`The summary would replace the saved run ${out}. Name another file.`);
  await mkdir(dirname(out), { recursive: true });
  await writeFile(out, summary);
  print(`Wrote ${out}.`);
}
