// Every rule, and the choosing of rules by id, criterion or topic.
import { CouldNotTest } from "../../errors";
import { nearest } from "../../speech/nearest";
import { axeRules } from "./axe";
import { KEYBOARD_RULES } from "./keyboard";
import { SCREEN_READER_RULES } from "./listening";
import { CONTROL_RULES } from "./operating";
import { type Part, type Rule, type RuleData, toRule } from "./rule";
import { VISUAL_RULES } from "./visual";

export type RuleId =
  | keyof typeof SCREEN_READER_RULES
  | keyof typeof KEYBOARD_RULES
  | keyof typeof CONTROL_RULES
  | keyof typeof VISUAL_RULES;

const inPart = (part: Part, rules: Record<string, Omit<RuleData, "part">>): Rule[] =>
  Object.entries(rules).map(([id, data]) => toRule(id, "earshot", { ...data, part }));

const OWN = new Map(
  [
    ...inPart("screen reader", { ...SCREEN_READER_RULES, ...KEYBOARD_RULES }),
    ...inPart("controls", CONTROL_RULES),
    ...inPart("visual", VISUAL_RULES),
  ].map((rule) => [rule.id, rule]),
);
let all: Rule[] | undefined;

export const ownRule = (id: RuleId): Rule => OWN.get(id) as Rule;

export function allRules(): Rule[] {
  all ??= [...OWN.values(), ...axeRules()];
  return all;
}

/** The rules that a word stands for: an id, the number of a criterion, or a topic. */
export function rulesNamed(word: string): Rule[] {
  const wanted = word
    .trim()
    .toLowerCase()
    .replace(/^wcag\s*/, "");
  const byId = allRules().filter(({ id }) => id === wanted);
  const rules = byId.length
    ? byId
    : allRules().filter(({ criteria, topic }) => topic === wanted || criteria.some((number) => number === wanted));
  if (rules.length) return rules;
  const ids = allRules().map(({ id }) => id);
  throw new CouldNotTest(
    `There is no rule "${word}". The nearest are ${nearest(wanted, ids, 3).join(", ")}. "earshot rules" lists them all.`,
  );
}
