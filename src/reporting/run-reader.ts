// Turns Cucumber's messages into a run.
import type * as Cucumber from "@cucumber/messages";
import { CouldNotTest } from "../errors";
import type { Matrix } from "../readers/matrix";
import { LOG_TYPE, RECORD_TYPE, RECORD_VERSION, REPEATED_LOG, type StepRecord } from "./record";
import { OUTCOMES, type Outcome, type Run, type Scenario, type Step } from "./run";

interface Attempt {
  testCase: Cucumber.TestCase;
  number: number;
  results: Map<string, Cucumber.TestStepResult>;
  attachments: Map<string, Cucumber.Attachment[]>;
}

const NOT_RUN: Partial<Record<string, string>> = {
  UNDEFINED: "No step is defined with these words. Check them against the list of steps.",
  AMBIGUOUS: "More than one step is defined with these words.",
  PENDING: "This step is marked as pending.",
};

export class RunReader {
  private readonly features = new Map<string, Cucumber.Feature>();
  private readonly nodes = new Map<string, Cucumber.Step | Cucumber.Scenario | Cucumber.TableRow>();
  private readonly pickles = new Map<string, { pickle: Cucumber.Pickle; key: string }>();
  private readonly namesakes = new Map<string, number>();
  private readonly hooks = new Map<string, Cucumber.Hook>();
  private readonly attempts = new Map<string, Attempt>();
  /** By test case, in the order of the features. */
  private readonly latest = new Map<string, Attempt>();
  private readonly matrices = new Map<string, Matrix>();
  private readonly standIns = new Set<string>();
  private readonly problems: string[] = [];
  private start: Cucumber.TestRunStarted | undefined;
  private end: Cucumber.TestRunFinished | undefined;

  take(envelope: Cucumber.Envelope): void {
    const { gherkinDocument, pickle, hook, testCase, testCaseStarted, testStepFinished, attachment } = envelope;
    if (gherkinDocument?.feature) {
      this.features.set(gherkinDocument.uri ?? "", gherkinDocument.feature);
      this.index(gherkinDocument.feature.children);
    }
    if (pickle) {
      const name = JSON.stringify([pickle.uri.replaceAll("\\", "/"), pickle.name]);
      this.namesakes.set(name, (this.namesakes.get(name) ?? 0) + 1);
      this.pickles.set(pickle.id, { pickle, key: `${name}${this.namesakes.get(name)}` });
    }
    if (hook) this.hooks.set(hook.id, hook);
    if (testCase) this.latest.set(testCase.id, newAttempt(testCase, 0));
    if (testCaseStarted) {
      const attempt = newAttempt(
        known(this.latest.get(testCaseStarted.testCaseId)).testCase,
        testCaseStarted.attempt + 1,
      );
      this.latest.set(testCaseStarted.testCaseId, attempt);
      this.attempts.set(testCaseStarted.id, attempt);
    }
    if (testStepFinished) {
      const { testCaseStartedId, testStepId, testStepResult } = testStepFinished;
      known(this.attempts.get(testCaseStartedId)).results.set(testStepId, testStepResult);
    }
    if (attachment?.testCaseStartedId && attachment.testStepId) {
      const { attachments } = known(this.attempts.get(attachment.testCaseStartedId));
      attachments.set(attachment.testStepId, [...(attachments.get(attachment.testStepId) ?? []), attachment]);
    }
    const { parseError, testRunHookFinished, testRunFinished } = envelope;
    const problems = [
      parseError && `${parseError.source.uri}: ${parseError.message}`,
      testRunHookFinished?.result.message,
      testRunFinished?.success ? undefined : testRunFinished?.message,
    ];
    this.problems.push(...problems.filter((problem) => problem !== undefined));
    this.start ??= envelope.testRunStarted;
    this.end ??= testRunFinished;
  }

  scenario(testCaseStartedId: string): Scenario {
    return this.describe(known(this.attempts.get(testCaseStartedId)));
  }

  run(label: string): Run {
    const scenarios = [...this.latest.values()].map((attempt) => this.describe(attempt));
    const problems = [...this.problems];
    const isExplained = problems.length || scenarios.some(({ steps }) => steps.some(({ problem }) => problem));
    if (!this.end && !problems.length)
      problems.push("The run was cut short. Scenarios that it did not reach are shown as skipped.");
    else if (!this.end?.success && !isExplained)
      problems.push("Cucumber ended in failure. Its console output gives the cause.");
    return {
      label,
      scenarios,
      problems,
      matrices: [...this.matrices.values()],
      standIns: [...this.standIns],
      started: this.start && millisecondsOf(this.start.timestamp),
      finished: this.end && millisecondsOf(this.end.timestamp),
    };
  }

  private index(children: readonly Cucumber.FeatureChild[]): void {
    for (const { rule, background, scenario } of children) {
      if (rule) this.index(rule.children);
      const rows = scenario?.examples.flatMap(({ tableBody }) => tableBody) ?? [];
      const steps = (scenario ?? background)?.steps ?? [];
      for (const node of [...steps, ...rows, ...(scenario ? [scenario] : [])]) this.nodes.set(node.id, node);
    }
  }

