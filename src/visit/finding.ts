// Searches from the top of the page, by what the reader says.
import type { Stop } from "../readers/reader";
import type { Announcement, Subject } from "../speech/announcement";
import { Name, WILDCARD } from "../speech/names";
import { nearest } from "../speech/nearest";
import { Phrase } from "../speech/phrase";
import { describeRole, fitsRole, isPartRole, wordFor } from "../speech/roles";
import { toWords } from "../speech/words";
import { type Matches, type Miss, matchStops, type Search } from "./matching";
import { isSimulated, knowsParts, stopsOf, subjectsOf } from "./stops";
import { describeTarget, type Target } from "./target";
import type { Visit } from "./visit";

/** Finds what a target means, or fails. It lands on nothing. */
export async function locate(visit: Visit, target: Target, search?: Search): Promise<[Stop, ...Stop[]]> {
  const { found, miss } = await patiently(visit, () => matchStops(visit, target, search), hasMatch);
  if (miss) throw await failureFor(visit, miss, target);
  return found as [Stop, ...Stop[]];
}

/** Moves the cursor to the target, and gives what is said on arrival. */
export async function findTarget(visit: Visit, target: Target): Promise<Announcement[]> {
  return (await locate(visit, target, { isHeard: true }))[0].land();
}

/** Moves the cursor to the target, unheard, and gives what the target itself is. */
export async function travelTo(visit: Visit, target: Target, search?: Search): Promise<Subject | undefined> {
  const [stop] = await locate(visit, target, search);
  return subjectOf(target, isPartRole(target.role) ? [...stop.speech, ...(await stop.land())] : await stop.land());
}

/** What speech on arrival said of the target, and not of what is around it or in it. */
export function subjectOf({ role }: Target, speech: Announcement[]): Subject | undefined {
  const subjects = subjectsOf(speech);
  const isIt = (subject: Subject): boolean => fitsRole(subject, role);
  return (isPartRole(role) ? subjects.find(isIt) : subjects.findLast(isIt)) ?? subjects.at(-1);
}

export async function findText(visit: Visit, text: string): Promise<Announcement[]> {
  const phrase = new Phrase(text);
  const heard: Announcement[] = [];
  const search = async (): Promise<Matches<Stop>> => {
    const found: Stop[] = [];
    heard.length = 0;
    for await (const stop of stopsOf(visit)) {
      // An item's own words win over the same words in what surrounds it, such as a cell's headers.
      if (stop.speech.at(-1)?.subjects.some(({ name }) => phrase.isIn(name))) return { found: [stop] };
      if (stop.speech.some((announcement) => phrase.isHeardIn(announcement))) found.push(stop);
      heard.push(...stop.speech.slice(-1));
    }
    return { found };
  };
  const [stop] = (await patiently(visit, search, hasMatch)).found;
  if (stop) return stop.land();
  throw visit.wrongSpeech(
    `Expected to find "${text}", but the reader did not announce it anywhere on the page.`,
    heard.length ? listNearest(text, heard) : "It announced no item at all.",
    await visit.reader.explainSilence?.(phrase),
  );
}

/** What is missing may still be on its way. A real reader's search is slow, so that is repeated only once. */
export async function patiently<Result>(
  visit: Visit,
  search: () => Promise<Result>,
  isFound: (result: Result) => boolean,
): Promise<Result> {
  if (!isSimulated(visit)) {
    const first = await search();
    return !isFound(first) && (await visit.rest("before focus verdict")) ? search() : first;
  }
  let latest: Result | undefined;
  const look = async (): Promise<boolean> => {
    latest = await search();
    return isFound(latest);
  };
  // It may also be further down, on a page that loads or draws only what is in view.
  if (!(await look())) await visit.reader.scrollThrough?.(look);
  if (!isFound(latest as Result)) await visit.listenUntil(look);
  return latest as Result;
}

export function hasMatch({ found }: Matches<unknown>): boolean {
  return found.length > 0;
}

/** `miss` may be about the target itself, or about a scope of it. */
export async function failureFor(visit: Visit, miss: Miss, wanted: Target): Promise<Error> {
  const { target, inside, outside, others } = miss;
  const { name, role, scope } = target;
  const expected = `Expected to find ${describeTarget(wanted)}, but the reader`;
  const it = target === wanted ? "it" : describeTarget({ name, role });
  const where = scope ? `in ${describeTarget(scope)}` : "on the page";
  if (inside) {
    const plural = `${describeRole(role)}${inside === 1 ? "" : /(x|ch|s)$/.test(role.word) ? "es" : "s"}`;
    return visit.wrongSpeech(`${expected} announced only ${inside} "${name}" ${plural} ${where}.`);
  }
  const otherRole = outside || scope ? undefined : await describeOtherRole(visit, target);
  const canExplain =
    !outside && !scope && !otherRole && !isPartRole(role) && !name.includes(WILDCARD) && toWords(name).length;
  return visit.wrongSpeech(
    `${expected} did not announce ${it} anywhere ${where}.`,
    outside ? `It announced ${outside} with that name elsewhere.` : undefined,
    others.length
      ? describeNearest(name, others)
      : `It announced no ${outside ? "other " : ""}${describeRole(role)} ${scope ? "there" : "at all"}.`,
    otherRole,
    canExplain ? await visit.reader.explainSilence?.(new Phrase(name), role) : undefined,
  );
}

/** Many a select is a button, and many a date field a group. A real reader would take too long to look. */
async function describeOtherRole(visit: Visit, { name, role }: Target): Promise<string | undefined> {
  if (!knowsParts(visit)) return undefined;
  const wanted = new Name(name);
  const mayBeMeant = (other: Subject): boolean =>
    other.details?.includes("has list box")
      ? wanted.isIn(other.name)
      : (["control", "group"] as const).some((word) => fitsRole(other, { word })) && !!wanted.fit(other.name);
  for await (const { speech } of stopsOf(visit)) {
    const other = subjectsOf(speech).find((each) => !fitsRole(each, role) && mayBeMeant(each));
    const word = other && wordFor(other.role);
    if (!word) continue;
    const meant = describeTarget({
      name: wanted.fit(other.name) ? name : wanted.widenedFor(other.name),
      role: { word },
    });
    return `It did announce "${other.name}, ${other.role}". If that is the one, write ${meant}.`;
  }
  return undefined;
}

type Heard = Miss["others"][number];

function listNearest(wanted: string, heard: Heard[]): string {
  const texts = heard.map(({ text }) => text);
  return `The nearest were "${nearest(wanted, texts, 5).join('", "')}".`;
}

/** The nearest of what was heard and, if one has a longer name that holds the wanted one, how to write that. */
export function describeNearest(wanted: string, heard: Heard[]): string {
  const name = new Name(wanted);
  const names = new Set(heard.flatMap(({ text, subjects }) => subjects?.map((subject) => subject.name) ?? text));
  const holders = [...names].filter((each) => name.isIn(each) && !name.fit(each));
  const [longer] = nearest(wanted, holders, 1);
  const hint = longer && ` A name is the whole name. To mean "${longer}", write that or "${name.widenedFor(longer)}".`;
  return listNearest(wanted.replaceAll(WILDCARD, ""), heard) + (hint ?? "");
}
