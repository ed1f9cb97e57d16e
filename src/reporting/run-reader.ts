// Turns Cucumber's messages into a run.
import type * as Cucumber from "@cucumber/messages";
import { CouldNotTest } from "../errors";
import type { Matrix } from "../readers/matrix";
import type { Announcement } from "../speech/announcement";
import { Identities, type Identity, nameOf, type Origin } from "./identity";
import { LOG_TYPE, RECORD_TYPE, RECORD_VERSION, REPEATED_LOG, SHARD_TYPE, type Shard, type StepRecord } from "./record";
import { OUTCOMES, type Outcome, type Problem, type Run, type Scenario, type Step } from "./run";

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

/** A line of a stack trace that is in no code of the team's. */
const LIBRARY_FRAME = /\n +at [^\n]*(?:node_modules[\\/]|node:)[^\n]*/g;

export class RunReader {
  private readonly steps = new Map<string, Cucumber.Step>();
  /** By the id of a scenario, or of a row of its examples. */
  private readonly origins = new Map<string, Origin>();
  private readonly identities = new Identities();
  private readonly pickles = new Map<string, { pickle: Cucumber.Pickle; origin: Origin; identity: Identity }>();
  private readonly hooks = new Map<string, Cucumber.Hook>();
  private readonly attempts = new Map<string, Attempt>();
  /** By test case, in the order of the features. */
  private readonly latest = new Map<string, Attempt>();
  private readonly matrices = new Map<string, Matrix>();
  private readonly standIns = new Set<string>();
  private readonly problems: string[] = [];
  private shard: Shard | undefined;
  private start: Cucumber.TestRunStarted | undefined;
  private end: Cucumber.TestRunFinished | undefined;

  take(envelope: Cucumber.Envelope): void {
    const { gherkinDocument, pickle, hook, testCase, testCaseStarted, testStepFinished, attachment } = envelope;
    if (gherkinDocument?.feature) {
      const { name, children } = gherkinDocument.feature;
      this.index(children, { feature: name || (gherkinDocument.uri ?? "") });
    }
    if (pickle) {
      const origin = known(this.origins.get(pickle.astNodeIds.at(-1) ?? ""));
      this.pickles.set(pickle.id, { pickle, origin, identity: this.identities.identify(pickle, origin) });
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
    if (attachment?.mediaType === SHARD_TYPE) this.shard = JSON.parse(attachment.body);
    const { parseError, undefinedParameterType, testRunHookFinished, testRunFinished } = envelope;
    const problems = [
      parseError && `${parseError.source.uri}: ${parseError.message}`,
      undefinedParameterType &&
        `The step "${undefinedParameterType.expression}" has an undefined parameter type, {${undefinedParameterType.name}}.`,
      testRunHookFinished?.result.message,
      testRunFinished?.success ? undefined : (testRunFinished?.message ?? testRunFinished?.exception?.message),
    ];
    this.problems.push(...problems.filter((problem) => problem !== undefined));
    this.start ??= envelope.testRunStarted;
    this.end ??= testRunFinished;
  }

  scenario(testCaseStartedId: string): Scenario {
    return this.describe(known(this.attempts.get(testCaseStartedId)));
  }

  step({ testCaseStartedId, testStepId }: Cucumber.TestStepFinished): Step {
    const attempt = known(this.attempts.get(testCaseStartedId));
    return this.describeStep(attempt, known(attempt.testCase.testSteps.find(({ id }) => id === testStepId)));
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
      shard: this.shard,
      matrices: [...this.matrices.values()],
      standIns: [...this.standIns],
      started: this.start && millisecondsOf(this.start.timestamp),
      finished: this.end && millisecondsOf(this.end.timestamp),
    };
  }

  private index(children: readonly Cucumber.FeatureChild[], parent: Origin): void {
    for (const { rule, background, scenario } of children) {
      if (rule) this.index(rule.children, { ...parent, rule: rule.name });
      for (const step of (scenario ?? background)?.steps ?? []) this.steps.set(step.id, step);
      if (scenario) this.origins.set(scenario.id, { ...parent, scenario });
      for (const { tableHeader: header, tableBody } of scenario?.examples ?? []) {
        for (const row of tableBody) this.origins.set(row.id, { ...parent, scenario, header, row });
      }
    }
  }

