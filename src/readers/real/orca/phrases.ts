// Orca says one thing in several utterances: the containers that it enters, then the item, in pieces.
import type { Announcement, Cause, Subject } from "../../../speech/announcement";
import { interpret } from "../../../speech/dialects/interpret";
import { isItem } from "../../../speech/dialects/kinds";
import { ORCA } from "../../../speech/dialects/orca";
import type { PageText } from "../../../speech/dialects/page-text";
import { fitsRole, type Role } from "../../../speech/roles";
import { joinParts, wordSubject } from "../../../speech/wording";

const DESCRIBED_DIALOG = /^(.*?) ?\bdialog (.+)$/s;
const SPIN_BUTTON = /^(.+) (-?[\d.,]+) spin button/;
/** Beyond this many utterances, speech is a passage of text. */
const MOST_PARTS = 20;
const DESTINATION = /^(?:same page|same site|different site)\.?$/;

function read(parts: string[], cause: Cause, page: PageText | undefined): Announcement {
  // Orca pauses between utterances, as after "main content", without writing a full stop.
  const paused = parts.map((part, index) => (parts[index + 1] && !/[.,]$/.test(part) ? `${part}.` : part)).join(" ");
  // A spin button's value comes before its role, unlike any other field's.
  const ordered = paused.replace(SPIN_BUTTON, (all, name, value) =>
    page?.has(`${name} ${value}`) ? all : `${name} spin button ${value}`,
  );
  const plain = interpret(ORCA, ordered, cause, { page, nameFirst: true });
  const [, name = "", description] = DESCRIBED_DIALOG.exec(parts.at(-1) ?? "") ?? [];
  const isDialog =
    description && cause === "focus" && plain.subjects.every(({ role }) => role === "text") && !page?.has(paused);
  const text = parts.join(" ");
  if (isDialog) {
    const dialog: Subject = { role: "dialog", name, states: [], description };
    return { text, neutral: wordSubject(dialog), cause, subjects: [dialog] };
  }
  return { ...plain, text, neutral: plain.neutral === paused ? text : plain.neutral };
}

/** Each container is an announcement of its own, as on the default reader. */
export function toAnnouncements(parts: string[], cause: Cause, page?: PageText): Announcement[] {
  const announcements: Announcement[] = [];
  let start = 0;
  for (let end = 1; end < Math.min(parts.length, MOST_PARTS); end++) {
    const opening = read(parts.slice(start, end), cause, page);
    if (opening.subjects.some(({ role }) => isItem(role))) break;
    // Text before an item is its name, unless the item then says a name of its own.
    const isText = opening.subjects.some(({ role }) => role === "text") || page?.has(opening.text);
    const following = read(parts.slice(end, isText ? end + 1 : undefined), cause, page).subjects;
    const standsApart = isText ? following.some(({ role, name }) => isItem(role) && name) : following.length;
    if (!opening.subjects.length || !standsApart) continue;
    announcements.push(opening);
    start = end;
  }
  return [...announcements, read(parts.slice(start), cause, page)];
}

/** Asked where it is, Orca puts the role of a link or a heading before the name, and says where the link leads. */
export function inUsualOrder(parts: string[]): string[] {
  return parts
    .filter((part, index) => !index || !DESTINATION.test(part))
    .join("\n")
    .replace(/^(?:[a-z]+ )?link[ \n](?!link\b)(.+?)\.?$/m, "$1 link.")
    .replace(/^(heading (?:level )?\d)\.?\n(.+?)\.?$/m, "$2 $1.")
    .split("\n");
}

/** The answer to Where Am I as one announcement, in the words as they were spoken. */
export function asWhereAmI(parts: string[], speech: Announcement[]): Announcement | undefined {
  if (!parts.length) return undefined;
  const neutral = joinParts(speech.map((each) => each.neutral));
  return { text: parts.join(" "), neutral, cause: "cursor", subjects: speech.flatMap((each) => each.subjects) };
}

/** On a jump to a landmark Orca says its name, if it has one, with no pause after it. Then it reads the first line. */
export function landmarkName([first = "", ...rest]: string[]): string {
  const isOrcas = interpret(ORCA, first, "cursor").subjects.some(({ role, name }) => role !== "text" && !name);
  return rest.length && !first.endsWith(".") && !isOrcas ? first : "";
}

/** That Orca answered the jump says that this is a landmark. `kind` stands in where Orca 43 does not say it. */
export function withLandmark(name: string, line: Announcement[], kind?: Role): Announcement[] {
  const isLandmark = (subject: Subject): boolean => fitsRole(subject, { word: "landmark" });
  const role = line.flatMap(({ subjects }) => subjects).findLast(isLandmark)?.role ?? kind ?? "landmark";
  const landmark: Subject = { role, name, states: [] };
  const rest = line.map((each) => ({ ...each, subjects: each.subjects.filter((subject) => !isLandmark(subject)) }));
  if (name) return [{ text: name, neutral: name, cause: "cursor", subjects: [landmark] }, ...rest];
  return rest.map((each, index) => (index ? each : { ...each, subjects: [landmark, ...each.subjects] }));
}
