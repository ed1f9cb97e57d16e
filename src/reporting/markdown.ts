// A summary for a pull request or a job's summary page.

import { groupBy } from "../group-by";
import { describeMatrix } from "../readers/matrix";
import {
  type Comparison,
  compare,
  describeChange,
  describeComparison,
  MARK_WORDS,
  MARKS,
} from "./comparing/comparison";
import { printable } from "./printable";
import {
  countOf,
  needsAttention,
  OUTCOME_WORDS,
  OUTCOMES,
  type Run,
  type Scenario,
  verdictOf,
  withOutcome,
} from "./run";

/** These keep a summary inside the 65,536 characters of a comment on GitHub. */
const MOST_LISTED = 20;
const LONGEST_BLOCK = 1500;
const LONGEST_NAME = 120;

export function renderMarkdown(runs: Run[]): string {
  const [only] = runs;
  const blocks = only && runs.length === 1 ? summarise(only) : summariseComparison(runs);
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function summarise(run: Run): string[] {
  const troubled = OUTCOMES.flatMap((outcome) => withOutcome(run.scenarios, outcome)).filter(needsAttention);
  const advice = run.scenarios.flatMap(({ steps }) => steps.flatMap((step) => step.advice)).length;
  return [
    `## Earshot: ${verdictOf(run).text}`,
    tally([run]),
    ...notices([run]),
    ...troubled.slice(0, MOST_LISTED).flatMap(describeFailure),
    more(troubled.length),
    ...listKnownIssues(withOutcome(run.scenarios, "known")),
    ...tallyTags(run.scenarios),
    advice ? `The HTML report has ${countOf(advice, "piece")} of advice, which fails nothing.` : "",
  ];
}

function listKnownIssues(known: Scenario[]): string[] {
  const row = (scenario: Scenario): string[] => [
    inline(scenario.name),
    inline(scenario.knownIssue?.tickets.join(", ") || "None"),
    inline(scenario.steps.find(({ problem }) => problem)?.problem?.message.split("\n")[0] ?? ""),
    whereIs(scenario),
  ];
  const rows = known.slice(0, MOST_LISTED).map(row);
  return rows.length
    ? ["### Known issues", table(["Scenario", "Ticket", "Fault", "Where"], rows), more(known.length)]
    : [];
}

/** Those with most to attend to come first. */
function tallyTags(scenarios: Scenario[]): string[] {
  const tagged = scenarios.flatMap(({ tags, outcome }) => tags.map((tag) => ({ tag, outcome })));
  const rows = [...groupBy(tagged, ({ tag }) => tag)]
    .filter(([tag]) => !/^@known-issue/i.test(tag))
    .sort(([, a], [, b]) => b.filter(needsAttention).length - a.filter(needsAttention).length)
    .slice(0, MOST_LISTED)
    .map(([tag, all]) => [inline(tag), ...OUTCOMES.map((outcome) => String(withOutcome(all, outcome).length))]);
  return rows.length ? ["### Tags", table(["Tag", ...OUTCOMES.map((outcome) => OUTCOME_WORDS[outcome])], rows)] : [];
}

function whereIs({ uri, line, tags, steps }: Scenario): string {
  const place = `${inline(uri)}, line ${steps.find(({ problem }) => problem)?.line ?? line}`;
  return tags.length ? `${place}. Tags: ${inline(tags.join(" "))}` : place;
}

function summariseComparison(runs: Run[]): string[] {
  const comparisons = compare(runs);
  const head = ["Scenario", "What changed", ...runs.map(({ label }) => inline(label))];
  const row = (comparison: Comparison): string[] => [
    inline(comparison.scenario.name),
    inline(describeChange(comparison), 2 * LONGEST_NAME),
    ...comparison.sides.map((side) => (side ? OUTCOME_WORDS[side.outcome] : "Not in this run")),
  ];
  const lists = MARKS.filter((mark) => mark !== "same").flatMap((mark) => {
    const members = comparisons.filter(({ marks }) => marks.includes(mark));
    const rows = members.slice(0, MOST_LISTED).map(row);
    return rows.length ? [`### ${MARK_WORDS[mark]}: ${members.length}`, table(head, rows), more(members.length)] : [];
  });
  return [
    `## Earshot: ${describeComparison(comparisons, runs)}`,
    ...notices(runs),
    ...lists,
    "### The runs",
    tally(runs),
  ];
}

function tally(runs: Run[]): string {
  const named = <Cell>(cell: Cell): Cell[] => (runs.length > 1 ? [cell] : []);
  return table(
    [...named("Run"), "Reader, browser and system", ...OUTCOMES.map((outcome) => OUTCOME_WORDS[outcome])],
    runs.map(({ label, matrices, scenarios }) => [
      ...named(inline(label)),
      matrices.map((matrix) => inline(describeMatrix(matrix))).join("; ") || "No reader started",
      ...OUTCOMES.map((outcome) => String(withOutcome(scenarios, outcome).length)),
    ]),
  );
}

function notices(runs: Run[]): string[] {
  const problems = runs.flatMap((run) => run.problems);
  const standIns = new Set(runs.flatMap((run) => run.standIns));
  return [
    ...[...standIns].map((standIn) => `> ${inline(standIn, LONGEST_BLOCK)}`),
    problems.length ? fenced(problems.join("\n")) : "",
  ];
}

function describeFailure(scenario: Scenario): string[] {
  const { name, outcome, steps } = scenario;
  const step = steps.find(needsAttention);
  return [
    `### ${OUTCOME_WORDS[outcome]}: ${inline(name)}`,
    whereIs(scenario),
    fenced(`${step?.keyword} ${step?.text}\n\n${step?.problem?.message}`),
  ];
}

function more(count: number): string {
  return count > MOST_LISTED ? `The HTML report lists ${countOf(count - MOST_LISTED, "more scenario")}.` : "";
}

function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function shorten(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest)}…` : text;
}

/** The word joiner keeps GitHub from making a mention, a reference or a link of the text. */
function inline(text: string, longest = LONGEST_NAME): string {
  return shorten(printable(text.replace(/\s+/g, " ")), longest)
    .replace(/[\\`*_[\]<>|&~$!#]/g, "\\$&")
    .replace(/[@#]|:(?=\/\/)|www(?=\.)/gi, "$&\u2060");
}

/** The fence is longer than any in the text. */
function fenced(text: string): string {
  const body = shorten(printable(text), LONGEST_BLOCK).replace(/`{50,}/g, "```");
  const fence = "`".repeat(Math.max(2, ...(body.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}text\n${body}\n${fence}`;
}
