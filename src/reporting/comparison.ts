// Lays runs of the same scenarios side by side.
import { fullMeaning, sharedMeaning } from "./meaning";
import { countOf, type Run, type Scenario, type Step } from "./run";

/** Greatest first. */
export const DIFFERENCES = ["verdict", "meaning", "missing", "same"] as const;
export type Difference = (typeof DIFFERENCES)[number];

export const DIFFERENCE_WORDS: Record<Difference, string> = {
  verdict: "Verdicts differ",
  meaning: "Meaning differs",
  missing: "Not in every run",
  same: "Same",
};

/** Each list here has one entry for each run. */
export interface StepRow {
  step: Step;
  sides: (Step | undefined)[];
  difference: Difference;
  /** What a run's reader told that another's did not. */
  extras: string[][];
}

export interface Comparison {
  scenario: Scenario;
  sides: (Scenario | undefined)[];
  difference: Difference;
  rows: StepRow[];
}

export function compare(runs: Run[]): Comparison[] {
  const readers = runs.map(({ matrices }) => matrices[0]?.reader);
  const byKey = runs.map(({ scenarios }) => new Map(scenarios.map((scenario) => [scenario.key, scenario])));
  return [...new Map(byKey.flatMap((scenarios) => [...scenarios])).values()].map((scenario) => {
    const sides = byKey.map((scenarios) => scenarios.get(scenario.key));
    const rows = align(sides).map((steps) => compareStep(steps, readers));
    const ran = sides.flatMap((side) => (side && side.outcome !== "skipped" ? side.outcome : []));
    const found = [
      differ(ran) && "verdict",
      (sides.includes(undefined) || (ran.length > 0 && ran.length < sides.length)) && "missing",
      ...rows.map(({ difference }) => difference),
    ];
    return { scenario, sides, rows, difference: DIFFERENCES.find((each) => found.includes(each)) ?? "same" };
  });
}

export function describeComparison(comparisons: Comparison[]): string {
  const count = comparisons.filter(({ difference }) => difference !== "same").length;
  const all = countOf(comparisons.length, "scenario");
  return count ? `The runs differ in ${count.toLocaleString("en")} of ${all}` : `The runs agree on ${all}`;
}

/** Steps with the same text share a row, so that one added step does not shift the others. */
function align(sides: (Scenario | undefined)[]): (Step | undefined)[][] {
  const rows: { text: string; steps: (Step | undefined)[] }[] = [];
  for (const [column, side] of sides.entries()) {
    let next = 0;
    for (const step of side?.steps ?? []) {
      const found = rows.findIndex(({ text }, index) => index >= next && text === step.text);
      const row = rows[found] ?? { text: step.text, steps: sides.map((): Step | undefined => undefined) };
      if (found < 0) rows.splice(next, 0, row);
      row.steps[column] = step;
      next = (found < 0 ? next : found) + 1;
    }
  }
  return rows.map(({ steps }) => steps);
}

function compareStep(sides: (Step | undefined)[], readers: (string | undefined)[]): StepRow {
  const step = sides.find((side) => side !== undefined) as Step;
  const ran = sides.flatMap((side, run) =>
    side && side.outcome !== "skipped" ? { ...side, run, reader: readers[run] } : [],
  );
  const heard = ran.filter(({ outcome }) => outcome !== "untested");
  const facts = new Map(heard.map(({ run, speech }) => [run, new Set(sharedMeaning(speech))]));
  const extras = sides.map((_, run) =>
    [...(facts.get(run) ?? [])].filter((fact) => [...facts.values()].some((other) => !other.has(fact))),
  );
  const changedOnOneReader = heard.some(({ reader }) =>
    differ(heard.filter((side) => side.reader === reader).map(({ speech }) => fullMeaning(speech).join("\n"))),
  );
  const signs: Record<Difference, boolean> = {
    verdict: differ(ran.map(({ outcome }) => outcome)),
    meaning: changedOnOneReader || extras.some((extra) => extra.length > 0),
    missing: !step.isHook && sides.includes(undefined),
    same: true,
  };
  return { step, sides, extras, difference: DIFFERENCES.find((each) => signs[each]) ?? "same" };
}

function differ(values: string[]): boolean {
  return new Set(values).size > 1;
}
