// The audits: which rules run, on what, and in which order.
import { CouldNotTest } from "../errors";
import { READERS } from "../readers/catalogue";
import { isSimulated } from "../visit/stops";
import { describeTarget, type Target } from "../visit/target";
import type { Visit } from "../visit/visit";
import { type Check, type CheckResult, runCheck } from "./check";
import { checkExceptions, type Exception } from "./exceptions";
import { changesOnFocus } from "./keyboard/changes-on-focus";
import { focusIndicator } from "./keyboard/focus-indicator";
import { reach, surveyControls } from "./keyboard/reach";
import { tabStopSpeech } from "./keyboard/tab-speech";
import { traps } from "./keyboard/traps";
import type { OperatingOptions } from "./operating/operate";
import type { OutlinedPicture } from "./outlined-picture";
import { readingRules } from "./reading/rules";
import { allRules, type RuleId, rulesNamed } from "./rules/catalogue";
import type { Part, Rule } from "./rules/rule";
import { findScope } from "./scope";
import type { Sweep } from "./sweep";

export type AuditName = "screen reader" | "controls" | "full";

export interface AuditOptions extends OperatingOptions {
  /** By default, the screen reader audit. */
  audit?: AuditName;
  /** In place of the page. */
  target?: Target;
  /** Runs only these, by id, criterion or topic, whichever audit they belong to. */
  rules?: string[];
  /** Leaves these out. */
  skip?: string[];
  except?: Exception[];
  pictures?: Map<string, OutlinedPicture>;
}

const PARTS: Record<AuditName, Part[]> = {
  "screen reader": ["screen reader"],
  controls: ["controls"],
  full: ["screen reader", "controls", "visual"],
};

/** What leaves the page as it is comes first. Arrow keys may select, and Escape may close a dialog. */
const KEYBOARD: [RuleId[], (sweep: Sweep) => Promise<unknown>][] = [
  [["tab-stop-silent", "tab-stop-role", "tab-stop-name"], tabStopSpeech(false).run],
  [["change-on-focus"], changesOnFocus],
  [["focus-visible"], focusIndicator.run],
  [["keyboard-reach"], reach.run],
  [["keyboard-trap"], traps.run],
];

export function chosenRules({ audit = "screen reader", rules, skip = [] }: AuditOptions): Rule[] {
  const skipped = new Set(skip.flatMap(rulesNamed));
  const wanted = rules?.length
    ? rules.flatMap(rulesNamed)
    : allRules().filter(({ part }) => PARTS[audit].includes(part));
  const chosen = [...new Set(wanted)].filter((rule) => !skipped.has(rule));
  if (!chosen.length) throw new CouldNotTest("Every rule has been left out, so there is nothing to check.");
  return chosen;
}

async function readAndTab(sweep: Sweep): Promise<number> {
  if (sweep.ledger.wants("keyboard-reach")) await sweep.once(surveyControls);
  const items = await sweep.items();
  await readingRules(sweep);
  // What was heard is looked up while the page is as it was read.
  await sweep.ledger.listen();
  for (const [ids, run] of KEYBOARD) if (sweep.ledger.wants(...ids)) await run(sweep);
  await sweep.ledger.close();
  return items.length;
}

/** A real reader does not tell which element it read, so no control could be judged. */
function cannotOperate({ matrix }: Visit): CouldNotTest {
  return new CouldNotTest(
    `${READERS[matrix.reader].title} cannot run the rules that operate each control. Run this audit on the virtual reader, or run the screen reader audit.`,
  );
}

export function auditCheck(options: AuditOptions = {}): Check {
  const { audit = "screen reader", target, except = [], pictures } = options;
  checkExceptions(except);
  const rules = chosenRules(options);
  const [reads, operates] = [
    rules.some(({ part }) => part !== "controls"),
    rules.some(({ part }) => part === "controls"),
  ];
  const what = target ? describeTarget(target) : "the page";
  return {
    expectation:
      audit === "controls"
        ? `every control${target ? ` in ${what}` : ""} to announce what it does`
        : `${what} to pass the ${audit} audit`,
    subject: reads ? "item" : "control that is enabled",
    options: { rules: new Set(rules.map(({ id }) => id)), exceptions: except, pictures },
    async run(sweep) {
      if (operates && !isSimulated(sweep.visit)) throw cannotOperate(sweep.visit);
      if (target) sweep.scope = [await findScope(sweep, target)];
      if (!operates) return readAndTab(sweep);
      // Loaded only now, as most runs operate nothing.
      const { operateControls }: typeof import("./operating/operate") = require("./operating/operate");
      return operateControls(sweep, options, reads ? readAndTab : undefined);
    },
  };
}

/** `checked` is 0 when the reader announced nothing on the page, which is no pass. */
export async function audit(visit: Visit, options?: AuditOptions): Promise<CheckResult> {
  return runCheck(visit, auditCheck(options));
}
