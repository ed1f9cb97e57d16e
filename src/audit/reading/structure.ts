// Checks of the page's outline: its title, landmarks and fields, and how many there are of a role.

import { pageFacts } from "../../app/web/injected/audit/elements";
import { groupBy } from "../../group-by";
import { describeRole, fitsRole, type RoleQuery } from "../../speech/roles";
import { isSimulated } from "../../visit/stops";
import { soundOf } from "../alike";
import type { Check } from "../check";
import { HURTS, toRule } from "../rules/rule";
import type { Sweep } from "../sweep";

/** What editors and project templates put there. */
const STOCK_TITLE =
  /^(?:[^\p{L}\p{N}]+|untitled (?:document|page)\s*\d*|(?:insert|enter|your|page|document) title(?: here)?|new page\s*\d*|document|title|index\.\w+|react app|create next app|vite \+ .*|vite app|undefined|null)$/iu;

/** axe-core finds a title that is missing. */
export async function stockTitle(sweep: Sweep): Promise<void> {
  const { title } = await sweep.inPage(pageFacts);
  if (!STOCK_TITLE.test(title)) return;
  await sweep.report("title-unhelpful", "The title does not say what the page is.", {
    text: title,
    place: "head > title",
  });
}

/** Two fields that sound the same, with no group or heading between them that tells them apart. */
export async function fieldsAlike(sweep: Sweep): Promise<void> {
  let heard = new Set<string>();
  for (const item of await sweep.items()) {
    const { subject } = item;
    if (/group|heading|landmark|cell|header|list|dialog/.test(subject.role) && subject.role !== "list box")
      heard = new Set();
    if (!fitsRole(subject, { word: "field" }) || !soundOf(subject.name) || subject.role === "radio button") continue;
    // A real reader goes through the parts of a date one by one.
    if (/^(?:date|time) field$/.test(subject.role) && !isSimulated(sweep.visit)) continue;
    const sound = `${subject.role} ${soundOf(subject.name)}`;
    if (heard.has(sound)) await sweep.report("fields-alike", `An earlier ${subject.role} has the same name.`, item);
    heard.add(sound);
  }
}

export const landmarks: Check = {
  expectation: "every landmark to be distinguishable",
  subject: "landmark",
  async run(sweep) {
    const all = await sweep.items({ word: "landmark" });
    const groups = groupBy(all, ({ subject }) => `${subject.roleDescription ?? subject.role} ${soundOf(subject.name)}`);
    for (const alike of groups.values()) {
      for (const landmark of alike.length > 1 ? alike : []) {
        const problem = `${alike.length} ${landmark.subject.role}s sound the same. Give each a name of its own.`;
        await sweep.report("landmarks-alike", problem, landmark);
      }
    }
    return all.length;
  },
};

/** No audit runs it, because only a scenario knows the right number. */
const COUNT = toRule("count", "earshot", {
  title: "The page has the expected number of a role",
  criteria: ["1.3.1"],
  kind: "finding",
  part: "screen reader",
  topic: "count",
  hurts: HURTS.listeners,
  remedy: "Give each item the role that it is shown to have.",
});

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
          await sweep.ledger.add(COUNT, problem, about);
        }
      }
      // An empty page has none of anything, which proves nothing.
      return items.length || Number(!!(await sweep.visit.reader.move({ to: "first" })));
    },
  };
}
