// A recorded visit as a feature file. It is masked only now, because a secret may be learnt after it was heard.
import { describeMatrix } from "../readers/matrix";
import type { Announcement } from "../speech/announcement";
import { tidy, toWords } from "../speech/words";
import { maskedSpeech } from "../visit/output";
import type { Visit } from "../visit/visit";
import { type Action, stepFor } from "./actions";
import { quoted, table } from "./gherkin";

export interface Entry {
  action: Action;
  speech: Announcement[];
}

export interface Feature {
  text: string;
  /** The environment variables that it types, and what they must hold. */
  secrets: Record<string, string>;
}

/** Each is a word of its own to the matcher, and none belongs in a text file. */
const UNWRITABLE = /[\p{Cc}\p{Cs}\ufffd]/u;

export function writeFeature(visit: Visit, entries: Entry[], name?: string): Feature {
  const { secrets } = visit;
  // This learns of any password that was on show.
  maskedSpeech(visit, visit.log.all);
  const variables = new Map<string, string>();
  const notes = new Set([`Recorded with ${describeMatrix(visit.matrix)}.`]);

  function stepOf(action: Action): string[] {
    if (!("text" in action)) return stepFor(action) ?? [];
    const text = action.do === "press" ? action.text : secrets.mask(action.text);
    if (action.do === "type" && text !== action.text) {
      const variable = variables.get(action.text) ?? `TEST_PASSWORD${variables.size ? `_${variables.size + 1}` : ""}`;
      variables.set(action.text, variable);
      notes.add(`Before a run, set the environment variable ${variable} to what was typed.`);
      return [`I type the secret "${variable}"`];
    }
    if (text !== action.text) notes.add("A secret was masked in a step. docs/settings.md has other ways to sign in.");
    return stepFor({ ...action, text }) ?? [];
  }

  const lines = entries.flatMap(({ action, speech }, index) => {
    const [step, ...argument] = stepOf(action);
    return [`${index ? "When" : "Given"} ${step}`, ...argument, ...expectation(visit, speech)];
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

/** In neutral wording, which every reader matches. Speech that holds a secret is left out. */
function expectation({ secrets }: Visit, speech: Announcement[]): string[] {
  const texts = speech
    .filter(({ text, neutral }) => secrets.mask(text) === text && secrets.mask(neutral) === neutral)
    .flatMap(({ neutral }) => tidy(neutral.replace(/\p{Bidi_Control}/gu, "")).split(UNWRITABLE))
    .map(tidy)
    .filter((text) => toWords(text).length);
  const only = texts.length === 1 && quoted(texts[0] as string);
  if (only) return [`Then the announcement should include ${only}`];
  return texts.length ? ["Then I should hear, in order:", ...table(texts)] : [];
}
