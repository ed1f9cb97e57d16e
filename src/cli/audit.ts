import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, extname, join } from "node:path";
import { type AuditOptions, chosenRules } from "../audit/audit";
import { remarksOn } from "../audit/check";
import { checkExceptions, describeException, type Exception, parseExceptions } from "../audit/exceptions";
import { describeFinding, type Finding } from "../audit/finding";
import type { OutlinedPicture } from "../audit/outlined-picture";
import { parseScope } from "../audit/scope";
import { Crawl } from "../audit/site/crawl";
import {
  compared,
  type PageResult,
  readResult,
  type SiteFinding,
  type SiteResult,
  siteResult,
} from "../audit/site/result";
import { CouldNotTest } from "../errors";
import { READERS } from "../readers/catalogue";
import { describeMatrix } from "../readers/matrix";
import { countOf } from "../reporting/run";
import { describeTarget } from "../visit/target";
import { EXIT, print, printJson, warn } from "./output";
import { cleaningUp, type Flags, settingsFor, visiting } from "./pages";

interface AuditFlags extends Flags {
  full?: boolean;
  controls?: boolean;
  in?: string;
  rules?: string[];
  skip?: string[];
  except?: string[];
  crawl?: boolean;
  maxPages?: string;
  tabs?: string;
  out?: string[];
  compare?: string;
}

const PAGES = { usual: 100, most: 10_000 };
const TABS = { usual: Math.min(4, availableParallelism()), most: 16 };
const FORMATS = [".html", ".json", ".csv"];

export async function run(pages: string[], flags: AuditFlags): Promise<number> {
  const settings = await settingsFor(flags);
  const files = (flags.out ?? []).flatMap((out) =>
    FORMATS.includes(extname(out).toLowerCase()) ? out : FORMATS.map((format) => join(out, `audit${format}`)),
  );
  const pictures = new Map<string, OutlinedPicture>();
  const options: AuditOptions = {
    audit: flags.full ? "full" : flags.controls ? "controls" : "screen reader",
    target: flags.in === undefined ? undefined : parseScope(flags.in),
    rules: flags.rules?.flatMap((each) => each.split(",")),
    skip: flags.skip?.flatMap((each) => each.split(",")),
    except: flags.except?.flatMap(readExceptions),
    pictures: files.some((file) => /\.html$/i.test(file)) ? pictures : undefined,
  };
  // All that can be refused is refused before a page is opened.
  const rules = chosenRules(options);
  checkExceptions(options.except ?? []);
  const earlier = flags.compare === undefined ? undefined : readResult(flags.compare);
  for (const file of files) writing(file, () => mkdirSync(dirname(file), { recursive: true }));
  const isCrawl = flags.crawl || flags.maxPages !== undefined;
  const listsByPage = !isCrawl && !earlier;
  const crawl = new Crawl({
    audit: options,
    mostPages: isCrawl ? countFrom("--max-pages", flags.maxPages, PAGES) : undefined,
    tabs: READERS[settings.reader].simulated && !settings.headed ? countFrom("--tabs", flags.tabs, TABS) : 1,
    visiting: (given, work) => visiting(given, settings, work),
    onPage(page, done, known) {
      if (isCrawl) warn(`Page ${done} of ${known}. ${headline(page)}`);
      if (listsByPage && !flags.json)
        print([headline(page), ...listed(page.findings, page.advice), ...remarksOf(page), ""]);
    },
  });
  await cleaningUp(() => crawl.run(pages));

  const found = siteResult(crawl, {
    rules,
    except: options.except,
    scope: options.target && describeTarget(options.target),
  });
  const result = earlier ? compared(found, earlier) : found;
  for (const file of files) writing(file, () => writeFileSync(file, contentOf(file, result, pictures)));
  if (flags.json) printJson(result);
  else
    print([...(listsByPage ? [] : describeSite(result)), ...summary(result), ...files.map((file) => `Wrote ${file}.`)]);
  return result.pages.some(({ outcome }) => outcome === "could not test")
    ? EXIT.couldNot
    : result.passed
      ? EXIT.ok
      : EXIT.faults;
}

