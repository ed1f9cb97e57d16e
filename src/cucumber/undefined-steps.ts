import type { Envelope, PickleStep } from "@cucumber/messages";
import type { Vocabulary } from "./vocabulary";

/** Gives a watcher of messages that puts the nearest real step into an undefined step's result, for every report. */
export function explainUndefinedSteps(vocabulary: Vocabulary): (envelope: Envelope) => void {
  const steps = new Map<string, PickleStep | undefined>();
  return ({ pickle, testCase, testStepFinished }) => {
    for (const step of pickle?.steps ?? []) steps.set(step.id, step);
    for (const { id, pickleStepId = "", stepDefinitionIds } of testCase?.testSteps ?? []) {
      if (stepDefinitionIds?.length === 0) steps.set(id, steps.get(pickleStepId));
    }
    if (testStepFinished?.testStepResult.status !== "UNDEFINED") return;
    const nearest = vocabulary.nearest(steps.get(testStepFinished.testStepId)?.text ?? "")?.step;
    testStepFinished.testStepResult.message = `No step is defined with these words.\nThe nearest real step is: ${nearest}`;
  };
}
