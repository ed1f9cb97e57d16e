import type { Announcement, Subject } from "../../speech/announcement";
import { fitsRole, type RoleQuery } from "../../speech/roles";

export function hasRole(speech: Announcement[], role: RoleQuery): boolean {
  return speech.some(({ subjects }) => subjects.some((subject) => fitsRole(subject, role)));
}

/** The containers that are entered come first, so the item itself is last. */
export function itemIn(speech: Announcement[] | undefined): Subject | undefined {
  return speech?.at(-1)?.subjects.at(-1);
}

export function isField(subject: Subject | undefined): boolean {
  return !!subject && fitsRole(subject, { word: "field" });
}

/** A character or a word is never a role. */
export function asText(parts: string[]): Announcement[] {
  const text = parts.join(" ");
  return text ? [{ text, neutral: text, cause: "cursor", subjects: [{ role: "text", name: text, states: [] }] }] : [];
}
