// 2,000 runs of the example scenarios and 50 of each journey on a component library, in shuffled order with every core kept busy: no verdict or transcript may change.
import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { ROOT, runCucumber, scratch } from "../../test/support/cucumber";

const RUNS = 2000;
/** An audit takes as long as dozens of other scenarios, so it is repeated less. */
const AUDIT_COPIES = 3;

export async function measureFlakes(): Promise<void> {
  const features = readdirSync(join(ROOT, "features")).filter((file) => file.endsWith(".feature"));
  const run = async (copies: number): Promise<string[]> => {
    const files = features.flatMap((file) =>
      Array.from({ length: file === "audit.feature" ? Math.min(copies, AUDIT_COPIES) : copies }, (_, copy) => [
        `${copy}-${file}`,
        readFileSync(join(ROOT, "features", file)),
      ]),
    );
    const args = [scratch(Object.fromEntries(files)), "--parallel", "2", "--order", "random:1"];
    const { scenarios } = await runCucumber(args, { EARSHOT_TIMEOUT: "5000" });
    return scenarios.map(({ name, steps }) =>
      [name, ...steps.flatMap(({ status, text, log }) => [`${status} ${text}`, log || []]).flat()].join("\n"),
    );
  };

  const quiet = new Set(await run(1));
  const burners = Array.from({ length: availableParallelism() }, () => new Worker("for (;;);", { eval: true }));
  const busy = await run(
    Math.ceil(RUNS / (quiet.size - (await runCucumber(["features/audit.feature", "--dry-run"])).scenarios.length)),
  );
  await Promise.all(burners.map((burner) => burner.terminate()));
  const changed = busy.filter((transcript) => !quiet.has(transcript));
  for (const transcript of new Set(changed)) console.log(`Changed:\n${transcript}\n`);
  console.log(
    `${busy.length} runs of ${quiet.size} scenarios on busy cores: ${changed.length} with a changed verdict or transcript`,
  );
  if (changed.length || busy.length < RUNS) process.exitCode = 1;
}
