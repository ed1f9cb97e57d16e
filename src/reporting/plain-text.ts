// Speech and failures as plain text, for the console, JUnit and tickets.
import { describeMatrix } from "../readers/matrix";
import type { Announcement } from "../speech/announcement";
import { printable } from "./printable";
import { OUTCOME_WORDS, type Run, type Scenario, type Step } from "./run";

/** How much of the transcript a failure repeats. Each step's own speech is always given whole. */
const MOST_REPEATED = 200;

/** How much of each step's speech a ticket repeats. */
const MOST_IN_TICKET = 20;

export type Spoken = Pick<Announcement, "text" | "cutOffBy" | "belongsTo">;

/** Why the speech satisfies no expectation, if it does not. */
export function doubtsAbout({ cutOffBy, belongsTo }: Spoken): string[] {
  return [...(cutOffBy ? [`cut off by ${cutOffBy}`] : []), ...(belongsTo ? [`came late, after ${belongsTo}`] : [])];
}

/** `quote` goes on both sides of the reader's own words. */
export function describeSpoken(spoken: Spoken, quote = '"'): string {
  const doubts = doubtsAbout(spoken).join("; ");
  return `${quote}${spoken.text}${quote}${doubts && ` (${doubts})`}`;
}

export function describeTranscript(speech: Spoken[]): string {
  if (!speech.length) return "Transcript so far: nothing was heard.";
  const omitted = speech.length > MOST_REPEATED ? `, last ${MOST_REPEATED} of ${speech.length}` : "";
  const lines = speech.slice(-MOST_REPEATED).map((spoken) => `  ${describeSpoken(spoken)}`);
  return [`Transcript so far${omitted}:`, ...lines].join("\n");
}

export function describeKnownIssue({ knownIssue }: Pick<Scenario, "knownIssue">): string {
  return `Known issue${knownIssue?.tickets.length ? ` (${knownIssue.tickets.join(", ")})` : ""}`;
}

/** The file and line of a step. A hook has only its scenario's. */
export function placeOf({ uri, line }: Scenario, step?: Step): string {
  return `${uri}:${step?.line ?? line}`;
}

/** Each step that went wrong, with its place and its message. */
export function describeProblem(scenario: Scenario): string[] {
  return scenario.steps.flatMap((step) =>
    step.problem
      ? [`${step.keyword} ${step.text} # ${placeOf(scenario, step)}`, step.problem.message.replace(/^/gm, "  ")]
      : [],
  );
}

/** All that a developer needs to repeat a failure: the steps up to it, what each said, and what went wrong. */
export function describeForTicket(scenario: Scenario, { matrices }: Run): string {
  const { name, feature, outcome, tags, steps } = scenario;
  const reached = steps.slice(0, steps.findLastIndex(({ problem }) => problem) + 1);
  const lines = reached
    .filter(({ isHook }) => !isHook)
    .flatMap(({ keyword, text, docString, table, speech }, index) => [
      `${index + 1}. ${keyword} ${text}`,
      ...[
        ...(docString?.split("\n") ?? table?.map((cells) => `| ${cells.join(" | ")} |`) ?? []),
        ...speech.slice(0, MOST_IN_TICKET).map((spoken) => `Heard ${describeSpoken(spoken)}`),
        ...(speech.length > MOST_IN_TICKET ? [`And ${speech.length - MOST_IN_TICKET} more announcements`] : []),
      ].map((line) => `   ${line}`),
    ]);
  const readers = matrices.map(describeMatrix);
  const problems = steps.flatMap(({ problem }) => problem?.message.split("\n") ?? []);
  return printable(
    [
      `${OUTCOME_WORDS[outcome]}: ${name}`,
      `Feature: ${feature}`,
      `Where: ${placeOf(
        scenario,
        steps.find(({ problem }) => problem),
      )}`,
      ...(readers.length ? [`Tested with: ${readers.join("; ")}`] : []),
      ...(tags.length ? [`Tags: ${tags.join(" ")}`] : []),
      "",
      ...problems.filter((line) => !readers.includes(line)),
      "",
      "Steps:",
      ...lines,
    ].join("\n"),
  );
}
