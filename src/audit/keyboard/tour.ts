// Goes round the page with Tab or Shift+Tab, noting each stop and wherever focus is held.
import { focusedElement } from "../../app/web/focus";
import { addEdge, startTabbingAfter } from "../../app/web/injected/audit/edge";
import type { FocusLook, StopFacts } from "../../app/web/injected/audit/tab-stops";
import { CouldNotTest } from "../../errors";
import { LIMITS } from "../../limits";
import { type TabEnding, type TabStop, tabStops } from "../../visit/tabbing";
import type { Attempt } from "../page-hold";
import type { Heard, Spot, Sweep } from "../sweep";
import { noteFocus, takeLooks } from "./noting";
import { type Pass, preparePassing } from "./passing";

export const DIALOG = "dialog,[role=dialog],[role=alertdialog],[aria-modal=true]";

export interface TourStop extends TabStop, Heard {
  at: (Spot & StopFacts) | undefined;
  /** A person who tabs from the top never gets here. */
  isPastTrap: boolean;
}

/** Stops that the key does not get out of. */
export interface Hold {
  stops: TourStop[];
  /** Escape would close the dialog, so it has not been tried. Elsewhere it has, and did not help. */
  isInDialog: boolean;
}

export interface Tour {
  /** One for each element. A date field's or a video's further parts are left out. */
  stops: TourStop[];
  holds: Hold[];
}

interface Plan {
  keys: "Tab" | "Shift+Tab";
  /** Puts focus where the tour begins. */
  begin(): Promise<unknown>;
  triesEscape?: boolean;
  notesLooks?: boolean;
  /** Stops of an earlier tour, whose elements need not be asked for again. */
  known?: TourStop[];
  /** Stops that need no visit, if the key comes round to them from outside the page. */
  crossed?: TourStop[];
  /** Ends the tour at the first stop that it accepts, once the page has had time to take focus back. */
  endsAt?(stop: TourStop): Promise<boolean>;
  /** Goes on from a stop without listening, as far as that is safe. */
  pass?: Pass;
  /** Puts focus past a trap, so that the rest of the page is seen too. Tells whether it could. */
  skip?(trap: TourStop[]): Promise<boolean>;
}

/** After so many rounds that each found focus coming back somewhere new, every press is waited for. */
const HURRIED_ROUNDS = 4;
/** How much of a long grid is tabbed through before the rest is jumped. Backwards, only the path of focus matters. */
const SCREENS_OF_GRID = { Tab: 1.2, "Shift+Tab": 0.1 };
/** Enough to cross the parts of two date fields. */
const PRESSES_TO_EDGE = 16;

/**
 * A round does not wait for the timers that focus starts. One that takes focus back shows itself all the same, as a
 * stop that is met twice or that has focus after the end. Then the round is made again, waiting at those stops.
 */
export async function tour(sweep: Sweep, plan: Plan): Promise<Tour> {
  const waitsAt = new Set<string | undefined>();
  await sweep.hold.engage();
  for (let round = 0; ; round++) {
    await plan.begin();
    const isHurried = round < HURRIED_ROUNDS;
    // Whatever calls for a second round calls for listening at every stop.
    const terms = round ? { ...plan, pass: undefined } : plan;
    const made = await goRound(sweep, terms, (id) => !isHurried || waitsAt.has(id));
    if (!made) continue;
    const { revisited, ...found } = made;
    const last = await sweep.visit.reader.focusId();
    await sweep.rest();
    const settled = await sweep.visit.reader.focusId();
    const suspects = [...revisited, ...(settled && settled !== last ? [settled] : [])];
    if (!isHurried || suspects.every((id) => waitsAt.has(id))) return found;
    for (const id of suspects) waitsAt.add(id);
  }
}

