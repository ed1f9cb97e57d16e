// Checks of the page's outline: its title, headings and landmarks, and how many there are of a role.
import { describeRole, type RoleQuery } from "../speech/roles";
import { skippedLevels } from "../visit/headings";
import { groupBy, soundOf } from "./alike";
import type { Check } from "./check";
import { WCAG } from "./criteria";

export const title: Check = {
  expectation: "the page to have a title",
  subject: "page",
  async run(sweep) {
    if (/[\p{L}\p{N}]/u.test(await sweep.answer(sweep.visit.reader.tabs.page.title()))) return 1;
    const fault = { check: "title", problem: "The page has no title.", criterion: WCAG.titled } as const;
    await sweep.report(fault, { text: "", place: "head > title" });
    return 1;
  },
};

export const headingLevels: Check = {
  expectation: "each heading to be at most one level deeper than the one before",
  subject: "heading",
  async run(sweep) {
    const headings = (await sweep.items({ word: "heading" })).map((item) => ({ ...item, level: item.subject.level }));
    for (const { from, to } of skippedLevels(headings)) {
      const problem = `A level ${to.level} heading follows the level ${from.level} heading "${from.subject.name}".`;
      await sweep.report({ check: "headings", problem, criterion: WCAG.relationships }, to);
    }
    return headings.length;
  },
};

export const landmarks: Check = {
  expectation: "every landmark to be distinguishable",
  subject: "landmark",
  async run(sweep) {
    const all = await sweep.items({ word: "landmark" });
    const groups = groupBy(all, ({ subject }) => `${subject.roleDescription ?? subject.role} ${soundOf(subject.name)}`);
    for (const alike of groups.values()) {
      for (const landmark of alike.length > 1 ? alike : []) {
        const problem = `${alike.length} ${landmark.subject.role}s sound the same. Give each a name of its own.`;
        await sweep.report({ check: "landmarks", problem, criterion: WCAG.relationships }, landmark);
      }
    }
    return all.length;
  },
};

export function count(expected: number, role: RoleQuery): Check {
  const word = describeRole(role);
  const counted = (number: number): string =>
    `${number} ${word}${number === 1 ? "" : /(x|ch)$/.test(word) ? "es" : "s"}`;
  return {
    expectation: `to hear ${counted(expected)}`,
    subject: "item",
    async run(sweep) {
      const items = await sweep.items(role);
      if (items.length !== expected) {
        const problem = `The page has ${counted(items.length)}${items.length ? ", and this is one" : ""}.`;
        for (const about of items.length ? items : [{ text: "", place: "body" }]) {
          await sweep.report({ check: "count", problem, criterion: WCAG.relationships }, about);
        }
      }
      // An empty page has none of anything, which proves nothing.
      return items.length || Number(!!(await sweep.visit.reader.move({ to: "first" })));
    },
  };
}
