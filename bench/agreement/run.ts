// npm run agreement -- [--from 1] [--count 500] [--journeys] [--verbose]
// Runs generated pages on the virtual reader and on real Orca, and compares what each step conveyed.
import { parseArgs } from "node:util";
import { perform } from "../../src/actions/perform";
import { requireStep } from "../../src/cucumber/declared-steps";
import { stopHosts } from "../../src/readers/hosts";
import { describeMatrix } from "../../src/readers/matrix";
import { type ReaderName, resolveSettings } from "../../src/settings/settings";
import { openHtml } from "../../src/visit/opening";
import { Visit } from "../../src/visit/visit";
import { type Disagreement, explain } from "./explanations";
import { compareJourneys } from "./journeys";
import { meaningOf } from "./meaning";
import { type Case, generate } from "./pages";

interface Heard {
  meaning: string[];
  said: string;
}

const matrices = new Set<string>();

async function hear(reader: ReaderName, { html, steps, words }: Case): Promise<Heard[]> {
  const visit = await Visit.start(resolveSettings({ reader, timeout: 2000 }));
  const heard: Heard[] = [];
  matrices.add(describeMatrix(visit.matrix));
  try {
    await openHtml(visit, html);
    for (const step of steps) {
      await perform(visit, requireStep(step), { folder: ".", note: () => {} });
      await visit.rest("before verdict");
      heard.push({
        meaning: meaningOf(visit.announcement, words),
        said: visit.announcement.map(({ text }) => text).join(" | "),
      });
    }
  } catch (error) {
    heard.push({ meaning: ["failure"], said: error.message.split("\n")[0] });
  } finally {
    await visit.close();
  }
  return heard;
}

function disagreementAt(at: number, { used, steps }: Case, virtual?: Heard, orca?: Heard): Disagreement {
  const only = (one?: Heard, other?: Heard): string[] =>
    one?.meaning.filter((text) => !other?.meaning.includes(text)) ?? [];
  const [onlyVirtual, onlyOrca] = [only(virtual, orca), only(orca, virtual)];
  return { html: used, steps: steps.slice(0, at + 1), onlyVirtual, onlyOrca, orcaSaid: orca?.said ?? "" };
}

async function main(): Promise<void> {
  const options = {
    from: { type: "string", default: "1" },
    count: { type: "string", default: "500" },
    journeys: { type: "boolean" },
    verbose: { type: "boolean" },
  } as const;
  const { values } = parseArgs({ options });
  const [from, count] = [Number(values.from), Number(values.count)];
  const tally = new Map<string, number>();
  for (let seed = from; seed < from + count; seed++) {
    const page = generate(seed);
    const [virtual, orca] = [await hear("virtual", page), await hear("orca", page)];
    const at = page.steps.findIndex((_, index) => `${virtual[index]?.meaning}` !== `${orca[index]?.meaning}`);
    const outcome = at < 0 ? "agreed" : (explain(disagreementAt(at, page, virtual[at], orca[at])) ?? "unexplained");
    tally.set(outcome, (tally.get(outcome) ?? 0) + 1);
    if (outcome !== "unexplained" && !(values.verbose && at >= 0)) continue;
    console.log(
      `Seed ${seed}, ${outcome}: ${page.steps.slice(0, at + 1).join("; ")}\n  ${page.used}\n  virtual: ${virtual[at]?.said}\n  orca: ${orca[at]?.said}`,
    );
  }
  console.log([...matrices].join("\n"));
  for (const [outcome, cases] of [...tally].sort((a, b) => b[1] - a[1]))
    console.log(`${outcome}: ${cases} of ${count}, ${((100 * cases) / count).toFixed(1)}%`);
  if (values.journeys) await compareJourneys();
  await stopHosts();
}

void main();
