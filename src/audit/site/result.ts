// The result of auditing pages, as `earshot audit --json` prints it and as a later audit reads it back.
import { readFileSync } from "node:fs";
import { CouldNotTest } from "../../errors";
import type { Matrix } from "../../readers/matrix";
import { VERSION } from "../../version";
import type { CheckResult } from "../check";
import type { Exception } from "../exceptions";
import type { Finding } from "../finding";
import { CRITERION_NUMBERS, type Criterion, criterionOf, levelOf } from "../rules/criteria";
import type { Rule } from "../rules/rule";

const FORMAT = 1;

export interface PageResult extends CheckResult {
  /** As it was given or found. */
  page: string;
  /** Where it was on its site, by which two audits know the same page. */
  path?: string;
  outcome: "passed" | "failed" | "could not test";
  error?: string;
  matrix?: Matrix;
}

export interface Skipped {
  page: string;
  reason: string;
}

type Status = "new" | "still open" | "mended" | "not checked again";

/** One fault, however many pages share it. */
export interface SiteFinding extends Finding {
  pages: string[];
  /** Only beside an earlier result. */
  status?: Status;
}

export interface SiteResult {
  format: number;
  earshot: string;
  date: string;
  passed: boolean;
  /** The ids of the rules that ran. */
  rules: string[];
  /** The part of each page that was audited, if not all of it. */
  scope?: string;
  findings: SiteFinding[];
  advice: SiteFinding[];
  /** The earlier result's findings that were not found now. */
  earlier?: { date: string; findings: SiteFinding[] };
  unusedExceptions: Exception[];
  notTested: { criteria: Criterion[]; pages: Skipped[]; pagesPastLimit: number };
  pages: PageResult[];
}

function merged(pages: PageResult[], kind: "findings" | "advice"): SiteFinding[] {
  const byId = new Map<string, SiteFinding>();
  for (const { page, [kind]: findings } of pages) {
    for (const finding of findings) {
      if (!byId.get(finding.id)?.pages.push(page)) byId.set(finding.id, { ...finding, pages: [page] });
    }
  }
  return [...byId.values()];
}

export function siteResult(
  { results: pages, skipped, pastLimit }: { results: PageResult[]; skipped: Skipped[]; pastLimit: number },
  { rules, except = [], scope }: { rules: Rule[]; except?: Exception[]; scope?: string },
): SiteResult {
  const tested = pages.filter(({ error }) => !error);
  const unusedExceptions = except.filter(
    (each) => tested.length && tested.every((page) => page.unusedExceptions.includes(each)),
  );
  const cited = new Set(rules.flatMap(({ criteria }) => criteria));
  const criteria = CRITERION_NUMBERS.filter((number) => levelOf(number) !== "AAA" && !cited.has(number)).map(
    criterionOf,
  );
  return {
    format: FORMAT,
    earshot: VERSION,
    date: new Date().toISOString(),
    passed: pages.length > 0 && pages.every(({ outcome }) => outcome === "passed") && !unusedExceptions.length,
    rules: rules.map(({ id }) => id),
    scope,
    findings: merged(pages, "findings"),
    advice: merged(pages, "advice"),
    unusedExceptions,
    notTested: { criteria, pages: skipped, pagesPastLimit: pastLimit },
    pages,
  };
}

export function readResult(file: string): SiteResult {
  let result: Partial<SiteResult> | undefined;
  try {
    const bytes = readFileSync(file);
    // Windows PowerShell's ">" writes UTF-16.
    result = JSON.parse(new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes));
  } catch (cause) {
    throw new CouldNotTest(`${file} cannot be read. Give the JSON file of an earlier audit.`, { cause });
  }
  if (Number(result?.format) > FORMAT)
    throw new CouldNotTest(`${file} is in a newer format. Update Earshot to read it.`);
  const isFinding = (each: SiteFinding): boolean =>
    typeof each?.id === "string" && Array.isArray(each.pages) && !!each.criterion;
  const lists = [result?.findings, result?.advice];
  if (
    result?.format === FORMAT &&
    Array.isArray(result.pages) &&
    lists.every((list) => Array.isArray(list) && list.every(isFinding))
  ) {
    return result as SiteResult;
  }
  throw new CouldNotTest(`${file} is not an audit's result in format ${FORMAT}. Write one with "earshot audit --out".`);
}

/** A finding is mended only if its rule has run again on each of its pages, and judged its item. */
export function compared(now: SiteResult, earlier: SiteResult): SiteResult {
  const idsOf = ({ findings, advice }: SiteResult): Set<string> =>
    new Set([...findings, ...advice].map(({ id }) => id));
  const [before, still] = [idsOf(earlier), idsOf(now)];
  const mark = (finding: SiteFinding): SiteFinding => ({
    ...finding,
    status: before.has(finding.id) ? "still open" : "new",
  });
  const paths = new Map(earlier.pages.map(({ page, path }) => [page, path]));
  const wasChecked = ({ id, rule, item, steps, pages }: SiteFinding): boolean =>
    now.rules.includes(rule) &&
    (!now.scope || now.scope === earlier.scope) &&
    pages.every((name) => {
      const page =
        now.pages.find((each) => each.page === name) ?? now.pages.find(({ path }) => path && path === paths.get(name));
      const wasLeft = (each: { item: string }): boolean =>
        !!steps && (each.item === item || steps.some((step) => step.includes(`"${each.item}"`)));
      return !!page?.checked && !page.excepted.some((each) => each.id === id) && !page.notJudged.some(wasLeft);
    });
  const findings = earlier.findings
    .filter(({ id }) => !still.has(id))
    .map((finding): SiteFinding => ({ ...finding, status: wasChecked(finding) ? "mended" : "not checked again" }));
  return {
    ...now,
    findings: now.findings.map(mark),
    advice: now.advice.map(mark),
    earlier: { date: earlier.date, findings },
  };
}