/** Gives nothing if passing stops has left the path of focus in doubt. */
async function goRound(
  sweep: Sweep,
  { keys, triesEscape = true, notesLooks, known = [], crossed = [], endsAt, pass, skip }: Plan,
  waitsAt: (id: string | undefined) => boolean,
): Promise<(Tour & { revisited: string[] }) | undefined> {
  const { visit } = sweep;
  const { reader } = visit;
  const elements = new Map(known.map(({ id, at }) => [id, at]));
  const stops = new Map<string, TourStop>();
  const holds: Hold[] = [];
  const revisited: string[] = [];
  const result = (): Tour & { revisited: string[] } => ({ stops: [...stops.values()], holds, revisited });
  /** The stops that held focus when Escape was last pressed. */
  let suspects = new Set<string>();
  let previous = await reader.focusId();
  let hasLeft = false;

  const rest = async (): Promise<void> => {
    const id = await reader.focusId();
    if (waitsAt(previous) || waitsAt(id)) await sweep.rest();
    // The page may move focus itself a moment later, or a window may be closing.
    else if (id === previous || id === undefined) await visit.rest("after action");
    previous = await reader.focusId();
  };

  const arrive = async ({ id, speech: all }: TabStop): Promise<TourStop> => {
    const at = elements.get(id) ?? (await noteFocus(sweep, notesLooks));
    const speech = all.filter(({ cause }) => cause === "focus");
    const text = speech.map((each) => visit.secrets.maskSpeech(each).text).join(", ");
    const position = `tab stop ${stops.size + 1}`;
    const stop = { id, speech, text, position, at, spot: async () => at, isPastTrap: holds.length > 0 };
    stops.set(id, stop);
    return stop;
  };

  /** The other rules see only the rows that a long grid has drawn, so the tour too leaves it after those. */
  const grids = new Set<number>();
  const crossGrid = async ({ at }: TourStop): Promise<TourStop | undefined> => {
    if (!at?.screens) return undefined;
    const { grid, above, below } = at.screens;
    const [behind, ahead] = keys === "Tab" ? [above, below] : [below, above];
    if (behind < SCREENS_OF_GRID[keys] || ahead < 1 || grids.has(grid)) return undefined;
    grids.add(grid);
    const end = keys === "Tab" ? "End" : "Home";
    // ARIA's grid pattern has the first of these keys, and AG Grid the second.
    for (const key of [`Control+${end}`, end]) {
      await sweep.press(key);
      await sweep.rest();
      const id = await reader.focusId();
      if (!id || stops.has(id)) continue;
      sweep.notes.add("A grid draws only the rows in view, so only its first and last rows were tabbed through.");
      return arrive({ id, speech: await reader.describeFocus() });
    }
    return undefined;
  };

  const passed = new Set<string>();
  const passOn = async (from: TourStop, leg: Map<string, TourStop>): Promise<boolean> => {
    const more = pass ? await pass(from) : [];
    if (!more || more.some(({ id }) => stops.has(id))) return false;
    let last = from;
    for (const each of more) {
      last = { ...each, position: `tab stop ${stops.size + 1}` };
      for (const all of [stops, leg]) all.set(last.id, last);
      passed.add(last.id);
      previous = last.id;
    }
    return last === from || passOn(last, leg);
  };

  /** Presses the key for as long as it finds new stops. */
  const runLeg = async (): Promise<{ leg: TourStop[]; ending: TabEnding | "rejoined" | "ended" | "in doubt" }> => {
    const leg = new Map<string, TourStop>();
    const presses = tabStops(visit, keys, rest);
    for (;;) {
      const { done, value } = await presses.next();
      if (done) return { leg: [...leg.values()], ending: value };
      if (hasLeft && !leg.size && crossed.some(({ id }) => id === value.id)) return { leg: [], ending: "ended" };
      if (passed.has(value.id)) return { leg: [], ending: "in doubt" };
      const met = stops.get(value.id);
      if (met && !leg.has(value.id) && !suspects.has(value.id)) return { leg: [], ending: "rejoined" };
      const stop = met ?? (await arrive(value));
      // A grid draws its rows afresh, so coming round to it shows only in the grid itself.
      if (hasLeft && !leg.size && grids.has(stop.at?.screens?.grid ?? 0)) return { leg: [], ending: "ended" };
      if (await endsAt?.(stop)) {
        await sweep.rest();
        if ((await reader.focusId()) === stop.id) return { leg: [], ending: "ended" };
        stops.delete(stop.id);
      } else leg.set(value.id, stop);
      const landing = await crossGrid(stop);
      if (landing) leg.set(landing.id, landing);
      else if (!met && !(await passOn(stop, leg))) return { leg: [], ending: "in doubt" };
    }
  };

  for (let legs = 0; legs < LIMITS.tabStops; legs++) {
    const { leg, ending } = await runLeg();
    if (ending === "in doubt") return undefined;
    if (ending === "ended") return result();
    if (ending === "rejoined") {
      const id = await reader.focusId();
      if (id && id !== stops.keys().next().value) revisited.push(id);
      return result();
    }
    hasLeft = ending === "left the page";
    if (ending === "left the page") {
      // Focus also vanishes at an element that drops it, and in a frame with no controls. The next press tells.
      if (legs && !leg.length && !(await focusedElement(reader.tabs))) return result();
      suspects = new Set();
      continue;
    }
    const id = (await reader.focusId()) ?? "";
    const here = stops.get(id) ?? (await arrive({ id, speech: await reader.describeFocus() }));
    const loop = new Set(leg.includes(here) ? leg.slice(leg.indexOf(here)) : [here]);
    const held = [...stops.values()].filter((stop) => loop.has(stop));
    if (!suspects.has(id) && id === stops.keys().next().value && (await wrapsRound(sweep, keys, leg))) return result();
    const isInDialog = await holdsDialog(sweep, held);
    if (!isInDialog) revisited.push(id);
    if (triesEscape && !isInDialog && !suspects.has(id)) {
      // A first round only finds where to wait.
      if (!waitsAt(id)) return result();
      suspects = new Set(held.map((stop) => stop.id));
      await sweep.press("Escape");
      continue;
    }
    holds.push({ stops: held, isInDialog });
    suspects = new Set();
    if (isInDialog || !(await skip?.(held)) || (await reader.focusId()) === id) return result();
  }
  throw new CouldNotTest(`The page has more than ${LIMITS.tabStops} tab stops, or makes new ones without end.`);
}

