// Turns the controls that an audit operated into scenarios. Each is run before it is written, under the audit's guard.
import type { Operated } from "../audit/operating/exploration";
import { quoted } from "../recording/gherkin";
import type { Announcement } from "../speech/announcement";
import { tidy, toWords } from "../speech/words";

export interface Scenario {
  name: string;
  /** What is wrong, for a known issue. */
  problem?: string;
  /** Each with its keyword. */
  steps: string[];
}

/** Runs steps on a fresh page. Tells how many passed, and what had been heard by then. Nothing if it could not test. */
export type Rehearse = (steps: string[]) => Promise<{ passed: number; speech: Announcement[] } | undefined>;

const when = (steps: string[]): string[] => steps.map((step) => `When ${step}`);

function hearing(text: string): string[] {
  const words = toWords(text).length > 0 && !/[\p{Cc}\p{Cs}]/u.test(tidy(text)) && quoted(tidy(text));
  return words ? [`Then the announcement should include ${words}`] : [];
}

function titleOf({ target, stepsBefore }: Operated): string {
  const opener = stepsBefore.findLast((step) => step.includes(' the "'))?.replace(/^.*? (?=the )/, "");
  return `T${target.slice(1)}${opener ? `, after ${opener},` : ""}`;
}

/** Only what is said twice alike is expected, which leaves out times and random numbers. */
async function soundScenario(control: Operated, rehearse: Rehearse): Promise<Scenario | undefined> {
  const acting = when([...control.stepsBefore, ...control.steps]);
  const again = await rehearse(acting);
  if (again?.passed !== acting.length) return undefined;
  const first = control.speech.map(({ neutral }) => neutral);
  const expected = [...new Set(again.speech.map(({ neutral }) => neutral))].flatMap((text) => {
    if (first.includes(text)) return hearing(text);
    const [stable = ""] = text.split(/\S*\d\S*/).sort((a, b) => b.length - a.length);
    return first.some((each) => each.includes(stable)) ? hearing(stable) : [];
  });
  if (!expected.length) return undefined;
  const steps = [...acting, ...expected];
  const closing = control.opensLayer ? ['When I press "Escape"', `Then focus should be on ${control.target}`] : [];
  const { passed = 0 } = (await rehearse([...steps, ...closing])) ?? {};
  if (passed < steps.length) return undefined;
  return {
    name: `${titleOf(control)} says what it does`,
    steps: passed === steps.length + closing.length ? [...steps, ...closing] : steps,
  };
}

/** It expects what the mended page would do, and must fail at that very step. */
async function knownIssue(
  control: Operated,
  fault: Operated["faults"][number],
  rehearse: Rehearse,
): Promise<Scenario | undefined> {
  const { rule, problem, unheard, steps } = fault;
  const wanted = unheard
    ? hearing(unheard)
    : /focus-lost|returns-focus/.test(rule)
      ? ["Then focus should not be lost"]
      : [];
  const tries = [
    ...(wanted.length ? [[...when([...control.stepsBefore, ...steps]), ...wanted]] : []),
    [...when(control.stepsBefore), `Then ${control.target} should announce what it does`],
  ];
  for (const each of tries) {
    if ((await rehearse(each))?.passed === each.length - 1)
      return { name: `${titleOf(control)} ${AIMS[rule] ?? "says what it does"}`, problem, steps: each };
  }
  return undefined;
}

const AIMS: Record<string, string> = {
  "state-missing": "says its state",
  "state-stale": "says its state",
  "error-unheard": "has the form's errors spoken",
  "focus-lost": "keeps focus on the page",
  "mouse-only": "answers to the keyboard",
  "change-on-input": "stays on the page",
  "dialog-takes-focus": "moves focus into its dialog",
  "dialog-holds-focus": "opens a dialog that holds focus",
  "dialog-returns-focus": "gets focus back",
};

/** Also gives the controls that have no scenario. */
export async function scenariosFor(
  operated: Operated[],
  rehearse: Rehearse,
): Promise<{ scenarios: Scenario[]; left: string[] }> {
  const scenarios: Scenario[] = [];
  const left: string[] = [];
  for (const control of operated.filter(({ leadsAway, faults }) => faults.length || !leadsAway)) {
    const made: (Scenario | undefined)[] = [];
    for (const fault of control.faults) made.push(await knownIssue(control, fault, rehearse));
    if (!control.faults.length) made.push(control.speech.length ? await soundScenario(control, rehearse) : undefined);
    scenarios.push(...made.filter((scenario) => !!scenario));
    if (made.includes(undefined))
      left.push(
        `${control.target}: ${control.faults[0]?.problem ?? "It had nothing to say, or said something else each time."}`,
      );
  }
  // Following a link would test another page.
  const leaving = operated.filter(
    ({ leadsAway, faults, stepsBefore }) => leadsAway && !faults.length && !stepsBefore.length,
  );
  const steps = leaving.map(({ target, role }) => `Then ${target} should be announced as "${role}"`);
  const { passed = 0 } = (steps.length > 0 && (await rehearse(steps))) || {};
  if (passed)
    scenarios.push({ name: "The controls that lead to other pages are announced", steps: steps.slice(0, passed) });
  left.push(...leaving.slice(passed).map(({ target }) => `${target}: It was not found a second time.`));
  return { scenarios, left };
}

export function featureText(title: string, address: string, scenarios: Scenario[], left: string[]): string {
  const line = (text: string): string => tidy(text.replace(/\p{Cc}/gu, " "));
  const written = scenarios.flatMap(({ name, problem, steps }) => [
    "",
    ...(problem ? [`  # ${line(problem)}`, "  @known-issue"] : []),
    `  Scenario: ${line(name)}`,
    ...steps.map((step, at) => `    ${steps[at - 1]?.slice(0, 4) === step.slice(0, 4) ? `And${step.slice(4)}` : step}`),
  ]);
  const notes = left.length
    ? ["", "  # These controls have no scenario:", ...left.map((each) => `  # - ${line(each)}`)]
    : [];
  return [
    `Feature: ${line(title)}`,
    "",
    "  Background:",
    `    Given I am on ${quoted(address)}`,
    ...written,
    ...notes,
    "",
  ].join("\n");
}
