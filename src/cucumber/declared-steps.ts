// Reads a step's text as Cucumber would, where Cucumber is not running it.
import { CucumberExpression, ParameterType, ParameterTypeRegistry } from "@cucumber/cucumber-expressions";
import { ACTIONS } from "../actions";
import {
  type Action,
  type Call,
  callFor,
  checkAttached,
  findWrongAttachment,
  type Wording,
  wordingsOf,
} from "../actions/action";
import { PARAMETER_TYPES } from "../actions/inputs";
import { CouldNotTest } from "../errors";
import { Vocabulary } from "./vocabulary";

interface Declared {
  vocabulary: Vocabulary;
  steps: { action: Action; wording: Wording; expression: CucumberExpression }[];
}

let declared: Declared | undefined;

function declare(): Declared {
  const [registry, vocabulary] = [new ParameterTypeRegistry(), new Vocabulary()];
  for (const [name, { pattern, read }] of Object.entries(PARAMETER_TYPES)) {
    registry.defineParameterType(new ParameterType<unknown>(name, pattern, null, read));
  }
  const steps = ACTIONS.flatMap((action) =>
    wordingsOf(action).map((wording) => ({
      action,
      wording,
      expression: new CucumberExpression(wording.expression, registry),
    })),
  );
  for (const { expression } of steps) vocabulary.add(expression);
  return { vocabulary, steps };
}

/**
 * The call that one of Earshot's steps makes, also if the step has a slip that a run mends. `text` has no keyword,
 * and `under` is its table or doc string. `action.reaches(given)` then tells what in it may be secret.
 */
export function readStep(text: string, under?: string[][] | string): Call | undefined {
  declared ??= declare();
  const mended = declared.vocabulary.mend(text);
  for (const { action, wording, expression } of declared.steps) {
    const values = expression.regexp.test(mended) && expression.match(mended)?.map((each) => each.getValue(undefined));
    if (values) return callFor(action, wording, [...values, under]);
  }
  return undefined;
}

/** As `readStep`, for a step that is to run. It may have its keyword. */
export function requireStep(line: string, under?: string[][] | string): Call {
  const text = line.trim().replace(/^(?:given|when|then|and|but|\*)\s+/i, "");
  const call = readStep(text, under);
  if (!call) throw new CouldNotTest(declared?.vocabulary.suggest([text]).join("\n") ?? "");
  checkAttached(call, under);
  return call;
}

/** As `findWrongAttachment`, before a run. Cucumber's own words for the fault are for programmers. */
export function describeWrongAttachment(text: string, under?: string[][] | string): string | undefined {
  const call = readStep(text, under);
  return call && findWrongAttachment(call, under);
}
