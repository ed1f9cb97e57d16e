// Turns what the page's agent reports into announcements.

import type { Heard } from "../../app/web/injected/guidepup/listener";
import type { Utterance } from "../../app/web/injected/guidepup/voice";
import type { Announcement, Cause } from "../../speech/announcement";
import { GUIDEPUP_VIRTUAL } from "../../speech/dialects/guidepup-virtual";
import { interpret } from "../../speech/dialects/interpret";
import { type Part, tokeniseParts } from "../../speech/dialects/tokens";
import { wordSubjects } from "../../speech/wording";

const COMMA = ", ";

/** A phrase is its role, the item's text, its description and its attributes. Any of them may be missing. */
function partsOf({ phrase, itemText, value, placeholder }: Utterance): Part[] {
  const [first = ""] = phrase.split(COMMA, 1);
  const afterFirst = phrase.slice(first.length + COMMA.length);
  const role = phrase !== itemText && `${afterFirst}${COMMA}`.startsWith(itemText && itemText + COMMA) ? first : "";
  const rest = (role ? afterFirst : phrase).slice(itemText ? itemText.length + COMMA.length : 0);
  const spokenValue = value && (itemText === value || itemText.endsWith(COMMA + value)) ? value : "";
  const name = spokenValue ? itemText.slice(0, -(spokenValue + COMMA).length) : itemText;

  const label = `placeholder ${placeholder}`;
  const pieces = rest
    .replace(label, "\0")
    .split(COMMA)
    .map((piece) => piece.replace("\0", () => label));
  const isAttribute = (piece: string): boolean =>
    tokeniseParts(GUIDEPUP_VIRTUAL, [piece]).every(({ term }) => term && !term.meaning.role);
  const attributes = pieces.findLastIndex((piece) => !isAttribute(piece)) + 1;
  return [
    role,
    { content: name },
    { content: spokenValue, as: "value" },
    { content: pieces.slice(0, attributes).join(COMMA), as: "description" },
    ...pieces.slice(attributes),
  ];
}

export function announceUtterance(utterance: Utterance, cause: Cause): Announcement {
  const announcement = interpret(GUIDEPUP_VIRTUAL, utterance.phrase, cause, { parts: partsOf(utterance) });
  const { role } = utterance;
  if (!role) return announcement;
  const subjects = announcement.subjects.map((subject) => ({ ...subject, role }));
  return { ...announcement, subjects, neutral: wordSubjects(subjects) };
}

export function announceHeard(heard: Exclude<Heard, { cause: "out of reach" }>): Announcement {
  if ("utterance" in heard) return announceUtterance(heard.utterance, heard.cause);
  const announcement = interpret(GUIDEPUP_VIRTUAL, heard.phrase, heard.cause);
  if (heard.cause === "page load") return announcement;
  return { ...announcement, politeness: heard.phrase.startsWith("assertive") ? "assertive" : "polite" };
}
