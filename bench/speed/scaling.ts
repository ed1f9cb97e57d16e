// How single steps grow with the page, timed inside one process.
import { resolveSettings } from "../../src/settings/settings";
import { activate, press } from "../../src/visit/acting";
import { expectNotHeard } from "../../src/visit/hearing";
import { tryMove, walk } from "../../src/visit/moving";
import { open } from "../../src/visit/opening";
import { Visit } from "../../src/visit/visit";
import { peakMemory } from "./memory";
import { median, startRun } from "./stacks";
import { shopPage, walkFeature } from "./workload";

type Work = (visit: Visit) => Promise<unknown>;

const repeat =
  (times: number, work: Work): Work =>
  async (visit) => {
    for (let done = 0; done < times; done++) await work(visit);
  };

/** Sections in the smaller page and the larger, and what is timed on them. */
const CASES: [string, number, number, Work][] = [
  ["A walk, 5,000 and 50,000 nodes", 110, 1100, walk],
  ["50 key presses, small page and 15,000 nodes", 25, 330, repeat(50, (visit) => press(visit, "Tab"))],
  ["50 cursor moves, small page and 15,000 nodes", 25, 330, repeat(50, (visit) => tryMove(visit, { to: "next" }))],
  [
    "Finding and activating a button, small page and 15,000 nodes",
    25,
    330,
    (visit) => activate(visit, { name: "Add", role: { word: "button" } }),
  ],
  [
    '"should not be announced" when idle, small page and 15,000 nodes',
    25,
    330,
    (visit) => expectNotHeard(visit, "Absent"),
  ],
];

export async function measureScaling(site: { url: string; routes: object }, rounds: number): Promise<void> {
  const settings = resolveSettings({ baseUrl: site.url });
  const time = async (sections: number, work: Work): Promise<number> => {
    site.routes["/sized"] = shopPage(sections);
    const times: number[] = [];
    for (let round = 0; round < rounds; round++) {
      const visit = await Visit.start(settings);
      await open(visit, "/sized");
      const start = performance.now();
      await work(visit);
      times.push(performance.now() - start);
      await visit.close();
    }
    return median(times);
  };
  for (const [title, smaller, larger, work] of CASES) {
    const [small, large] = [await time(smaller, work), await time(larger, work)];
    console.log(`${title}: ${small.toFixed(0)} ms and ${large.toFixed(0)} ms, ${(large / small).toFixed(1)} times`);
  }

  const peaks: number[] = [];
  for (const sections of process.platform === "linux" ? [1, 110, 1100] : []) {
    site.routes["/sized"] = shopPage(sections);
    peaks.push(await peakMemory(startRun("earshot", walkFeature("/sized"), site.url)));
  }
  const [idle, small, large] = peaks;
  if (peaks.length)
    console.log(`Peak memory of a walk, above ${idle} MB on a tiny page: ${small - idle} MB and ${large - idle} MB`);
}
