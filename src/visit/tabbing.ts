// Steps that travel with the Tab key.
import { focusedElement } from "../app/web/focus";
import { countControls } from "../app/web/injected/visit/count-controls";
import { parseChord } from "../app/web/keys";
import { CouldNotTest } from "../errors";
import { LIMITS } from "../limits";
import type { Announcement } from "../speech/announcement";
import type { Fit } from "../speech/names";
import { throwIfCancelled } from "./cancelling";
import { describeNearest } from "./finding";
import { focusJudge } from "./focus-judge";
import { withoutFocusRing } from "./focus-ring";
import { isField, matchStops } from "./matching";
import { knowsParts, subjectsOf } from "./stops";
import { describeTarget, type Target, targetJudge } from "./target";
import type { Visit } from "./visit";

export interface TabStop {
  speech: Announcement[];
  /** The same for every visit to one element. */
  id: string;
}

/** How a round of Tab presses ended: past the last stop, back at one seen before, or held on one. */
export type TabEnding = "left the page" | "came round" | "stuck";

/** A control with parts, such as a date field or a video, is one element for several presses, perhaps unheard. */
const IDLE_PRESSES = 10;
const GROWTH_PRESSES = 25;

/**
 * Presses Tab from where focus is, giving each new stop, until there is none. What is heard goes to the
 * current announcement. `rest` waits for the page to answer each press.
 */
export async function* tabStops(
  visit: Visit,
  keys = "Tab",
  rest: () => Promise<unknown> = () => visit.rest("after action"),
): AsyncGenerator<TabStop, TabEnding> {
  const { reader, log } = visit;
  const chord = parseChord(keys);
  const seen = new Set<string>();
  const parts = new Set<string | undefined>();
  const watchGrowth = growthWatcher(visit);
  let previous = await reader.focusId();
  for (let presses = 0, idle = 0; presses < LIMITS.tabStops; presses++) {
    throwIfCancelled(visit);
    const before = log.all.length;
    await reader.press(chord);
    await rest();
    const id = await reader.focusId();
    const speech = log.all.slice(before);
    await watchGrowth(presses);
    if (id === undefined) {
      // A frame with no controls takes focus itself, and the page goes on after it.
      if (reader.program || !reader.tabs.page.mainFrame().childFrames().length || !(await focusedElement(reader.tabs)))
        return "left the page";
      if (++idle === IDLE_PRESSES) return "left the page";
      previous = undefined;
      continue;
    }
    // A page that takes focus back has the same thing said again, which is no new part.
    const part = speech.findLast(({ cause }) => cause === "focus")?.text;
    if (id !== previous) parts.clear();
    idle = id === previous && (part === undefined || parts.has(part)) ? idle + 1 : 0;
    parts.add(part);
    if (idle === IDLE_PRESSES) return "stuck";
    if (idle) continue;
    if (id !== previous && seen.has(id)) return "came round";
    seen.add(id);
    previous = id;
    yield { speech, id };
  }
  throw new CouldNotTest(`The page has more than ${LIMITS.tabStops} tab stops, or makes new ones without end.`);
}

/** A feed that loads more as focus goes down it would take hours to reach the limit on tab stops. */
function growthWatcher({ reader: { tabs } }: Visit): (presses: number) => Promise<void> {
  let [controls, growingSince] = [0, 0];
  return async (presses) => {
    if (!tabs.hasPage || presses % GROWTH_PRESSES !== GROWTH_PRESSES - 1) return;
    const frames = tabs.frames;
    const counts = await tabs.answer(Promise.all(frames.map((frame) => frame.evaluate(countControls).catch(() => 0))));
    const now = counts?.reduce((sum, each) => sum + each, 0) ?? controls;
    if (!controls || now < controls + GROWTH_PRESSES / 5) growingSince = presses;
    controls = now;
    if (presses - growingSince < LIMITS.growingTabStops) return;
    throw new CouldNotTest(
      `The page kept adding tab stops for ${LIMITS.growingTabStops} presses of Tab, as an endless feed does. Test it with a fixed amount of content.`,
    );
  };
}

/** Tabs from the top until `until` accepts a stop, and gives the stops up to there. */
export async function tabFromTop(visit: Visit, until?: (stop: TabStop) => Promise<boolean>): Promise<TabStop[]> {
  const stops: TabStop[] = [];
  await visit.reader.focusTop();
  for await (const stop of tabStops(visit)) {
    stops.push(stop);
    if (await until?.(stop)) break;
  }
  return stops;
}

/** Leaves focus on the last stop. */
export async function tabThrough(visit: Visit): Promise<void> {
  const tab = async (): Promise<Announcement[]> => {
    const stops = await visit.offRecord(async () => {
      const all = await withoutFocusRing(visit, () => tabFromTop(visit));
      if (all.length && (await visit.reader.focusId()) !== all.at(-1)?.id)
        await visit.reader.press(parseChord("Shift+Tab"));
      return all;
    });
    return stops.flatMap(({ speech }) => speech);
  };
  await visit.read("tabbing through the page", tab, true);
}

export async function tabTo(visit: Visit, target: Target): Promise<void> {
  const tab = async (): Promise<Announcement[]> => {
    const judge = await focusJudge(visit, target);
    const fits = new Map<TabStop, Fit>();
    const round = async (isEnough: (fit: Fit) => boolean): Promise<TabStop | undefined> => {
      const stops = await tabFromTop(visit, async (stop) => {
        const speech = stop.speech.filter(({ cause }) => cause === "focus");
        const fit = await judge(speech);
        fits.set(stop, fit === "close" && (await isBestThereIs(visit, target, speech)) ? "exact" : fit);
        return isEnough(fits.get(stop));
      });
      return stops.find((stop) => isEnough(fits.get(stop)));
    };
    // Only a whole round shows that no stop has exactly the name.
    const exact = await round((fit) => fit === "exact");
    const arrival = exact ?? ([...fits.values()].some(Boolean) ? await round(Boolean) : undefined);
    if (arrival) return arrival.speech;
    const heard = [...fits.keys()].flatMap(({ speech }) => speech.slice(-1));
    throw visit.wrongSpeech(
      `Expected to reach ${describeTarget(target)} with the Tab key, but no tab stop was announced as that.`,
      heard.length ? describeNearest(target.name, heard) : "No tab stop was announced at all.",
    );
  };
  await visit.read(`tabbing to ${describeTarget(target)}`, () => visit.offRecord(() => withoutFocusRing(visit, tab)));
}

/** Tabbing on in search of a better name would make a form complain of each field that was left empty. */
async function isBestThereIs(visit: Visit, target: Target, speech: Announcement[]): Promise<boolean> {
  if (!knowsParts(visit)) return subjectsOf(speech.slice(-1)).some(isField);
  const [best] = (await matchStops(visit, target)).found;
  return !best || targetJudge(target)(best.speech) !== "exact";
}
