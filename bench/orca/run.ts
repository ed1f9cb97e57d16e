// Times Orca's moves, and counts the different transcripts of one visit made again and again, each on a new Orca.
import { join } from "node:path";
import { stopHosts } from "../../src/readers/hosts";
import { describeMatrix } from "../../src/readers/matrix";
import { resolveSettings } from "../../src/settings/settings";
import { activate } from "../../src/visit/acting";
import { moveToTarget, tryMove, walk } from "../../src/visit/moving";
import { open } from "../../src/visit/opening";
import { Visit } from "../../src/visit/visit";

const RUNS = Number(process.argv[2] ?? 20);
const SINGLE_MOVES = 4;

const median = (times: number[]): number => Math.round(times.toSorted((a, b) => a - b)[times.length >> 1] ?? 0);

async function main(): Promise<void> {
  const settings = resolveSettings({ reader: "orca", site: join(__dirname, "../../features/site") });
  const transcripts = new Map<string, number>();
  const [starts, inWalk, asStep]: [number[], number[], number[]] = [[], [], []];
  let last = 0;
  const lap = (times?: number[]): void => {
    times?.push(performance.now() - last);
    last = performance.now();
  };
  for (let run = 0; run < RUNS; run++) {
    lap();
    const visit = await Visit.start(settings);
    lap(starts);
    if (!run) console.log(describeMatrix(visit.matrix));
    await open(visit, "/sign-in");
    await walk(visit);
    await activate(visit, { name: "Sign in", role: { word: "button" } });
    await moveToTarget(visit, { name: "Password", role: { word: "field" } });
    lap();
    for (let moves = 0; moves < SINGLE_MOVES; moves++, lap(asStep)) await tryMove(visit, { to: "previous" });
    const transcript = visit.log.all.map(({ text }) => text).join("\n");
    transcripts.set(transcript, (transcripts.get(transcript) ?? 0) + 1);
    if (!run) for await (const _ of visit.reader.stops()) lap(inWalk);
    await visit.close();
    await stopHosts();
  }
  console.log(`Median start: ${median(starts)} ms`);
  console.log(`Median move in a walk: ${median(inWalk)} ms, of ${inWalk.length}`);
  console.log(`Median move as a step of its own: ${median(asStep)} ms, of ${asStep.length}`);
  console.log(`Identical transcripts: ${Math.max(...transcripts.values())} of ${RUNS}`);
  if (transcripts.size > 1)
    for (const [transcript, times] of transcripts) console.log(`\n${times} times:\n${transcript}`);
}

main().finally(stopHosts);
