// npm run front-times -- [--rounds 3]
// Times the compiled package as it is installed, on a small and a large page.
import { cpSync, symlinkSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { launch, ROOT, scratch } from "../../test/support/cucumber";
import { connect } from "../../test/support/earshot";
import { serve } from "../../test/support/server";
import { median } from "../speed/stacks";
import { shopPage } from "../speed/workload";

const PAGES = { "/small": shopPage(1), "/large": shopPage(100) };
const BATCH = [
  { do: "first" },
  { do: "readAll" },
  { do: "findNextHeading", count: 10 },
  { do: "press", keys: "Tab", count: 5 },
];

const installed = scratch();
for (const part of ["bin", "dist", "package.json"])
  cpSync(join(ROOT, part), join(installed, part), { recursive: true });
symlinkSync(join(ROOT, "node_modules"), join(installed, "node_modules"));
const bin = join(installed, "bin", "earshot.js");

async function node(...args: string[]): Promise<void> {
  const { code, output } = await launch(process.execPath, args, { cwd: installed }).done;
  if (code !== 0) throw new Error(`${args.join(" ")} failed:\n${output.slice(0, 2000)}`);
}

async function main(): Promise<void> {
  const rounds = Number(parseArgs({ options: { rounds: { type: "string", default: "3" } } }).values.rounds);
  const site = await serve(PAGES);
  const library = require(installed);
  const server = await connect([], { bin });
  const call = async (name: string, input?: object): Promise<void> => {
    const { isError, text } = await server.call(name, input);
    if (isError) throw new Error(text);
  };

  /** Each is timed, after its own preparation. */
  const jobs: Record<string, [work: (url: string) => Promise<unknown>, prepare?: (url: string) => Promise<unknown>]> = {
    "earshot read, whole process": [(url) => node(bin, "read", url)],
    "earshot audit, whole process": [(url) => node(bin, "audit", url)],
    "A script that reads a page, whole process": [
      (url) => node("-e", `require("earshot").readAnnouncements("${url}")`),
    ],
    "readAnnouncements, browser running": [
      (url) => library.readAnnouncements(url),
      () => library.readAnnouncements("<p>Warm"),
    ],
    "An MCP batch of up to 36 actions": [
      () => call("screen_reader", { steps: BATCH }),
      (url) => call("stop_session").then(() => call("start_session", { url })),
    ],
  };

  console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.version}, medians of ${rounds}`);
  try {
    for (const [title, [work, prepare]] of Object.entries(jobs)) {
      const figures: string[] = [];
      for (const path of Object.keys(PAGES)) {
        const times: number[] = [];
        for (let round = 0; round < rounds; round++) {
          await prepare?.(site.url + path);
          const start = performance.now();
          await work(site.url + path);
          times.push(performance.now() - start);
        }
        figures.push(`${path.slice(1)} ${Math.round(median(times))} ms`);
      }
      console.log(`${title}: ${figures.join(", ")}`);
    }
  } finally {
    await server.client.close();
  }
}

main().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
