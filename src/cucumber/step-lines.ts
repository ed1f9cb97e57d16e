// The console format with one line for each step and one for each thing spoken.
import { type IFormatterOptions, Status, SummaryFormatter } from "@cucumber/cucumber";
import type { Envelope } from "@cucumber/messages";
import { printable } from "../reporting/printable";
import type { Outcome, Scenario } from "../reporting/run";
import { RunReader } from "../reporting/run-reader";
import { interruption } from "./interruption";

const MARKS: Record<Outcome, [word: string, colour: (typeof Status)[keyof typeof Status]]> = {
  passed: ["PASS", Status.PASSED],
  failed: ["FAIL", Status.FAILED],
  untested: ["ERROR", Status.UNDEFINED],
  skipped: ["SKIP", Status.SKIPPED],
};
const INDENT = " ".repeat(8);

export default class StepLines extends SummaryFormatter {
  constructor(options: IFormatterOptions) {
    super(options);
    const reader = new RunReader();
    options.eventBroadcaster.on("envelope", (envelope: Envelope) => {
      reader.take(envelope);
      // Whole scenarios are printed, so that those of parallel workers do not mix.
      const id = envelope.testCaseFinished?.testCaseStartedId;
      const scenario = id ? reader.scenario(id) : undefined;
      if (scenario && !(interruption.aborted && scenario.outcome === "skipped")) this.print(scenario);
    });
  }

  private print({ name, steps, attempt }: Scenario): void {
    const oneLine = (text: string): string => printable(text.replace(/\s+/g, " "));
    const lines = steps.flatMap(({ outcome, keyword, text, speech }) => {
      const [word, colour] = MARKS[outcome];
      return [
        `  ${this.colorFns.forStatus(colour)(word.padEnd(5))} ${oneLine(`${keyword} ${text}`)}`,
        ...speech.map((announcement) => `${INDENT}-> "${oneLine(announcement.text)}"`),
      ];
    });
    this.log(`Scenario: ${oneLine(name)}${attempt > 1 ? ` (attempt ${attempt})` : ""}\n${lines.join("\n")}\n\n`);
  }
}
