// Running a check: for its findings, or as an assertion.

import { CouldNotTest } from "../errors";
import type { Visit } from "../visit/visit";
import { describeException, type Exception } from "./exceptions";
import { describeFinding, FaultsFound, type Finding } from "./finding";
import type { LedgerOptions } from "./ledger";
import { Sweep } from "./sweep";

export interface Check {
  /** Completes "Expected …". */
  expectation: string;
  /** What it looks at. Completes "The reader announced no …". */
  subject: string;
  /** Without them, all that it reports is a finding. */
  options?: LedgerOptions;
  /** Reports to the sweep, and tells how many things it looked at. */
  run(sweep: Sweep): Promise<number>;
}

export interface CheckResult {
  /** How many things were looked at. */
  checked: number;
  findings: Finding[];
  /** Likely faults, and those of level AAA. They fail nothing. */
  advice: Finding[];
  excepted: (Finding & { reason: string })[];
  unusedExceptions: Exception[];
  /** Controls that neither passed nor failed, each with the reason. */
  notJudged: { item: string; reason: string }[];
  /** What this reader could not judge, and what the check could not put back. */
  notes: string[];
}

const untaken = new WeakMap<Visit, Finding[]>();

export function runCheck(visit: Visit, { run, options = { isStrict: true } }: Check): Promise<CheckResult> {
  return Sweep.run(visit, options, async (sweep) => {
    const checked = await run(sweep);
    await sweep.ledger.close();
    const { findings, advice, excepted, usedExceptions } = sweep.ledger;
    const mask = (text: string): string => visit.secrets.mask(text);
    return {
      checked,
      findings,
      advice,
      excepted,
      unusedExceptions: options.exceptions?.filter((each) => !usedExceptions.has(each)) ?? [],
      notJudged: sweep.notJudged.map(({ item, reason }) => ({ item: mask(item), reason })),
      notes: [...sweep.notes].map(mask),
    };
  });
}

/** The advice of the checks that were expected to pass since this was last asked, for a report. */
export function takeAdvice(visit: Visit): Finding[] {
  return untaken.get(visit)?.splice(0) ?? [];
}

/** What a result says beside its findings and advice. */
export function remarksOn({
  excepted,
  notJudged,
  notes,
}: Pick<CheckResult, "excepted" | "notJudged" | "notes">): string[] {
  return [
    ...notJudged.map(({ item, reason }) => `Not judged: "${item}". ${reason}`),
    ...excepted.map(({ rule, item, reason }) => `Excepted: ${rule} for "${item}". Reason: ${reason}`),
    ...notes,
  ];
}

/** Fails on any finding, on an exception that matches nothing, and when there was nothing to check. Gives the remarks. */
export async function expectToPass(visit: Visit, check: Check): Promise<string[]> {
  const result = await runCheck(visit, check);
  const { checked, findings, advice, unusedExceptions, notJudged } = result;
  const remarks = remarksOn(result);
  const unused = unusedExceptions.map(
    (each) => `The exception to ${describeException(each)} matches nothing. Correct it, or take it out.`,
  );
  untaken.set(visit, [...takeAdvice(visit), ...advice]);
  if (findings.length) {
    const count = `${findings.length} ${findings.length === 1 ? "fault" : "faults"}`;
    const list = findings.map((finding, index) => `${index + 1}. ${describeFinding(finding)}`).join("\n");
    const { message } = visit.wrongSpeech(
      `Expected ${check.expectation}, but found ${count}.`,
      list,
      ...unused,
      ...remarks,
    );
    throw new FaultsFound(message, findings);
  }
  if (unused.length) throw visit.wrongSpeech(`Expected ${check.expectation} with every exception in use.`, ...unused);
  if (checked) return remarks;
  if (notJudged.length) throw new CouldNotTest(["No control could be judged.", ...remarks].join("\n"));
  throw visit.wrongSpeech(
    `Expected ${check.expectation}, but the reader announced no ${check.subject}, so there was nothing to check.`,
    ...remarks,
  );
}
