// A recorded visit as a feature file. It is masked only now, because a secret may be learnt after it was heard.
import { ACTING } from "../actions/acting";
import type { Call } from "../actions/action";
import { describeMatrix } from "../readers/matrix";
import type { Announcement } from "../speech/announcement";
import { tidy, toWords } from "../speech/words";
import { maskedSpeech } from "../visit/output";
import type { Target } from "../visit/target";
import type { Visit } from "../visit/visit";
import { quoted, table } from "./gherkin";
import { stepFor } from "./step-text";

export interface Entry {
  call: Call;
  speech: Announcement[];
}

export interface Feature {
  text: string;
  /** The environment variables that it types, and what they must hold. */
  secrets: Record<string, string>;
}

/** Each is a word of its own to the matcher, and none belongs in a text file. */
const UNWRITABLE = /[\p{Cc}\p{Cs}\ufffd]/u;

export function writeFeature(visit: Visit, entries: Entry[], name?: string, folder?: string): Feature {
  const { secrets } = visit;
  // This learns of any password that was on show.
  maskedSpeech(visit, visit.log.all);
  const variables = new Map<string, string>();
  const notes = new Set([`Recorded with ${describeMatrix(visit.matrix)}.`]);

  function variableFor(secret: string): string {
    const variable = variables.get(secret) ?? `TEST_PASSWORD${variables.size ? `_${variables.size + 1}` : ""}`;
    variables.set(secret, variable);
    notes.add(`Before a run, set the environment variable ${variable} to what was typed.`);
    return variable;
  }

  function masked(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(masked);
    if (typeof value !== "string" || secrets.mask(value) === value) return value;
    notes.add("A secret was masked in a step. docs/settings.md has other ways to sign in.");
    return secrets.mask(value);
  }

  function maskedTarget(target: Target): Target {
    return { ...target, name: masked(target.name) as string, scope: target.scope && maskedTarget(target.scope) };
  }

  function safe({ action, given }: Call): Call {
    const { typed, keys, variable } = action.reaches(given);
    if (typed && secrets.mask(typed.text) !== typed.text)
      return safe({ action: ACTING.typeSecret, given: { variable: variableFor(typed.text), target: given.target } });
    const values = Object.entries(given).map(([input, value]) => {
      const kind = action.inputs?.[input]?.kind;
      if (kind === "target") return [input, value && maskedTarget(value as Target)];
      return [input, kind === "fixed" || value === keys || value === variable ? value : masked(value)];
    });
    return { action, given: Object.fromEntries(values) };
  }

  const lines = entries.flatMap(({ call, speech }, index) => {
    const [step, ...under] = stepFor(safe(call), folder);
    const keyword = index ? (call.action.kind === "check" ? "Then" : "When") : "Given";
    return [`${keyword} ${step}`, ...under, ...expectation(visit, speech)];
  });
  const title = visit.log.all.find(({ cause }) => cause === "page load")?.text;
  const heading = (text: string): string => tidy(secrets.mask(text).split(UNWRITABLE).join(" "));
  const text = [
    ...[...notes].map((note) => `# ${note}`),
    `Feature: ${heading(title ?? "A recorded visit")}`,
    "",
    `  Scenario: ${heading(name ?? "") || "A recorded visit"}`,
    ...lines.map((line) => `    ${line}`),
    "",
  ].join("\n");
  return { text, secrets: Object.fromEntries([...variables].map(([secret, variable]) => [variable, secret])) };
}

/** In neutral wording, which every reader matches. Speech that holds a secret, or was cut off, is left out. */
function expectation({ secrets }: Visit, speech: Announcement[]): string[] {
  const texts = speech
    .filter(({ cutOffBy }) => !cutOffBy)
    .filter(({ text, neutral }) => secrets.mask(text) === text && secrets.mask(neutral) === neutral)
    .flatMap(({ neutral }) => tidy(neutral.replace(/\p{Bidi_Control}/gu, "")).split(UNWRITABLE))
    .map(tidy)
    .filter((text) => toWords(text).length);
  const only = texts.length === 1 && quoted(texts[0] as string);
  if (only) return [`Then the announcement should include ${only}`];
  return texts.length ? ["Then I should hear, in order:", ...table(texts)] : [];
}
