// The static rules, which axe-core runs in each frame.
import { readFileSync } from "node:fs";
import type { Frame } from "playwright";
import { hasAxe, installAxe, runAxe } from "../../app/web/injected/audit/markup/axe";
import { LIMITS } from "../../limits";
import { allRules } from "../rules/catalogue";
import type { Sweep } from "../sweep";
import { shownFrames } from "./frames";

/** These judge a whole page, which a frame is not. */
const OF_THE_PAGE = /^(?:bypass|document-title|html-|landmark-one-main|meta-|page-has-heading-one|region)/;
/** Where axe-core cannot decide these, the case is likely enough to be advice. */
const REVIEWED = [
  "video-caption",
  "th-has-data-cells",
  "form-field-multiple-labels",
  "duplicate-id-aria",
  "p-as-heading",
];

let source: string | undefined;

export async function staticRules(sweep: Sweep): Promise<void> {
  const rules = allRules().filter((rule) => rule.source === "axe-core" && sweep.ledger.wants(rule.id));
  const scope = sweep.scope?.map(({ id }) => id) ?? [];
  const runIn = async (frame: Frame): Promise<void> => {
    const ids = rules
      .map(({ id }) => id)
      .filter((id) => !(frame.parentFrame() || sweep.scope) || !OF_THE_PAGE.test(id));
    if (!ids.length) return;
    source ??= readFileSync(require.resolve("axe-core/axe.min.js"), "utf8");
    if (!(await sweep.answer(frame.evaluate(hasAxe)))) await sweep.answer(frame.evaluate(installAxe, source));
    const faults = await sweep.answer(frame.evaluate(runAxe, { rules: ids, reviewed: REVIEWED, scope }), LIMITS.treeMs);
    for (const { rule: id, details, needsReview, ...spot } of faults) {
      const rule = rules.find((each) => each.id === id);
      if (!rule) continue;
      const problem = [rule.title, ...details].map((part) => `${part.trim().replace(/\.$/, "")}.`).join(" ");
      await sweep.ledger.add(rule, problem, { frame, ...spot }, needsReview ? { kind: "advice" } : {});
    }
  };
  for (const { frame, runsScripts } of await shownFrames(sweep)) {
    if (runsScripts) await runIn(frame);
    else sweep.notes.add("axe-core cannot run in a frame whose sandbox allows no scripts, so its rules left one out.");
  }
}
