// Slips that Gherkin accepts in silence, and that would leave something untested.
import { dialects } from "@cucumber/gherkin";
import type {
  Background,
  FeatureChild,
  GherkinDocument,
  ParseError,
  RuleChild,
  Scenario,
  Tag,
} from "@cucumber/messages";
import { distance } from "fastest-levenshtein";
import { describeWrongAttachment } from "./declared-steps";
import { describeBadTag } from "./known-issues";
import { findStrayPlaceholders } from "./placeholders";
import type { Vocabulary } from "./vocabulary";

interface Described {
  location: { line: number };
  description: string;
  tags?: readonly Tag[];
}

interface Keywords {
  steps: string[];
  headings: string[];
  outlines: readonly string[];
}

const LOOKS_LIKE_A_STEP = 0.75;

/** Each fault as "file:line: cause and remedy". */
export function findFaults({ uri, feature }: GherkinDocument, source: string, vocabulary: Vocabulary): string[] {
  const faults: string[] = [];
  const report = (line: number, message: string): number => faults.push(`${uri}:${line}: ${message}`);
  const lines = source.split(/\r?\n/).map((line) => line.trim());
  const garbled = lines.findIndex((line) => line.includes("\ufffd"));
  if (garbled >= 0) report(garbled + 1, "This file is not UTF-8, so some characters were lost. Save it as UTF-8.");
  if (/\r(?!\n)/.test(source))
    return [`${uri}:1: Lines in this file end in CR alone. Save it with LF or CRLF line endings.`];
  if (!feature) return faults;
  const keywords = keywordsOf(feature.language);

  function checkTags({ tags = [] }: Described): void {
    for (const { name, location } of tags) {
      const fault = describeBadTag(name);
      if (fault) report(location.line, fault);
    }
  }

  function checkDescription({ location, description }: Described, takesSteps: boolean): boolean {
    const prose = description.split("\n").map((line) => line.trim());
    for (const [index, text] of prose.entries()) {
      if (!text) continue;
      const following = prose.slice(index + 1).find(Boolean) ?? "";
      const fault =
        swallowedHeading(text, following, keywords) ??
        swallowedStep(text, takesSteps, index === 0, keywords, vocabulary);
      if (!fault) continue;
      report(lines.indexOf(text, location.line) + 1, fault);
      return true;
    }
    return false;
  }

  function checkScenario(scenario: Scenario | Background): void {
    checkTags(scenario);
    for (const { text, dataTable, docString, location } of scenario.steps) {
      const fault = describeWrongAttachment(text, dataTable ? [] : docString?.content);
      if (fault) report(location.line, fault);
    }
    if (checkDescription(scenario, true) || !("examples" in scenario)) return;
    if (!scenario.steps.length) report(scenario.location.line, "This scenario has no steps. Add some, or remove it.");
    for (const { line, fault } of findStrayPlaceholders(scenario, keywords.outlines)) report(line, fault);
    for (const examples of scenario.examples) {
      checkTags(examples);
      if (checkDescription(examples, false) || examples.tableBody.length) continue;
      report(examples.location.line, "These examples have no rows, so nothing runs. Add a row under the header.");
    }
  }

  function checkChildren(parent: Described & { children: readonly (FeatureChild | RuleChild)[] }): void {
    checkTags(parent);
    if (!checkDescription(parent, false) && parent.children.every((child) => child.background)) {
      report(parent.location.line, "There is no scenario under this line. Add one, or remove the line.");
    }
    for (const child of parent.children) {
      if ("rule" in child && child.rule) checkChildren(child.rule);
      else checkScenario((child.scenario ?? child.background) as Scenario | Background);
    }
  }

  checkChildren(feature);
  return faults;
}

/** Cucumber's own message lists the parser's tokens, but not what to do. */
export function remedyForParseError({ source, message }: ParseError): string[] {
  const text = /got '(.*)'$/s.exec(message)?.[1];
  if (text === undefined) return [];
  const keywords = keywordsOf("en");
  const remedy = /[\0\ufffd]/.test(text)
    ? "This file is not UTF-8. Save it as UTF-8."
    : (swallowedHeading(text, "|", keywords) ??
      `"${text}" was not understood. Start a step with ${keywords.steps.join(", ")} and an ordinary space, and a comment with #.`);
  return [`${source.uri}:${source.location?.line}: ${remedy}`];
}

function keywordsOf(language: string): Keywords {
  const { given, when, then, and, but, scenario, scenarioOutline, background, examples, rule } = dialects[
    language
  ] as (typeof dialects)[string];
  const steps = [...given, ...when, ...then, ...and, ...but].map((keyword) => keyword.trim());
  return {
    steps: [...new Set(steps)].filter((keyword) => keyword !== "*"),
    headings: [...scenarioOutline, ...scenario, ...background, ...examples, ...rule],
    outlines: scenarioOutline,
  };
}

/** The keyword that the text starts with, allowing for case and a typing slip. */
function leadingKeyword(text: string, keywords: string[]): { keyword: string; slips: number } | undefined {
  const words = text.toLowerCase().split(/[\s:]+/);
  const [best] = keywords
    .map((keyword) => {
      const typed = words.slice(0, keyword.split(" ").length).join(" ");
      return { keyword, slips: distance(typed, keyword.toLowerCase()) };
    })
    .sort((a, b) => a.slips - b.slips);
  return best && best.slips <= 2 ? best : undefined;
}

function swallowedHeading(text: string, following: string, keywords: Keywords): string | undefined {
  const found = leadingKeyword(text, keywords.headings);
  const leadsSteps = following.startsWith("|") || keywords.steps.some((keyword) => following.startsWith(`${keyword} `));
  if (!found || !leadsSteps || (found.slips > 0 && found.keyword.length < 7)) return undefined;
  return `"${text}" was not read as a heading, so what follows it would not run. Start the line with "${found.keyword}:", colon included.`;
}

function swallowedStep(
  text: string,
  takesSteps: boolean,
  opensDescription: boolean,
  keywords: Keywords,
  vocabulary: Vocabulary,
): string | undefined {
  const found = leadingKeyword(text, keywords.steps);
  const rest = text.replace(/^\S+\s+/, "");
  const unspaced = keywords.steps.flatMap((keyword) => (text.startsWith(keyword) ? text.slice(keyword.length) : []));
  const isDefined = (step: string): boolean => vocabulary.defines(vocabulary.mend(step));
  if (!takesSteps) {
    if (found?.slips !== 0 || !isDefined(rest)) return undefined;
    return `"${text}" is outside any scenario, so it would not run. Put a "Scenario:" line above it.`;
  }
  const isStep =
    [rest, text, ...unspaced].some(isDefined) ||
    (found && (vocabulary.nearest(rest)?.likeness ?? 0) >= LOOKS_LIKE_A_STEP) ||
    (found?.slips === 0 && opensDescription && /^I\s|\bshould\b|["“]/.test(rest));
  if (!isStep) return undefined;
  const keyword = found ? `"${found.keyword}"` : keywords.steps.join(", ");
  return `"${text}" was read as description, not as a step, so it would not run. Start it with ${keyword}, spelt just so, and an ordinary space.`;
}
