import { audit } from "../audit/audit";
import type { CheckResult } from "../audit/check";
import { describeFinding } from "../audit/finding";
import { explainError } from "../errors";
import { describeMatrix, type Matrix } from "../readers/matrix";
import { countOf } from "../reporting/run";
import type { Settings } from "../settings/settings";
import { Secrets } from "../speech/secrets";
import { openMasked } from "../visit/output";
import { EXIT, print, printJson } from "./output";
import { cleaningUp, type Flags, settingsFor, visiting } from "./pages";

interface PageResult extends Pick<CheckResult, "checked" | "findings" | "notes"> {
  page: string;
  outcome: "passed" | "failed" | "could not test";
  error?: string;
  matrix?: Matrix;
}

export async function run(pages: string[], flags: Flags): Promise<number> {
  const settings = await settingsFor(flags);
  const results: PageResult[] = [];
  await cleaningUp(async () => {
    for (const page of pages) {
      const result = await auditPage(page, settings);
      results.push(result);
      if (!flags.json) print(describe(result));
    }
  });
  const count = (wanted: PageResult["outcome"]): number => results.filter(({ outcome }) => outcome === wanted).length;
  const matrix = results.find((result) => result.matrix)?.matrix;
  const passed = count("passed");
  if (flags.json) printJson({ passed: passed === pages.length, pages: results });
  else print([`${passed} of ${countOf(pages.length, "page")} passed.`, ...(matrix ? [describeMatrix(matrix)] : [])]);
  return count("could not test") ? EXIT.couldNot : count("failed") ? EXIT.faults : EXIT.ok;
}

async function auditPage(given: string, settings: Settings): Promise<PageResult> {
  const page = new Secrets().mask(given);
  try {
    return await visiting(given, settings, async (visit, address) => {
      await openMasked(visit, address);
      const { checked, findings, notes } = await audit(visit);
      const outcome = checked && !findings.length ? "passed" : "failed";
      const silence = checked ? [] : ["The reader announced nothing on the page, so there was nothing to check."];
      return { page, outcome, checked, findings, notes: [...silence, ...notes], matrix: visit.matrix };
    });
  } catch (error) {
    return { page, outcome: "could not test", error: explainError(error), checked: 0, findings: [], notes: [] };
  }
}

function describe({ page, outcome, findings, notes, error }: PageResult): string[] {
  return [
    `${page}: ${outcome}${findings.length ? `, with ${countOf(findings.length, "fault")}` : ""}.`,
    ...findings.map((finding, index) => `${index + 1}. ${describeFinding(finding)}`),
    ...notes,
    ...(error ? [error] : []),
    "",
  ];
}
