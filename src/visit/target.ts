// What a step means by `the 2nd "Remove" button in the "Invoice 2" row`.
import type { Announcement, Subject } from "../speech/announcement";
import { type Fit, Name } from "../speech/names";
import { QUOTED_PATTERN, unquote } from "../speech/quoted";
import { describeRole, fitsRole, parseRole, ROLE_PATTERN, type RoleQuery } from "../speech/roles";

export interface Target {
  name: string;
  role: RoleQuery;
  /** Which of those with this name and role, from 1, in reading order. */
  number?: number;
  /** What it is in. */
  scope?: Target;
}

const ORDINAL_WORDS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
const ORDINAL = String.raw`\d+(?:st|nd|rd|th)|${ORDINAL_WORDS.join("|")}`;
const ONE = `the (?:(?:${ORDINAL}) )?(?:${QUOTED_PATTERN}) (?:${ROLE_PATTERN})`;
const ONE_IN_PARTS = new RegExp(`the (?:(${ORDINAL}) )?(${QUOTED_PATTERN}) (${ROLE_PATTERN})(?: in |$)`, "gy");

export const TARGET_PATTERN = `${ONE}(?: in ${ONE})*`;

/** Reads text that fits `TARGET_PATTERN`. */
export function parseTarget(text: string): Target {
  const chain = [...text.matchAll(ONE_IN_PARTS)].map(([, ordinal, name = "", role = ""]) => ({
    name: unquote(name),
    role: parseRole(role) as RoleQuery,
    ...(ordinal && { number: ORDINAL_WORDS.indexOf(ordinal) + 1 || Number.parseInt(ordinal, 10) }),
  }));
  return chain.reduceRight((scope, target) => ({ ...target, scope }));
}

export function asField(given: Target | string): Target {
  return typeof given === "string" ? { name: given, role: { word: "field" } } : given;
}

export function describeTarget({ name, role, number, scope }: Target, quote = (text: string) => `"${text}"`): string {
  const own = `the ${number === undefined ? "" : `${ordinalOf(number)} `}${quote(name)} ${describeRole(role)}`;
  return scope ? `${own} in ${describeTarget(scope, quote)}` : own;
}

function ordinalOf(number: number): string {
  const isTeen = Math.floor(number / 10) % 10 === 1;
  return number + ((!isTeen && ["", "st", "nd", "rd"][number % 10]) || "th");
}

/** Judges speech by the name and role that it gave, never by a value or description. Speech has no number or scope. */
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
