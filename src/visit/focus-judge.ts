// Whether focus is on a target. Speech gives the name and role, but not which of several alike has focus.
import { focusedElement } from "../app/web/focus";
import type { Stop } from "../readers/reader";
import type { Announcement } from "../speech/announcement";
import { type Fit, Name } from "../speech/names";
import { isPartRole } from "../speech/roles";
import { failureFor, locate } from "./finding";
import { idsAroundStop, type Matches, matchHolders, matchStops, scopeOf } from "./matching";
import { pageIdsOf } from "./page-parts";
import { knowsParts, searchingOnly, subjectsOf } from "./stops";
import { type Target, targetJudge } from "./target";
import type { Visit } from "./visit";

/** Takes what the reader said of focus, while focus is still there. */
export type FocusJudge = (speech: Announcement[]) => Promise<Fit>;

/** Fails if the target has a number or a scope that the page lacks. */
export async function focusJudge(visit: Visit, target: Target): Promise<FocusJudge> {
  const isPart = isPartRole(target.role);
  const isNamed = isPart ? partJudge(visit, target) : targetJudge(target);
  const isPlain = !isPart && !target.scope && target.number === undefined;
  const hasFocus = isPlain ? undefined : await (knowsParts(visit) ? byReader : byPage)(visit, target);
  const isInDate = dateJudge(visit, target);
  return async (speech) => {
    const fit = isNamed(speech.slice(-1)) ?? (await isInDate(speech));
    return fit && hasFocus ? ((await hasFocus()) ? "exact" : undefined) : fit;
  };
}

/** Focus on the day or the hour of a date or time field is on that field, whose name is said only on the way in. */
function dateJudge(visit: Visit, target: Target): FocusJudge {
  const isNamed = targetJudge(target);
  let fields: Promise<Matches<Stop>> | undefined;
  return async (speech) => {
    if (subjectsOf(speech).at(-1)?.role !== "spin button") return undefined;
    if (!knowsParts(visit)) return isNamed(speech.filter(isDateField));
    fields ??= matchStops(visit, target, { wantsAll: true });
    return (await fields).found.some((stop) => stop.speech.some(isDateField) && stop.part?.hasFocus())
      ? "exact"
      : undefined;
  };
}

export function isDateField({ subjects }: Announcement): boolean {
  return subjects.some(({ role }) => role === "date field" || role === "time field");
}

/** Most readers say no role for a row or a cell, so there the name alone must have been spoken. */
function partJudge(visit: Visit, target: Target): (speech: Announcement[]) => Fit {
  const name = new Name(target.name);
  return (speech) => {
    const isSaid = knowsParts(visit) ? speech.length : subjectsOf(speech).some((subject) => name.isIn(subject.name));
    return isSaid ? "exact" : undefined;
  };
}

async function byReader(visit: Visit, target: Target): Promise<() => Promise<boolean>> {
  const stops = await locate(visit, target, { wantsAll: true });
  return async () => stops.some(({ part }) => part?.hasFocus());
}

async function byPage(visit: Visit, target: Target): Promise<() => Promise<boolean>> {
  const focusIds = async (): Promise<string[]> => pageIdsOf(await focusedElement(visit.reader.tabs));
  if (isPartRole(target.role)) {
    const { found, miss } = await matchHolders(visit, target);
    if (miss) throw await failureFor(visit, miss, target);
    return async () => focusIds().then(([own]) => found.some(({ id }) => id === own));
  }
  if (target.number === undefined) {
    const { depthOf, miss } = await scopeOf(visit, target);
    if (miss) throw await failureFor(visit, miss, target);
    return async () => depthOf?.(await focusIds()) !== undefined;
  }
  const [id] = await searchingOnly(visit, async () => idsAroundStop(visit, (await locate(visit, target))[0], target));
  return async () => (await focusIds())[0] === id;
}
