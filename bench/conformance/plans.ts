// Reads ARIA-AT's V2 test plans: one case for each row of NVDA commands.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, posix, sep } from "node:path";
import { parse } from "csv-parse/sync";

interface Assertion {
  statement: string;
  priority: number;
}

export interface Case {
  plan: string;
  test: string;
  /** The page's path under ARIA-AT's `tests` folder. */
  page: string;
  hasSetup: boolean;
  keys: string[];
  isBrowsing: boolean;
  assertions: Assertion[];
}

type Row = Record<string, string>;

export function readCases(testsFolder: string): Case[] {
  const files = readdirSync(testsFolder, { recursive: true, encoding: "utf8" });
  return files
    .filter((file) => file.endsWith("nvda-commands.csv"))
    .sort()
    .flatMap((file) => readPlan(testsFolder, dirname(dirname(file))));
}

function readPlan(testsFolder: string, plan: string): Case[] {
  const read = (name: string): Row[] =>
    parse(readFileSync(join(testsFolder, plan, "data", `${name}.csv`)), {
      columns: true,
      bom: true,
      relax_column_count: true,
      skip_empty_lines: true,
    });
  const index = (name: string, id: string): Map<string, Row> => new Map(read(name).map((row) => [row[id], row]));
  const [tests, assertions] = [index("tests", "testId"), index("assertions", "assertionId")];
  const reference = index("references", "refId").get("reference").value;

  return read("nvda-commands").map(({ testId, command, settings, assertionExceptions = "" }) => {
    const { setupScript, assertions: listed } = tests.get(testId);
    // "2:roleGroup" changes a priority, and a command's own exceptions come last.
    const priorities = new Map(
      `${listed} ${assertionExceptions}`
        .trim()
        .split(/\s+/)
        .map((token) => {
          const [id, priority] = token.split(":").reverse();
          return [id, Number(priority ?? assertions.get(id).priority)];
        }),
    );
    return {
      plan,
      test: testId,
      page: posix.join(
        ...plan.split(sep),
        setupScript ? reference.replace(/\.html$/, `.${setupScript}.html`) : reference,
      ),
      hasSetup: !!setupScript,
      keys: command.trim().split(/\s+/),
      isBrowsing: settings === "browseMode",
      assertions: [...priorities]
        .filter(([, priority]) => priority === 1 || priority === 2)
        .map(([id, priority]) => ({ statement: assertions.get(id).assertionStatement.split("|")[0], priority })),
    };
  });
}
