// junit.xml. Cucumber's own formatter has no errored case and no tags, and "]]>" in a message breaks its XML.
import { type Content, type Markup, html as xml } from "./html/markup";
import { describeKnownIssue, describeProblem, describeTranscript } from "./plain-text";
import { printable } from "./printable";
import { OUTCOME_WORDS, type Run, type Scenario, withOutcome } from "./run";

/** `printable` deals with the other characters that XML forbids: https://www.w3.org/TR/xml/#charsets */
const NOT_XML = /[\p{Cs}\ufffe\uffff]/gu;

export function renderJunit({ scenarios, problems, started, finished }: Run): string {
  const count = (outcome: Scenario["outcome"]): number => withOutcome(scenarios, outcome).length;
  const ofRun = problems.length ? 1 : 0;
  const suite = attributes({
    name: "Cucumber",
    time: started && finished ? seconds(finished - started) : 0,
    tests: scenarios.length + ofRun,
    skipped: count("skipped") + count("known"),
    failures: count("failed"),
    errors: count("untested") + ofRun,
    timestamp: started ? new Date(started).toISOString() : undefined,
  });
  const { source } = xml`<?xml version="1.0" encoding="UTF-8"?>
<testsuite${suite}>
${ofRun > 0 && runCase(problems.join("\n"))}${scenarios.map(scenarioCase)}</testsuite>
`;
  return printable(source.replace(/\r\n/g, "\n")).replace(NOT_XML, "\ufffd");
}

function runCase(message: string): Markup {
  return xml`  <testcase classname="Earshot" name="The run completes" time="0">
    <error${attributes({ type: "CouldNotTest", message })}>${message}</error>
  </testcase>\n`;
}

function scenarioCase(scenario: Scenario): Markup {
  const { feature, name, uri, line, milliseconds, tags, knownIssue, steps } = scenario;
  const properties = [
    ...tags.map((value) => ({ name: "tag", value })),
    ...(knownIssue ? [{ name: "known-issue", value: knownIssue.tickets.join(", ") || "no ticket" }] : []),
  ].map((property) => xml`      <property${attributes(property)}/>\n`);
  const lines = steps.map(({ outcome, keyword, text }) => `${OUTCOME_WORDS[outcome]}: ${keyword} ${text}`);
  return xml`  <testcase${attributes({ classname: feature, name, file: uri, line, time: seconds(milliseconds) })}>
${properties.length > 0 && xml`    <properties>\n${properties}    </properties>\n`}${result(scenario)}    <system-out>${lines.join("\n")}</system-out>
  </testcase>\n`;
}

function result(scenario: Scenario): Content {
  const { outcome, steps } = scenario;
  if (outcome === "passed") return false;
  if (outcome === "skipped") {
    return xml`    <skipped${attributes({ message: steps.flatMap(({ notes }) => notes)[0] })}/>\n`;
  }
  const problem = steps.find((step) => step.outcome === outcome)?.problem;
  const element = { failed: "failure", untested: "error", known: "skipped" }[outcome];
  const about =
    outcome === "known"
      ? { message: `${describeKnownIssue(scenario)}. ${problem?.message}` }
      : { type: outcome === "untested" ? "CouldNotTest" : problem?.type, message: problem?.message };
  const heard = describeTranscript(steps.flatMap(({ speech }) => speech));
  return xml`    <${element}${attributes(about)}>${describeProblem(scenario).join("\n")}\n\n${heard}</${element}>\n`;
}

/** A parser reads a bare line break in an attribute as a space. */
function attributes(values: Record<string, string | number | undefined>): Content {
  return Object.entries(values).map(([name, value]) => {
    const lines = String(value).split("\n");
    return value !== undefined && xml` ${name}="${lines.map((line, index) => [index > 0 && xml`&#10;`, line])}"`;
  });
}

function seconds(milliseconds: number): number {
  return Math.round(milliseconds) / 1000;
}
