// How a recorded step should name an item, so that it means that item and no other.
import { CouldNotTest } from "../errors";
import type { Part, Stop } from "../readers/reader";
import { Name, WILDCARD } from "../speech/names";
import { wordFor } from "../speech/roles";
import { matchStops } from "./matching";
import { knowsParts, searchingOnly, stopsOf, subjectsOf } from "./stops";
import { type Target, targetJudge } from "./target";
import type { Visit } from "./visit";

const MOST_SCOPES_TRIED = 6;
const LONGEST_SCOPE_NAME = 60;

/** The item under the cursor. Nothing if no step can name it, or this reader cannot tell it from its namesakes. */
export async function nameCurrentItem(visit: Visit): Promise<Target | undefined> {
  const subject = subjectsOf((await visit.reader.move({ to: "current" })) ?? []).at(-1);
  const word = subject && wordFor(subject.role);
  if (!word || !subject.name.trim()) return undefined;
  const target: Target = { name: subject.name, role: { word } };
  if (!knowsParts(visit)) {
    const { found } = await searchingOnly(visit, () => matchStops(visit, target, { wantsAll: true }));
    return found.length === 1 ? target : undefined;
  }
  const namesakes = await namesakesOf(visit, target);
  const part = namesakes.find((each) => each.part?.hasCursor())?.part;
  return part && (namesakes.length > 1 ? tellApart(visit, target, part, namesakes) : target);
}

export async function requireCurrentItem(visit: Visit): Promise<Target> {
  const target = await nameCurrentItem(visit);
  if (target) return target;
  throw new CouldNotTest("The cursor is not on an item with a name of its own. Move it to one, or name the item.");
}

/** Where several items fit a target, adds the scope or the number of the one that it means. */
export async function pinDown(visit: Visit, target: Target): Promise<Target> {
  if (!knowsParts(visit) || target.number || target.scope) return target;
  const { found } = await matchStops(visit, target, { wantsAll: true });
  const part = found[0]?.part;
  // Among different roles, an action chooses for itself.
  if (!part || found.length === 1 || found.some((each) => each.part?.role !== part.role)) return target;
  return tellApart(visit, target, part, await namesakesOf(visit, target));
}

async function namesakesOf(visit: Visit, target: Target): Promise<Stop[]> {
  const judge = targetJudge(target);
  const stops: Stop[] = [];
  for await (const stop of stopsOf(visit, target.role)) if (judge(stop.speech)) stops.push(stop);
  return stops;
}

/** A scope still holds when the page gains a row, so a number is the last resort. */
async function tellApart(visit: Visit, target: Target, part: Part, namesakes: Stop[]): Promise<Target> {
  const own = new Name(target.name);
  const isUsable = (name: string): boolean =>
    name.length <= LONGEST_SCOPE_NAME &&
    /[\p{L}\p{N}]/u.test(name) &&
    !/[\\\p{Cc}\ufffd]/u.test(name) &&
    !name.includes(WILDCARD) &&
    !own.isIn(name) &&
    visit.secrets.mask(name) === name;
  const scopes = part.around().flatMap((holder): Target[] => {
    const word = holder.role && wordFor(holder.role);
    const names = word ? [...holder.names(), ...holder.texts()].filter(isUsable) : [];
    return word ? names.slice(0, MOST_SCOPES_TRIED / 2).map((name) => ({ name, role: { word } })) : [];
  });
  for (const scope of scopes.slice(0, MOST_SCOPES_TRIED)) {
    const { found } = await matchStops(visit, { ...target, scope }, { wantsAll: true });
    if (found.length === 1 && found[0]?.part?.id === part.id) return { ...target, scope };
  }
  return { ...target, number: namesakes.findIndex((each) => each.part?.id === part.id) + 1 || undefined };
}
