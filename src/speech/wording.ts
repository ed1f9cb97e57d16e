// The neutral wording: what the default reader says, and what every dialect is translated into.
import type { Subject } from "./announcement";

export function wordSubject(subject: Subject): string {
  const { role, name, level, value, states, position, details = [], description, roleDescription } = subject;
  const heading = level === undefined ? "heading" : `heading level ${level}`;
  const opening =
    role === "heading" ? [roleDescription ?? heading, name] : [name, roleDescription ?? (role === "text" ? "" : role)];
  return joinParts([
    ...opening,
    value,
    ...states,
    role !== "heading" && level !== undefined ? `level ${level}` : "",
    position && (position.size > 0 ? `${position.index} of ${position.size}` : `item ${position.index}`),
    ...details,
    description,
  ]);
}

/** Words nested things, saying a name that they share only once: "heading level 2, Prices, link". */
export function wordSubjects(subjects: Subject[]): string {
  return joinParts(
    subjects.map((subject, index) =>
      wordSubject(subjects[index - 1]?.name === subject.name ? { ...subject, name: "" } : subject),
    ),
  );
}

export function joinParts(parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(", ");
}
