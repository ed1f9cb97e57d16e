// Which things on a page a target means. Each list is gone through once, however many things share a name.
import { focusedElement } from "../app/web/focus";
import { CouldNotTest } from "../errors";
import type { Part, Stop } from "../readers/reader";
import type { Announcement, Subject } from "../speech/announcement";
import { type Fit, Name } from "../speech/names";
import { describeRole, fitsRole, isPartRole } from "../speech/roles";
import { pageIdsOf, pagePartsOf } from "./page-parts";
import { elementOf, FIND_PARTS, isSimulated, knowsParts, stopsOf, subjectsOf } from "./stops";
import { describeTarget, subjectJudge, type Target, targetJudge } from "./target";
import type { Visit } from "./visit";

export interface Search {
  /** Someone listens to what is said on arrival. */
  isHeard?: boolean;
  /** Every equally good match is wanted, not just the first. */
  wantsAll?: boolean;
  /** Of several with the name, one that passes this comes first. */
  prefers?(subject: Subject): boolean;
  /** Leaves out a stop. It is asked while the cursor is there. */
  accepts?(stop: Stop): Promise<boolean>;
}

/** Why nothing was found: the target or scope that is missing, and what was there. */
export interface Miss {
  target: Target;
  /** How many have its name and role, in its scope and outside it. */
  inside: number;
  outside: number;
  others: { text: string; subjects?: Subject[] }[];
}

/** There is a miss when nothing is found. */
export interface Matches<Found> {
  found: Found[];
  miss?: Miss;
}

/** A row, group or the like, as a reader or the page gives it. */
interface Holder {
  id: string;
  around(): string[];
  names(): string[];
  texts(): string[];
  stop?: Stop;
}

/** How far inside its scope something is, by the ids around it: 0, or 1 in a row or list item inside that. */
type Depth = (around: string[]) => number | undefined;

const aroundOf = (part: Part): string[] => part.around().map(({ id }) => id);
export const isField = (subject: Subject): boolean => fitsRole(subject, { word: "field" });
const rankOf = (fit: Fit): number => (fit === "exact" ? 0 : 1);

export async function matchStops(visit: Visit, target: Target, search: Search = {}): Promise<Matches<Stop>> {
  if (!isPartRole(target.role)) return matchItems(visit, target, search);
  if (!knowsParts(visit)) return matchCells(visit, target);
  const { found, miss } = await matchHolders(visit, target);
  return { found: found.flatMap(({ stop }) => stop ?? []), miss };
}

async function matchItems(visit: Visit, target: Target, search: Search): Promise<Matches<Stop>> {
  const { role, number, scope } = target;
  const { isHeard = false, wantsAll, prefers = () => true, accepts } = search;
  const { depthOf, miss: lost } = await scopeOf(visit, target);
  if (lost) return { found: [], miss: lost };
  const fitOf = subjectJudge(target);
  const isPlain = !number && !scope && !accepts;
  const sought = isPlain ? { isIt: (subject: Subject): boolean => !!fitOf(subject), isHeard } : undefined;
  const miss: Miss = { target, inside: 0, outside: 0, others: [] };
  // A real reader takes focus along, and a form complains of each field that is passed and left empty.
  const takesCloseField = !isSimulated(visit);
  const ranked: Ranked<Stop>[] = [];
  const placed = new Set<string | undefined>();
  for await (const stop of stopsOf(visit, role, sought)) {
    const fitting = subjectsOf(stop.speech).filter(fitOf);
    const subject = fitting.at(-1);
    if (!subject) {
      if (!depthOf || !stop.part || depthOf(aroundOf(stop.part)) !== undefined)
        miss.others.push(...stop.speech.slice(-1));
      continue;
    }
    if (!isPlain && fitting.length > 1 && !stop.part) cannotPlace(visit, stop.speech, "it read several as one item");
    const depth = depthOf ? depthOf(await idsAroundStop(visit, stop, target, placed)) : 0;
    if (depth === undefined || (accepts && !(await accepts(stop)))) {
      miss.outside++;
      continue;
    }
    const rank =
      4 * Number(!prefers(subject)) + 2 * depth + (takesCloseField && isField(subject) ? 0 : rankOf(fitOf(subject)));
    ranked.push({ item: stop, rank });
    if (number ? ranked.length === number : !rank && !wantsAll) break;
  }
  return pick(ranked, miss);
}

/** A reader that does not know cells as such still stops in each, and says its name. */
async function matchCells(visit: Visit, target: Target): Promise<Matches<Stop>> {
  if (target.role.word !== "cell" && target.role.word !== "column header") visit.require(FIND_PARTS);
  const { found, miss } = await matchHolders(visit, target);
  if (!found[0]) return { found: [], miss };
  const name = new Name(target.name);
  for await (const stop of stopsOf(visit)) {
    if (!subjectsOf(stop.speech).some((subject) => name.fit(subject.name))) continue;
    if ((await pageIdsOf(await elementOf(visit, stop))).includes(found[0].id)) return { found: [stop] };
  }
  return cannotPlace(visit, [], `it did not stop at ${describeTarget(target)}`);
}

