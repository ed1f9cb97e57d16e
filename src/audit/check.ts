// Running a check: for its findings, or as an assertion.
import type { Visit } from "../visit/visit";
import { describeFinding, FaultsFound, type Finding } from "./finding";
import { Sweep } from "./sweep";

export interface Check {
  /** Completes "Expected …". */
  expectation: string;
  /** What it looks at. Completes "The reader announced no …". */
  subject: string;
  /** Reports to the sweep, and tells how many things it looked at. */
  run(sweep: Sweep): Promise<number>;
}

export interface CheckResult {
  /** How many things were looked at. */
  checked: number;
  findings: Finding[];
  /** What this reader could not judge, and what the check could not put back. */
  notes: string[];
}

export function runCheck(visit: Visit, check: Check): Promise<CheckResult> {
  return Sweep.run(visit, async (sweep) => ({
    checked: await check.run(sweep),
    findings: sweep.findings,
    notes: [...sweep.notes].map((note) => visit.secrets.mask(note)),
  }));
}

/** Fails on any finding, and when there was nothing to check. Gives the notes. */
export async function expectToPass(visit: Visit, check: Check): Promise<string[]> {
  const { checked, findings, notes } = await runCheck(visit, check);
  if (findings.length) {
    const count = `${findings.length} ${findings.length === 1 ? "fault" : "faults"}`;
    const list = findings.map((finding, index) => `${index + 1}. ${describeFinding(finding)}`).join("\n");
    const { message } = visit.wrongSpeech(`Expected ${check.expectation}, but found ${count}.`, list, ...notes);
    throw new FaultsFound(message, findings);
  }
  if (checked) return notes;
  throw visit.wrongSpeech(
    `Expected ${check.expectation}, but the reader announced no ${check.subject}, so there was nothing to check.`,
    ...notes,
  );
}