  private describe(attempt: Attempt): Scenario {
    const { pickle, origin, identity } = known(this.pickles.get(attempt.testCase.pickleId));
    const heard: Announcement[] = [];
    const all = attempt.testCase.testSteps.map((testStep) => this.describeStep(attempt, testStep, heard));
    const steps = all.filter((step) => !step.isHook || step.problem || step.notes.length || step.pictures.length);
    const outcomes = steps.filter((step) => !step.isHook || step.problem).map((step) => step.outcome);
    const worst = OUTCOMES.find((outcome) => outcomes.includes(outcome)) ?? "skipped";
    const durations = [...attempt.results.values()].map(({ duration }) => (duration ? millisecondsOf(duration) : 0));
    return {
      ...identity,
      name: nameOf(pickle, origin),
      feature: origin.feature,
      uri: pickle.uri,
      line: (origin.row ?? origin.scenario)?.location.line ?? 0,
      tags: [...new Set(pickle.tags.map(({ name }) => name))],
      outcome: worst === "passed" && outcomes.includes("skipped") ? "skipped" : worst,
      attempt: attempt.number,
      milliseconds: durations.reduce((sum, each) => sum + each, 0),
      knownIssue: steps.find((step) => step.knownIssue)?.knownIssue,
      steps,
    };
  }

  /** `heard` gathers the scenario's speech, since a record may restate some that came before it. */
  private describeStep(
    attempt: Attempt,
    { id, pickleStepId, hookId }: Cucumber.TestStep,
    heard: Announcement[] = [],
  ): Step {
    const { pickle } = known(this.pickles.get(attempt.testCase.pickleId));
    const source = pickle.steps.find((step) => step.id === pickleStepId);
    const hook = this.hooks.get(hookId ?? "");
    const attachments = attempt.attachments.get(id) ?? [];
    const records = attachments.filter(({ mediaType }) => mediaType === RECORD_TYPE).map(readRecord);
    for (const { matrix, standIn, announcements, restated = [] } of records) {
      for (const { index, ...doubts } of restated) Object.assign(heard[index] ?? {}, doubts);
      for (const announcement of announcements) heard.push(announcement);
      if (matrix) this.matrices.set(JSON.stringify(matrix), matrix);
      if (standIn) this.standIns.add(standIn);
    }
    const failure = records.find((record) => record.failure)?.failure;
    const result = attempt.results.get(id);
    const isBefore = hook?.type === "BEFORE_TEST_CASE";
    // A team's own hook may have failed the step after it was excused.
    const knownIssue = result?.status === "SKIPPED" ? records.find((each) => each.knownIssue)?.knownIssue : undefined;
    const hasProblem = result && (knownIssue || (result.status !== "PASSED" && result.status !== "SKIPPED"));
    const problem = hasProblem ? problemOf(result, failure, isBefore) : undefined;
    const ended: Outcome = knownIssue ? "known" : problem?.kind === "could not test" ? "untested" : "failed";
    const written = this.steps.get(source?.astNodeIds[0] ?? "");
    return {
      keyword: written?.keyword.trim() ?? (isBefore ? "Before" : "After"),
      text: source?.text ?? (hook?.name?.startsWith("Earshot") ? "the scenario" : (hook?.name ?? "the scenario")),
      isHook: !source,
      isCheck: source?.type === "Outcome",
      line: written?.location.line,
      docString: source?.argument?.docString?.content,
      table: source?.argument?.dataTable?.rows.map(({ cells }) => cells.map(({ value }) => value)),
      outcome: problem ? ended : result?.status === "PASSED" ? "passed" : "skipped",
      speech: records.flatMap(({ announcements }) => announcements),
      advice: records.flatMap(({ advice = [] }) => advice),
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
      problem,
      knownIssue,
    };
  }
}

function problemOf(result: Cucumber.TestStepResult, failure: StepRecord["failure"], isBefore: boolean): Problem {
  const { status, message, exception } = result;
  const type = exception?.type;
  const couldNotTest = status !== "FAILED" || isBefore || type === "CouldNotTest";
  const kind = failure?.kind ?? (type === "KnownIssueGone" ? "issue gone" : couldNotTest ? "could not test" : "error");
  const text = kind === "error" ? message?.replace(LIBRARY_FRAME, "") : exception?.message;
  return { kind, type, message: text ?? message ?? NOT_RUN[status] ?? status, findings: failure?.findings ?? [] };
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