/** A name or a header wins over the text of any other part. */
export async function matchHolders(
  visit: Visit,
  target: Target,
  isScope = false,
): Promise<Matches<Holder> & { all: Holder[] }> {
  const { depthOf, miss: lost } = await scopeOf(visit, target);
  if (lost) return { found: [], all: [], miss: lost };
  const all = await holdersOf(visit, target, isScope);
  const name = new Name(target.name);
  const inScope = all.flatMap((holder) => {
    const depth = depthOf ? depthOf(holder.around()) : 0;
    return depth === undefined ? [] : { holder, depth };
  });
  const rankBy = (textsOf: (holder: Holder) => string[]): Ranked<Holder>[] =>
    inScope.flatMap(({ holder, depth }) => {
      const fits = textsOf(holder).map((text) => name.fit(text));
      return fits.some(Boolean) ? { item: holder, rank: 2 * depth + Math.min(...fits.map(rankOf)) } : [];
    });
  // The empty name lets "{*}" mean any, also one that has none.
  const named = rankBy((holder) => ["", ...holder.names()]);
  const ranked = named.length ? named : rankBy((holder) => holder.texts());
  const isMissing = !ranked.length;
  const others = isMissing ? inScope.flatMap(({ holder }) => [...holder.names(), ...holder.texts()]) : [];
  const texts = others.map((text) => ({ text: text.replace(/\s+/g, " ").trim() })).filter(({ text }) => text);
  return { ...pick(ranked, { target, inside: 0, outside: 0, others: texts }), all };
}

async function holdersOf(visit: Visit, { role }: Target, isScope: boolean): Promise<Holder[]> {
  if (!knowsParts(visit)) {
    const parts = await pagePartsOf(visit, role.word);
    if (!parts) cannotPlace(visit, [], `it cannot tell what is in a ${describeRole(role)}`);
    return parts.map(({ ids: [id = "", ...around], names, texts }) => ({
      id,
      around: () => around,
      names: () => names,
      texts: () => texts,
    }));
  }
  const holders: Holder[] = [];
  // A scope only says where to look, so it need not be announced.
  for await (const stop of isScope ? visit.reader.stops(role) : stopsOf(visit, role)) {
    const { part } = stop;
    if (part) holders.push({ ...part, around: () => aroundOf(part), stop });
  }
  return holders;
}

/** Where several things fit a scope equally well, the target may be in any of them. */
export async function scopeOf(visit: Visit, { scope, number }: Target): Promise<{ depthOf?: Depth; miss?: Miss }> {
  if (number !== undefined && !(Number.isInteger(number) && number >= 1)) {
    throw new CouldNotTest(`Items are numbered from 1, so there is no item number ${number}.`);
  }
  if (!scope) return {};
  const { found, all, miss } = await matchHolders(visit, scope, true);
  if (miss) return { miss };
  const idsOf = (holders: Holder[]): Set<string> => new Set(holders.map(({ id }) => id));
  const [chosen, alike] = [idsOf(found), idsOf(all)];
  return {
    depthOf(around) {
      const at = around.filter((id) => alike.has(id)).findIndex((id) => chosen.has(id));
      return at < 0 ? undefined : Math.min(at, 1);
    },
  };
}

interface Ranked<Item> {
  item: Item;
  /** Lower is better. */
  rank: number;
}

function pick<Item>(ranked: Ranked<Item>[], miss: Miss): Matches<Item> {
  const { number } = miss.target;
  const best = ranked.reduce((least, { rank }) => Math.min(least, rank), Infinity);
  const chosen = number ? ranked.slice(number - 1, number) : ranked.filter(({ rank }) => rank === best);
  const found = chosen.map(({ item }) => item);
  return found.length ? { found } : { found, miss: { ...miss, inside: ranked.length } };
}

/**
 * The ids of the stop that the reader has just given, and of what is around it. A reader that cannot tell its element
 * can bring focus there. `placed` holds where that has led before, as focus stays put at an item that takes none.
 */
export async function idsAroundStop(
  visit: Visit,
  stop: Stop,
  target: Target,
  placed = new Set<string | undefined>(),
): Promise<string[]> {
  if (stop.part) return aroundOf(stop.part);
  const { reader } = visit;
  const element = await elementOf(visit, stop);
  if (element) return pageIdsOf(element);
  await reader.focusCursor();
  const id = await reader.focusId();
  if (placed.has(id) || !targetJudge(target)((await reader.describeFocus()).slice(-1))) {
    cannotPlace(visit, stop.speech, "it takes no focus");
  }
  placed.add(id);
  return pageIdsOf(await focusedElement(reader.tabs));
}

function cannotPlace(visit: Visit, speech: Announcement[], because: string): never {
  const what = speech.length ? `where "${speech.at(-1)?.text}" is` : "where that is";
  throw new CouldNotTest(
    `${visit.matrix.reader} cannot tell ${what}, because ${because}. Run this step with EARSHOT_READER set to virtual.`,
  );
}
