// What a run prints: its progress, then each failure by its step and line, then the counts.
import { Formatter, type IFormatterOptions, Status } from "@cucumber/cucumber";
import type { Envelope } from "@cucumber/messages";
import { describeKnownIssue, describeProblem, describeSpoken, placeOf } from "../reporting/plain-text";
import { printable } from "../reporting/printable";
import { countOf, OUTCOME_WORDS, OUTCOMES, type Outcome, type Scenario, withOutcome } from "../reporting/run";
import { RunReader } from "../reporting/run-reader";
import { tidy } from "../speech/words";
import { interruption } from "./interruption";

const MARKS: Record<Outcome, { word: string; sign: string; colour: (typeof Status)[keyof typeof Status] }> = {
  passed: { word: "PASS", sign: ".", colour: Status.PASSED },
  failed: { word: "FAIL", sign: "F", colour: Status.FAILED },
  untested: { word: "ERROR", sign: "E", colour: Status.UNDEFINED },
  known: { word: "KNOWN", sign: "K", colour: Status.PENDING },
  skipped: { word: "SKIP", sign: "-", colour: Status.SKIPPED },
};
const LISTS: [Outcome, string][] = [
  ["known", "Known issues"],
  ["untested", "Could not test"],
  ["failed", "Failures"],
];

export default class Console extends Formatter {
  private readonly reader = new RunReader();
  private readonly printsSteps: boolean;

  constructor(options: IFormatterOptions) {
    super(options);
    this.printsSteps = options.parsedArgvOptions.earshotConsole === "steps";
    options.eventBroadcaster.on("envelope", (envelope: Envelope) => this.take(envelope));
  }

  private take(envelope: Envelope): void {
    const { testStepFinished, testCaseFinished, testRunFinished } = envelope;
    this.reader.take(envelope);
    if (testStepFinished && !this.printsSteps) {
      const { isHook, problem, outcome } = this.reader.step(testStepFinished);
      if (!isHook || problem) this.log(this.colour(outcome, MARKS[outcome].sign));
    }
    // Whole scenarios are printed, so that those of parallel workers do not mix.
    if (testCaseFinished && this.printsSteps) this.printSteps(this.reader.scenario(testCaseFinished.testCaseStartedId));
    if (testRunFinished) this.printSummary(testRunFinished.message);
  }

  private printSteps({ name, steps, attempt, outcome }: Scenario): void {
    if (interruption.aborted && outcome === "skipped") return;
    const lines = steps.flatMap(({ outcome, keyword, text, speech }) => [
      `  ${this.colour(outcome, MARKS[outcome].word.padEnd(5))} ${oneLine(`${keyword} ${text}`)}`,
      ...speech.map((each) => `        -> ${oneLine(describeSpoken(each))}`),
    ]);
    this.log(`Scenario: ${oneLine(name)}${attempt > 1 ? ` (attempt ${attempt})` : ""}\n${lines.join("\n")}\n\n`);
  }

  /** `fault` is the plugin's, which prints it last whatever the format. */
  private printSummary(fault: string | undefined): void {
    const { scenarios, problems, started = 0, finished = 0 } = this.reader.run("");
    const steps = scenarios.flatMap((scenario) => scenario.steps).filter(({ isHook }) => !isHook);
    const lists = LISTS.flatMap(([outcome, title]) => {
      const members = withOutcome(scenarios, outcome).map((scenario, index) => this.describe(scenario, index + 1));
      return members.length ? [`${title}:`, ...members] : [];
    });
    const retried = withOutcome(scenarios, "passed")
      .filter(({ attempt }) => attempt > 1)
      .map((each) => `Passed only on attempt ${each.attempt}: ${oneLine(each.name)} # ${placeOf(each)}`);
    const counts = [this.tally(scenarios, "scenario"), this.tally(steps, "step")];
    const blocks = [
      ...lists,
      ...retried,
      ...problems.filter((problem) => problem !== fault).map(printable),
      [...counts, `${((finished - started) / 1000).toFixed(1)} s`].join("\n"),
    ];
    this.log(`${this.printsSteps || !steps.length ? "" : "\n\n"}${blocks.join("\n\n")}\n`);
  }

  private describe(scenario: Scenario, number: number): string {
    const title = scenario.outcome === "known" ? describeKnownIssue(scenario) : "Scenario";
    const problem = printable(describeProblem(scenario).join("\n")).replace(/^/gm, "   ");
    return `${number}) ${oneLine(`${title}: ${scenario.name} # ${placeOf(scenario)}`)}\n${this.colour(scenario.outcome, problem)}`;
  }

  private tally(items: { outcome: Outcome }[], noun: string): string {
    const parts = OUTCOMES.flatMap((outcome) => {
      const { length } = withOutcome(items, outcome);
      const words =
        outcome === "known" ? countOf(length, "known issue") : `${length} ${OUTCOME_WORDS[outcome].toLowerCase()}`;
      return length ? this.colour(outcome, words) : [];
    });
    return `${items.length} ${noun}${items.length === 1 ? "" : "s"}${parts.length ? ` (${parts.join(", ")})` : ""}`;
  }

  private colour(outcome: Outcome, text: string): string {
    return this.colorFns.forStatus(MARKS[outcome].colour)(text);
  }
}

function oneLine(text: string): string {
  return printable(tidy(text));
}