  private describe(attempt: Attempt): Scenario {
    const { pickle, key } = known(this.pickles.get(attempt.testCase.pickleId));
    const all = attempt.testCase.testSteps.map((testStep) => this.describeStep(attempt, testStep, pickle));
    const steps = all.filter((step) => !step.isHook || step.problem || step.notes.length || step.pictures.length);
    const outcomes = steps.filter((step) => !step.isHook || step.problem).map((step) => step.outcome);
    const worst = OUTCOMES.find((outcome) => outcomes.includes(outcome)) ?? "skipped";
    const row = this.nodes.get(pickle.astNodeIds[1] ?? "") as Cucumber.TableRow | undefined;
    const outline = this.nodes.get(pickle.astNodeIds[0] ?? "") as Cucumber.Scenario | undefined;
    // Examples that share a name are told apart by their values. One that was masked in the steps is left out.
    const values = row?.cells.flatMap(({ value }) =>
      value && pickle.steps.some(({ text }) => text.includes(value)) ? value : [],
    );
    const example =
      row && outline?.name === pickle.name ? ` (${values?.join(", ") || `line ${row.location.line}`})` : "";
    return {
      key,
      name: (pickle.name || "Unnamed scenario") + example,
      feature: this.features.get(pickle.uri)?.name || pickle.uri,
      uri: pickle.uri,
      line: (row ?? outline)?.location.line ?? 0,
      tags: [...new Set(pickle.tags.map(({ name }) => name))],
      outcome: worst === "passed" && outcomes.includes("skipped") ? "skipped" : worst,
      attempt: attempt.number,
      steps,
    };
  }

  private describeStep(
    attempt: Attempt,
    { id, pickleStepId, hookId }: Cucumber.TestStep,
    pickle: Cucumber.Pickle,
  ): Step {
    const source = pickle.steps.find((step) => step.id === pickleStepId);
    const hook = this.hooks.get(hookId ?? "");
    const attachments = attempt.attachments.get(id) ?? [];
    const records = attachments.filter(({ mediaType }) => mediaType === RECORD_TYPE).map(readRecord);
    for (const { matrix, standIn } of records) {
      if (matrix) this.matrices.set(JSON.stringify(matrix), matrix);
      if (standIn) this.standIns.add(standIn);
    }
    const failure = records.find((record) => record.failure)?.failure;
    const { status = "SKIPPED", message, exception } = attempt.results.get(id) ?? {};
    const isBefore = hook?.type === "BEFORE_TEST_CASE";
    const couldNotTest = status !== "FAILED" || isBefore || exception?.type === "CouldNotTest";
    const kind = failure?.kind ?? (couldNotTest ? "could not test" : "error");
    const hasProblem = status !== "PASSED" && status !== "SKIPPED";
    const ended: Outcome = kind === "could not test" ? "untested" : "failed";
    const keyword = (this.nodes.get(source?.astNodeIds[0] ?? "") as Cucumber.Step | undefined)?.keyword.trim();
    return {
      keyword: keyword ?? (isBefore ? "Before" : "After"),
      text: source?.text ?? (hook?.name?.startsWith("Earshot") ? "the scenario" : (hook?.name ?? "the scenario")),
      isHook: !source,
      docString: source?.argument?.docString?.content,
      table: source?.argument?.dataTable?.rows.map(({ cells }) => cells.map(({ value }) => value)),
      outcome: hasProblem ? ended : status === "PASSED" ? "passed" : "skipped",
      speech: records.flatMap(({ announcements }) => announcements),
      notes: attachments.filter((each) => each.mediaType === LOG_TYPE && each.fileName !== REPEATED_LOG).map(textOf),
      pictures: attachments
        .filter(
          ({ mediaType, contentEncoding }) =>
            /^image\/(?:png|jpeg|gif|webp)$/.test(mediaType) && contentEncoding === "BASE64",
        )
        .map(({ mediaType, body, fileName }) => ({
          caption:
            failure?.pictures.find(({ file }) => file === fileName)?.caption ??
            fileName ??
            "A picture that the step attached",
          mediaType,
          base64: body,
        })),
      problem: hasProblem
        ? {
            kind,
            message: (kind === "error" ? message : exception?.message) ?? message ?? NOT_RUN[status] ?? status,
            findings: failure?.findings ?? [],
          }
        : undefined,
    };
  }
}

function newAttempt(testCase: Cucumber.TestCase, number: number): Attempt {
  return { testCase, number, results: new Map(), attachments: new Map() };
}

function known<Value>(value: Value | undefined): Value {
  if (value) return value;
  throw new CouldNotTest("A message refers to one that is missing.");
}

function textOf({ body, contentEncoding }: Cucumber.Attachment): string {
  return contentEncoding === "BASE64" ? Buffer.from(body, "base64").toString() : body;
}

function readRecord(attachment: Cucumber.Attachment): StepRecord {
  const record: StepRecord = JSON.parse(textOf(attachment));
  if (record.version <= RECORD_VERSION) return record;
  throw new CouldNotTest(
    `Its format is version ${record.version}, and this release reads up to ${RECORD_VERSION}. Update Earshot.`,
  );
}

function millisecondsOf({ seconds, nanos }: Cucumber.Timestamp): number {
  return seconds * 1000 + nanos / 1e6;
}