/** Some browsers take Tab from the last stop to the first by themselves. One more stop at the edge tells that from a trap. */
async function wrapsRound(sweep: Sweep, keys: Plan["keys"], leg: TourStop[]): Promise<boolean> {
  const { reader } = sweep.visit;
  const edge = await sweep.answer(reader.tabs.page.evaluateHandle(addEdge, keys === "Shift+Tab"));
  try {
    // A round of the whole page has its edge among the last two stops.
    const near = leg.length > 2 ? leg.at(-2)?.at : undefined;
    if (near) await sweep.focus(near);
    let presses = 0;
    for await (const _ of tabStops(sweep.visit, keys, () => sweep.rest())) {
      if (await sweep.answer(edge.evaluate((each) => each.hasFocus()))) return true;
      if (++presses > PRESSES_TO_EDGE) break;
    }
    return false;
  } finally {
    await reader.during(() => sweep.answer(edge.evaluate((each) => each.remove())));
  }
}

async function holdsDialog(sweep: Sweep, held: TourStop[]): Promise<boolean> {
  for (const { at } of held)
    if (at?.dialog || (await sweep.isWithin(at && (await sweep.ownerOf(at.frame)), DIALOG))) return true;
  return false;
}

export interface WholeTour extends Tour {
  looks: Map<number, FocusLook>;
  /** The pages and windows that the page tried to open on the way. */
  attempts: Attempt[];
}

/** Tabs from the top of the page, or of the modal dialog that is open. All the keyboard rules share it. */
export async function tourFromTop(sweep: Sweep): Promise<WholeTour> {
  const skip = async (trap: TourStop[]): Promise<boolean> => {
    const last = trap.at(-1)?.at;
    return !!last && sweep.change(last, startTabbingAfter);
  };
  const begin = (): Promise<void> => sweep.visit.reader.focusTop();
  const found = await tour(sweep, {
    keys: "Tab",
    begin,
    notesLooks: true,
    pass: await sweep.once(preparePassing),
    skip,
  });
  return { ...found, looks: await takeLooks(sweep), attempts: await sweep.hold.takeAttempts() };
}
