// Scenarios repeated in shuffled order with every core kept busy: no verdict or transcript may change.
import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { journeyFeature, journeyRoutes } from "../../test/components/journeys";
import { ROOT, runCucumber, scratch } from "../../test/support/cucumber";
import { serve } from "../../test/support/server";

const RUNS = 2000;
/** An audit takes as long as dozens of other scenarios, so it is repeated less. */
const AUDIT_COPIES = 3;
const JOURNEY_COPIES = 50;

/** Runs the feature files once on idle cores, then their copies on busy ones. */
async function compareRuns(
  filesFor: (copies: number) => Record<string, string>,
  copies: number,
  env: Record<string, string> = {},
): Promise<void> {
  const run = async (files: Record<string, string>): Promise<string[]> => {
    const args = [scratch(files), "--parallel", "2", "--order", "random:1"];
    const { scenarios } = await runCucumber(args, { EARSHOT_TIMEOUT: "5000", ...env });
    // A message may come at the end of its action's step or at the start of the next.
    return scenarios.map(({ name, steps }) =>
      [name, ...steps.map(({ status, text }) => `${status} ${text}`), ...steps.flatMap(({ log }) => log || [])].join(
        "\n",
      ),
    );
  };
  const quiet = new Set(await run(filesFor(1)));
  const burners = Array.from({ length: availableParallelism() }, () => new Worker("for (;;);", { eval: true }));
  const busy = await run(filesFor(copies));
  await Promise.all(burners.map((burner) => burner.terminate()));
  const changed = busy.filter((transcript) => !quiet.has(transcript));
  for (const transcript of new Set(changed)) console.log(`Changed:\n${transcript}\n`);
  console.log(
    `${busy.length} runs of ${quiet.size} scenarios on busy cores: ${changed.length} with a changed verdict or transcript`,
  );
  if (changed.length || busy.length <= quiet.size) process.exitCode = 1;
}

export async function measureFlakes(): Promise<void> {
  const features = readdirSync(join(ROOT, "features")).filter((file) => file.endsWith(".feature"));
  const count = async (path: string): Promise<number> => (await runCucumber([path, "--dry-run"])).scenarios.length;
  const filesFor = (copies: number): Record<string, string> =>
    Object.fromEntries(
      features.flatMap((file) =>
        Array.from({ length: file === "audit.feature" ? Math.min(copies, AUDIT_COPIES) : copies }, (_, copy) => [
          `${copy}-${file}`,
          readFileSync(join(ROOT, "features", file), "utf8"),
        ]),
      ),
    );
  await compareRuns(filesFor, Math.ceil(RUNS / ((await count("features")) - (await count("features/audit.feature")))));
}

export async function repeatJourneys(): Promise<void> {
  const site = await serve(journeyRoutes());
  const filesFor = (copies: number): Record<string, string> => ({ "journeys.feature": journeyFeature({ copies }) });
  await compareRuns(filesFor, JOURNEY_COPIES, { EARSHOT_BASE_URL: site.url });
  site.close();
}
