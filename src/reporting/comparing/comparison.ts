// Lays runs of the same scenarios side by side. "Now" is any run after the first.
import { READERS } from "../../readers/catalogue";
import { countOf, type Run, type Scenario, type Step } from "../run";
import { compareBetweenReaders } from "./between-readers";
import { compareFindings, failsForAnotherReason } from "./failures";
import { compareOnOneReader } from "./on-one-reader";
import { lastOf, pairScenarios, pairSteps, type Sides } from "./pairing";
import type { Said } from "./remark";

/** Greatest first. */
export const MARKS = [
  "now-fails",
  "now-untested",
  "now-passes",
  "speech-changed",
  "otherwise",
  "never",
  "missing",
  "same",
] as const;
export type Mark = (typeof MARKS)[number];

export const MARK_WORDS: Record<Mark, string> = {
  "now-fails": "Now fails",
  "now-untested": "Now untested",
  "now-passes": "Now passes",
  "speech-changed": "Speech changed",
  otherwise: "Fails differently",
  never: "Passed in no run",
  missing: "Not in every run",
  same: "Same",
};

/** The marks that a comparison opens with. */
export const CHANGES: Mark[] = ["now-fails", "now-untested", "now-passes", "speech-changed", "otherwise"];

export interface StepRow {
  step: Step;
  sides: Sides<Step>;
  mark: Mark;
  /** For each run, sentences that say what it lacked. */
  remarks: string[][];
}

export interface Comparison {
  scenario: Scenario;
  sides: Sides<Scenario>;
  /** At least one. A scenario that passed in no run may have changed too. */
  marks: [Mark, ...Mark[]];
  rows: StepRow[];
}

interface Voice {
  name: string;
  reader: string | undefined;
}

export function compare(runs: Run[]): Comparison[] {
  const readers = runs.map(({ matrices }) => matrices[0]?.reader);
  const voices = runs.map(({ label }, run): Voice => {
    const reader = readers[run];
    const isOnlyOne = reader && readers.filter((each) => each === reader).length === 1;
    return { reader, name: (isOnlyOne && READERS[reader]?.title) || `Run "${label}"` };
  });
  return pairScenarios(runs).map((sides) => {
    const rows = compareSteps(pairSteps(sides), voices);
    const ran = sides.flatMap((side) => (side && side.outcome !== "skipped" ? side : []));
    const change = changeOf(ran);
    const isNever = ran.length > 0 && !ran.some(passes);
    const found = [
      change,
      ...(change ? [] : rows.map(({ mark }) => (mark.startsWith("now-") ? "otherwise" : mark))),
      isNever && "never",
      (sides.includes(undefined) || (ran.length > 0 && ran.length < sides.length)) && "missing",
    ];
    const [first = "same", ...rest] = MARKS.filter((mark) => mark !== "same" && found.includes(mark));
    return { scenario: lastOf(sides), sides, rows, marks: [first, ...rest] };
  });
}

export function describeComparison(comparisons: Comparison[], runs: Run[]): string {
  const count = comparisons.filter(({ marks }) => marks.some((mark) => mark !== "same" && mark !== "never")).length;
  const all = countOf(comparisons.length, "scenario");
  const verdict = count ? `The runs differ in ${count.toLocaleString("en")} of ${all}` : `The runs agree on ${all}`;
  return runs.some(({ problems }) => problems.length) ? `${verdict}, and a run did not complete` : verdict;
}

/** One line on what changed: the failure that came or went, or else the first remarks. */
export function describeChange({ marks: [mark], sides, rows }: Comparison): string {
  const failure = sides.flatMap((side) => side?.steps ?? []).find((step) => !passes(step) && step.problem);
  const line = failure?.problem?.message.split("\n")[0] ?? "";
  if (mark === "now-fails" || mark === "now-untested") return line;
  if (mark === "now-passes") return `It had failed at: ${failure?.keyword} ${failure?.text}`;
  const remarks = rows.flatMap((row) => row.remarks.toReversed().flat());
  return remarks.length > 2 ? `${remarks[0]} And ${remarks.length - 1} more.` : remarks.join(" ");
}

/** A known issue that is gone fails its run, but the page has passed. */
function passes(item: Scenario | Step): boolean {
  const problems = "steps" in item ? item.steps.map(({ problem }) => problem) : [item.problem];
  return problems.every((problem) => !problem || problem.kind === "issue gone");
}

function changeOf([first, ...later]: (Scenario | Step)[]): Mark | undefined {
  const changed = later.filter((each) => first && passes(each) !== passes(first));
  if (!first || !changed.length) return undefined;
  if (!passes(first)) return "now-passes";
  return changed.every(({ outcome }) => outcome === "untested") ? "now-untested" : "now-fails";
}

function compareSteps(steps: Sides<Step>[], voices: Voice[]): StepRow[] {
  const remarks = steps.map(() => voices.map(() => new Set<string>()));
  const marks = steps.map((sides): (Mark | undefined)[] => [
    changeOf(sides.flatMap((side) => (side && side.outcome !== "skipped" ? side : []))),
    !lastOf(sides).isHook && sides.includes(undefined) ? "missing" : undefined,
  ]);
  for (const [own, { name, reader }] of voices.entries()) {
    const note = (mark: Mark, row: number, text: string): void => {
      remarks[row]?.[own]?.add(`${name} ${text}.`);
      marks[row]?.push(mark);
    };
    for (const [other, voice] of voices.entries()) {
      if (other === own) continue;
      const [isOneReader, isLater] = [reader === voice.reader, own > other];
      for (const turn of turnsOf(steps)) {
        const [ours, theirs] = [own, other].map((run) => speechIn(steps, turn, run));
        if (!ours || !theirs) continue;
        const found = isOneReader ? compareOnOneReader(ours, theirs, isLater) : compareBetweenReaders(ours, theirs);
        for (const { row, text } of found) note("speech-changed", row, text);
      }
      for (const [row, { [own]: ours, [other]: theirs }] of steps.entries()) {
        if (!ours || !theirs || ours.outcome === "skipped") continue;
        if (ours.outcome !== "untested")
          for (const text of compareFindings(ours, theirs, isOneReader)) note("otherwise", row, text);
        if (!isLater || !ours.problem || !theirs.problem) continue;
        const isOtherKind = ours.problem.kind !== theirs.problem.kind;
        if (isOtherKind || (isOneReader && failsForAnotherReason(ours, theirs)))
          note("otherwise", row, "failed for another reason");
      }
    }
  }
  return steps.map((sides, row) => ({
    step: lastOf(sides),
    sides,
    remarks: remarks[row]?.map((each) => [...each]) ?? [],
    mark: MARKS.find((mark) => marks[row]?.includes(mark)) ?? "same",
  }));
}

/** The rows of each action with the checks and waits after it. Its speech may arrive during any of them. */
function turnsOf(steps: Sides<Step>[]): number[][] {
  const turns: number[][] = [];
  for (const [row, sides] of steps.entries()) {
    const { isCheck, text } = lastOf(sides);
    if (!turns.length || !(isCheck || text.startsWith("I wait "))) turns.push([]);
    turns.at(-1)?.push(row);
  }
  return turns;
}

/** Nothing if the run did not get to listen. */
function speechIn(steps: Sides<Step>[], turn: number[], run: number): Said[] | undefined {
  const outcome = steps[turn[0] ?? 0]?.[run]?.outcome;
  if (!outcome || outcome === "skipped" || outcome === "untested") return undefined;
  return turn.flatMap((row) => steps[row]?.[run]?.speech.map((announcement) => ({ ...announcement, row })) ?? []);
}
