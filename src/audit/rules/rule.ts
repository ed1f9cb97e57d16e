import { type CriterionNumber, type Level, levelOf } from "./criteria";

/** A finding fails an audit. Advice is reported, and fails nothing. */
export type Kind = "finding" | "advice";

/** The screen reader audit, the audit that operates controls, and what the full audit adds to those two. */
export type Part = "screen reader" | "controls" | "visual";

export type Topic =
  | "title"
  | "language"
  | "headings"
  | "names"
  | "links"
  | "landmarks"
  | "count"
  | "keyboard reach"
  | "keyboard trap"
  | "dialog focus"
  | "tab stop speech"
  | "focus indicator"
  | "order"
  | "roles"
  | "forms"
  | "tables"
  | "structure"
  | "media"
  | "changes"
  | "appearance";

export const HURTS = {
  listeners: "People who use a screen reader",
  keyboard: "People who use a keyboard or a switch, and those who use a screen reader",
  sightedKeyboard: "People who see the screen and use a keyboard",
  lowVision: "People with low vision or colour blindness",
  deaf: "People who are deaf or hard of hearing",
  reading: "People who find reading or concentrating hard",
  pointer: "People with a tremor or limited movement",
  voice: "People who use voice control",
} as const;

export interface RuleData {
  /** What the rule wants, as a sentence with no full stop. */
  title: string;
  /** The first is the one of the lowest level. */
  criteria: [CriterionNumber, ...CriterionNumber[]];
  kind: Kind;
  part: Part;
  topic: Topic;
  hurts: (typeof HURTS)[keyof typeof HURTS];
  remedy: string;
  /** Rules that share this describe one fault, which is reported once for an element. */
  fault?: string;
}

export interface Rule extends RuleData {
  id: string;
  level: Level;
  source: "earshot" | "axe-core";
}

export function toRule(id: string, source: Rule["source"], data: RuleData): Rule {
  return { id, source, level: levelOf(data.criteria[0]), ...data };
}
