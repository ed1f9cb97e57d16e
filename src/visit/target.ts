// What a step means by `the 2nd "Remove" button in the "Invoice 2" row`.
import type { Announcement, Subject } from "../speech/announcement";
import { type Fit, Name } from "../speech/names";
import { QUOTED_PATTERN, unquote } from "../speech/quoted";
import { describeRole, fitsRole, parseRole, ROLE_PATTERN, type RoleQuery } from "../speech/roles";

export interface Target {
  name: string;
  role: RoleQuery;
}

export const TARGET_PATTERN = `the (?:${QUOTED_PATTERN}) (?:${ROLE_PATTERN})`;

/** Reads text that fits `TARGET_PATTERN`. */
export function parseTarget(text: string): Target {
  const [, name = "", role = ""] = new RegExp(`^the (${QUOTED_PATTERN}) (${ROLE_PATTERN})$`).exec(text) ?? [];
  return { name: unquote(name), role: parseRole(role) as RoleQuery };
}

export function asField(given: Target | string): Target {
  return typeof given === "string" ? { name: given, role: { word: "field" } } : given;
}

export function describeTarget({ name, role }: Target): string {
  return `the "${name}" ${describeRole(role)}`;
}

/** Judges speech by the name and role that it gave, never by a value or description. */
export function targetJudge(target: Target): (speech: Announcement[]) => Fit {
  const fitOf = subjectJudge(target);
  return (speech) => {
    const fits = speech.flatMap(({ subjects }) => subjects.map(fitOf));
    return fits.includes("exact") ? "exact" : fits.find(Boolean);
  };
}

export function subjectJudge({ name, role }: Target): (subject: Subject) => Fit {
  const wanted = new Name(name);
  return (subject) =>
    fitsRole(subject, role) ? wanted.fit(subject.name, subject.states.includes("required")) : undefined;
}
