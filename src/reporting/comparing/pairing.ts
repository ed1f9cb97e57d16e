// Finds each scenario's and each step's counterpart in the other runs.

import { groupBy } from "../../group-by";
import { escapePattern } from "../../speech/disguises";
import { MASK } from "../../speech/secrets";
import type { Run, Scenario, Step } from "../run";

/** One entry for each run. */
export type Sides<Item> = (Item | undefined)[];

type Likeness = (scenario: Scenario) => string | undefined;

export function pairScenarios(runs: Run[]): Sides<Scenario>[] {
  const pairs: Sides<Scenario>[] = [];
  for (const [column, { scenarios }] of runs.entries()) {
    const left = new Set(scenarios);
    const join = (likeness: Likeness, fits: (one: Scenario, other: Scenario) => boolean = () => true): void => {
      const unpaired = pairs.filter((each) => !each[column] && likeness(lastOf(each)));
      const open = groupBy(unpaired, (sides) => likeness(lastOf(sides)) ?? "");
      for (const scenario of left) {
        const sides = open.get(likeness(scenario) ?? "")?.find((each) => !each[column] && fits(lastOf(each), scenario));
        if (!sides) continue;
        sides[column] = scenario;
        left.delete(scenario);
      }
    };
    for (const level of scenarios[0]?.likenesses.keys() ?? []) join(({ likenesses }) => likenesses[level]);
    const outline: Likeness = ({ row }) => row?.outline;
    join(outline, (a, b) => !!a.row?.cells.every((cell, at) => isSameText(cell, b.row?.cells[at] ?? "")));
    // A row whose expected speech was edited is still known by its first cell.
    join(outline, (a, b) => a.row?.cells[0] === b.row?.cells[0]);
    for (const scenario of left) pairs.push(runs.map((_, run) => (run === column ? scenario : undefined)));
  }
  return pairs;
}

/** Steps with the same text share a row, so that one added step does not shift the others. */
export function pairSteps(scenarios: Sides<Scenario>): Sides<Step>[] {
  const rows: Sides<Step>[] = [];
  for (const [column, scenario] of scenarios.entries()) {
    let next = 0;
    for (const step of scenario?.steps ?? []) {
      const found = rows.findIndex((row, index) => index >= next && isSameText(lastOf(row).text, step.text));
      const row = rows[found] ?? scenarios.map((): Step | undefined => undefined);
      if (found < 0) rows.splice(next, 0, row);
      row[column] = step;
      next = (found < 0 ? next : found) + 1;
    }
  }
  return rows;
}

export function lastOf<Item>(sides: Sides<Item>): Item {
  return sides.findLast((side) => side !== undefined) as Item;
}

/** Typed text is masked in a run where its step was skipped, and plain in one where it ran. */
function isSameText(one: string, other: string): boolean {
  const hides = (masked: string, plain: string): boolean =>
    masked.includes(MASK) && new RegExp(`^${masked.split(MASK).map(escapePattern).join(".+")}$`, "s").test(plain);
  return one === other || hides(one, other) || hides(other, one);
}
