// Searches from the top of the page, by what the reader says.
import { CouldNotTest } from "../errors";
import { LIMITS } from "../limits";
import type { Reader, Sought, Stop } from "../readers/reader";
import type { Announcement, Subject } from "../speech/announcement";
import { type Fit, Name } from "../speech/names";
import { nearest } from "../speech/nearest";
import { Phrase } from "../speech/phrase";
import { describeRole, type RoleQuery } from "../speech/roles";
import { describeTarget, subjectJudge, type Target, targetJudge } from "./target";
import type { Visit } from "./visit";

export { describeTarget, type Target, targetJudge };

export function subjectsOf(speech: Announcement[]): Subject[] {
  return speech.flatMap((announcement) => announcement.subjects);
}

/** The reader's stops, failing past the limit so that a walk is never cut short in silence. */
export async function* boundedStops(reader: Reader, role?: RoleQuery, sought?: Sought): AsyncIterable<Stop> {
  let count = 0;
  for await (const stop of reader.stops(role, sought)) {
    if (++count > LIMITS.itemsInWalk) {
      throw new CouldNotTest(`The page has more than ${LIMITS.itemsInWalk} items. Test a shorter page.`);
    }
    yield stop;
  }
}

/** Moves the cursor to the target, and gives what is said on arrival. */
export function findTarget(visit: Visit, target: Target): Promise<Announcement[]> {
  return seek(visit, target, true);
}

/** Moves the cursor to the target, unheard, and gives what the target itself is. */
export async function travelTo(visit: Visit, target: Target): Promise<Subject | undefined> {
  return subjectsOf(await seek(visit, target, false)).at(-1);
}

function seek(visit: Visit, target: Target, isHeard: boolean): Promise<Announcement[]> {
  const { name, role } = target;
  const fitOf = subjectJudge(target);
  const isIt = (subject: Subject): boolean => !!fitOf(subject);
  return find(visit, name, describeTarget(target), targetJudge(target), role, { isIt, isHeard });
}

export function findText(visit: Visit, text: string): Promise<Announcement[]> {
  const phrase = new Phrase(text);
  // An item's own words win over the same words in what surrounds it, such as a cell's headers.
  const judge = (speech: Announcement[]): Fit => {
    if (speech.at(-1)?.subjects.some(({ name }) => phrase.isIn(name))) return "exact";
    return speech.some((announcement) => phrase.isHeardIn(announcement)) ? "close" : undefined;
  };
  return find(visit, text, `"${text}"`, judge);
}

/** The nearest of what was heard and, if one has a longer name that holds the wanted one, how to write that. */
export function describeNearest(wanted: string, heard: { text: string; subjects?: Subject[] }[]): string {
  const byText = new Map(heard.map((each) => [each.text, each]));
  const texts = nearest(wanted.replaceAll("{*}", ""), byText.keys(), 5);
  const names = texts.flatMap((text) => byText.get(text)?.subjects?.map(({ name }) => name) ?? text);
  const name = new Name(wanted);
  const longer = names.find((each) => !name.fit(each) && name.widenedFor(each));
  const hint = longer
    ? ` A name is the whole name. To mean "${longer}", write that or "${name.widenedFor(longer)}".`
    : "";
  return `The nearest were ${texts.map((text) => `"${text}"`).join(", ")}.${hint}`;
}

async function find(
  visit: Visit,
  wanted: string,
  description: string,
  judge: (speech: Announcement[]) => Fit,
  role?: RoleQuery,
  sought?: Sought,
): Promise<Announcement[]> {
  const search = async (): Promise<{ found?: Stop; heard: Announcement[] }> => {
    const heard: Announcement[] = [];
    let found: Stop | undefined;
    for await (const stop of boundedStops(visit.reader, role, sought)) {
      const fit = judge(stop.speech);
      if (fit === "exact") return { found: stop, heard };
      if (fit) found ??= stop;
      heard.push(...stop.speech.slice(-1));
    }
    return { found, heard };
  };

  let { found, heard } = await search();
  if (!found && (await visit.rest("before verdict"))) ({ found, heard } = await search());
  if (found) return found.land();
  throw visit.wrongSpeech(
    `Expected to find ${description}, but the reader did not announce it anywhere on the page.`,
    heard.length ? describeNearest(wanted, heard) : `It announced no ${role ? describeRole(role) : "item"} at all.`,
    await visit.reader.explainSilence?.(new Phrase(wanted), role),
  );
}
