import { type Envelope, type TestStepResult, TestStepResultStatus, TimeConversion } from "@cucumber/messages";
import { describeInterruption } from "./interruption";

/** The messages that end a run which is stuck in a step. That step fails, and those after it are skipped. */
export function closingMessages(envelopes: Envelope[]): Envelope[] {
  const all = <Kind extends keyof Envelope>(kind: Kind) => envelopes.flatMap((envelope) => envelope[kind] ?? []);
  if (all("testRunFinished").length) return [];
  const timestamp = TimeConversion.millisecondsSinceEpochToTimestamp(Date.now());
  const duration = { seconds: 0, nanos: 0 };
  const message = `Could not test: ${describeInterruption()}`;
  const failed = { status: TestStepResultStatus.FAILED, message, exception: { type: "CouldNotTest", message } };
  const ended = new Set(all("testCaseFinished").map(({ testCaseStartedId }) => testCaseStartedId));

  const closing = all("testCaseStarted").flatMap(({ id: testCaseStartedId, testCaseId }): Envelope[] => {
    if (ended.has(testCaseStartedId)) return [];
    const reached = (kind: "testStepStarted" | "testStepFinished"): string[] =>
      all(kind).flatMap((step) => (step.testCaseStartedId === testCaseStartedId ? step.testStepId : []));
    const [started, finished] = [reached("testStepStarted"), reached("testStepFinished")];
    const left = all("testCase")
      .flatMap(({ id, testSteps }) => (id === testCaseId ? testSteps : []))
      .filter(({ id }) => !finished.includes(id));
    const steps = left.flatMap(({ id: testStepId }, index): Envelope[] => {
      const step = { testCaseStartedId, testStepId, timestamp };
      const testStepResult: TestStepResult = {
        duration,
        ...(index ? { status: TestStepResultStatus.SKIPPED } : failed),
      };
      const start = started.includes(testStepId) ? [] : [{ testStepStarted: step }];
      return [...start, { testStepFinished: { ...step, testStepResult } }];
    });
    return [...steps, { testCaseFinished: { testCaseStartedId, timestamp, willBeRetried: false } }];
  });
  const [start] = all("testRunStarted");
  const opening = start ? [] : [{ testRunStarted: { timestamp } }];
  return [...opening, ...closing, { testRunFinished: { testRunStartedId: start?.id, timestamp, success: false } }];
}