function countFrom(flag: string, given: string | undefined, { usual, most }: typeof PAGES): number {
  const count = Number(given ?? usual);
  if (Number.isInteger(count) && count >= 1 && count <= most) return count;
  throw new CouldNotTest(`${flag} cannot be "${given}". Give a whole number from 1 to ${most}.`);
}

/** One row of a table, or a file of such rows. */
function readExceptions(given: string): Exception[] {
  if (!given.includes("|") && !existsSync(given)) {
    throw new CouldNotTest(`There is no file ${given}. Give --except a file, or "rule | item | reason".`);
  }
  const lines = given.includes("|") ? [given] : new TextDecoder().decode(readFileSync(given)).split(/\r\n?|\n/);
  const rows = lines.map((line) => line.trim()).filter((line) => !/^(?:#.*|[\s|:-]*)$/.test(line));
  return parseExceptions(
    rows.map((row) =>
      row
        .replace(/^\||(?<!\\)\|$/g, "")
        .split(/(?<!\\)\|/)
        .map((cell) => cell.trim().replaceAll("\\|", "|")),
    ),
  );
}

function writing(file: string, write: () => unknown): void {
  try {
    write();
  } catch (cause) {
    throw new CouldNotTest(`${file} cannot be written. Check that its folder is writable.`, { cause });
  }
}

function contentOf(file: string, result: SiteResult, pictures: Map<string, OutlinedPicture>): string {
  if (/\.json$/i.test(file)) return `${JSON.stringify(result, undefined, 2)}\n`;
  if (/\.csv$/i.test(file))
    return (require("../reporting/audit/csv") as typeof import("../reporting/audit/csv")).auditCsv(result);
  return (require("../reporting/audit/html") as typeof import("../reporting/audit/html")).auditHtml(result, pictures);
}

function headline({ page, outcome, findings }: PageResult): string {
  return `${page}: ${outcome}${findings.length ? `, with ${countOf(findings.length, "fault")}` : ""}.`;
}

const remarksOf = (page: PageResult): string[] => [...remarksOn(page), ...(page.error ? [page.error] : [])];

function listed(findings: (Finding | SiteFinding)[], advice: (Finding | SiteFinding)[]): string[] {
  const describe = (finding: Finding | SiteFinding): string => {
    if (!("pages" in finding)) return describeFinding(finding);
    const { pages, status } = finding;
    const where = pages.slice(0, 3).join(", ") + (pages.length > 3 ? ` and ${pages.length - 3} more` : "");
    return `${status ? `(${status}) ` : ""}${describeFinding(finding)} On ${where}.`;
  };
  return [
    ...findings.map((each, index) => `${index + 1}. ${describe(each)}`),
    ...advice.map((each) => `Advice: ${describe(each)}`),
  ];
}

function describeSite({ findings, advice, earlier, pages, notTested }: SiteResult): string[] {
  return [
    ...listed([...findings, ...(earlier?.findings ?? [])], advice),
    ...pages.flatMap((page) => remarksOf(page).map((remark) => `${page.page}: ${remark}`)),
    ...notTested.pages.map(({ page, reason }) => `${page}: not opened. ${reason}`),
    "",
  ];
}

function summary({ pages, unusedExceptions, notTested: { pagesPastLimit } }: SiteResult): string[] {
  const matrix = pages.find((page) => page.matrix)?.matrix;
  return [
    ...unusedExceptions.map(
      (each) => `The exception to ${describeException(each)} matches nothing. Correct it, or take it out.`,
    ),
    `${pages.filter(({ outcome }) => outcome === "passed").length} of ${countOf(pages.length, "page")} passed.`,
    ...(pagesPastLimit
      ? [`The limit left out ${countOf(pagesPastLimit, "more page")}. Raise it with --max-pages.`]
      : []),
    ...(matrix ? [describeMatrix(matrix)] : []),
  ];
}
