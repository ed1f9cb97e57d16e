// Findings that a team has accepted, each with its reason.
import { fitsSelector } from "../app/web/injected/audit/elements";
import { fitsLine, WILDCARD } from "../comparing/baseline-file";
import { CouldNotTest } from "../errors";
import { tidy } from "../speech/words";
import { soundOf } from "./alike";
import type { Finding } from "./finding";
import type { Entry } from "./ledger";
import { rulesNamed } from "./rules/catalogue";
import type { Sweep } from "./sweep";

export interface Exception {
  /** A rule's id, the number of a criterion, or a topic. */
  rule: string;
  /** A name, what was heard, a place, a CSS selector or a finding's id. `{*}` stands for any text. */
  item: string;
  reason: string;
}

const COLUMNS = ["rule", "item", "reason"] as const;

/** Reads a table of rule, item and reason. With a row of those three words on top, they may be in any order. */
export function parseExceptions(table: string[][]): Exception[] {
  const top = table[0]?.map((cell) => cell.trim().toLowerCase()) ?? [];
  const hasHeader = COLUMNS.every((column) => top.includes(column));
  const rows = table.slice(hasHeader ? 1 : 0);
  const wrong = rows.find((row) => row.length !== COLUMNS.length);
  if (!rows.length || wrong) {
    const fault = wrong ? `This row has ${wrong.length}: ${wrong.join(" | ")}` : "There is no row.";
    throw new CouldNotTest(
      `Exceptions need three columns, for the rule, the item and the reason, with | between them. ${fault}`,
    );
  }
  return rows.map((row) => {
    const [rule = "", item = "", reason = ""] = COLUMNS.map((column, at) => row[hasHeader ? top.indexOf(column) : at]);
    return { rule, item, reason };
  });
}

export function checkExceptions(exceptions: Exception[]): void {
  for (const { rule, item, reason } of exceptions) {
    rulesNamed(`${rule}`);
    if (!item?.trim())
      throw new CouldNotTest(`The exception to ${rule} names no item. For every item, give ${WILDCARD}.`);
    if (!reason?.trim()) throw new CouldNotTest(`The exception to ${rule} for "${item}" has no reason. Give one.`);
  }
}

export const describeException = ({ rule, item }: Exception): string => `${rule} for "${item}"`;

export async function excepts(
  sweep: Sweep,
  { rule, item }: Exception,
  entry: Entry,
  finding: Finding,
): Promise<boolean> {
  if (!rulesNamed(rule).some(({ id }) => entry.ruleIds.includes(id))) return false;
  const wanted = tidy(item).replace(/^["“](.*)["”]$/s, "$1");
  const pattern = wanted.split(WILDCARD).map(soundOf).join(WILDCARD);
  const texts = [finding.item, entry.description.label, finding.heard, finding.place, finding.id];
  if (texts.some((text) => text && fitsLine(pattern, soundOf(text)))) return true;
  // A plain word is a name, though it may also be a tag.
  if (!entry.spot || !/[#.[>]/.test(wanted)) return false;
  return sweep.answer(entry.spot.frame.evaluate(fitsSelector, [entry.spot.id, wanted] as [number, string]));
}
