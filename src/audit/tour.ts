// Goes round the page with Tab or Shift+Tab, noting each stop and wherever focus is held.
import { focusedElement } from "../app/web/focus";
import { addEdge } from "../app/web/injected/audit/edge";
import { startTabbingAt } from "../app/web/injected/start-tabbing";
import { CouldNotTest } from "../errors";
import { LIMITS } from "../limits";
import { type TabEnding, type TabStop, tabStops } from "../visit/tabbing";
import type { Handle, Heard, Sweep } from "./sweep";

export const DIALOG = "dialog,[role=dialog],[role=alertdialog],[aria-modal=true]";

export interface TourStop extends TabStop, Heard {
  handle: Handle | undefined;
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
  triesEscape?: boolean;
  /** Called with focus on each stop. */
  onStop?(stop: TourStop): Promise<void>;
  /** Puts focus past a trap, so that the rest of the page is seen too. Tells whether it could. */
  skip?(trap: TourStop[]): Promise<boolean>;
}

/** Starts from where focus is. */
export async function tour(sweep: Sweep, { keys, triesEscape = true, onStop, skip }: Plan): Promise<Tour> {
  const { visit } = sweep;
  const { reader } = visit;
  const stops = new Map<string, TourStop>();
  const holds: Hold[] = [];
  /** The stops that held focus when Escape was last pressed. */
  let suspects = new Set<string>();

  const arrive = async ({ id, speech: all }: TabStop): Promise<TourStop> => {
    const handle = await focusedElement(reader.tabs);
    const speech = all.filter(({ cause }) => cause === "focus");
    const text = speech.map((each) => visit.secrets.maskSpeech(each).text).join(", ");
    const position = `tab stop ${stops.size + 1}`;
    const stop = { id, speech, text, position, handle, element: async () => handle, isPastTrap: holds.length > 0 };
    stops.set(id, stop);
    await onStop?.(stop);
    return stop;
  };

  /** Presses the key for as long as it finds new stops. */
  const runLeg = async (): Promise<{ leg: TourStop[]; ending: TabEnding | "rejoined" }> => {
    const leg = new Map<string, TourStop>();
    const presses = tabStops(visit, keys, () => sweep.rest());
    for (;;) {
      const { done, value } = await presses.next();
      if (done) return { leg: [...leg.values()], ending: value };
      const known = stops.get(value.id);
      if (known && !leg.has(value.id) && !suspects.has(value.id)) return { leg: [], ending: "rejoined" };
      leg.set(value.id, known ?? (await arrive(value)));
    }
  };

  for (let legs = 0; legs < LIMITS.tabStops; legs++) {
    const { leg, ending } = await runLeg();
    if (ending === "rejoined") return { stops: [...stops.values()], holds };
    if (ending === "left the page") {
      // Focus also vanishes at an element that drops it, and in a frame with no controls. The next press tells.
      if (legs && !leg.length && !(await focusedElement(reader.tabs))) return { stops: [...stops.values()], holds };
      suspects = new Set();
      continue;
    }
    const id = (await reader.focusId()) ?? "";
    const here = stops.get(id) ?? (await arrive({ id, speech: await reader.describeFocus() }));
    const loop = new Set(leg.includes(here) ? leg.slice(leg.indexOf(here)) : [here]);
    const held = [...stops.values()].filter((stop) => loop.has(stop));
    if (!suspects.has(id) && (await wrapsRound(sweep, keys, leg))) return { stops: [...stops.values()], holds };
    const isInDialog = await holdsDialog(sweep, held);
    if (triesEscape && !isInDialog && !suspects.has(id)) {
      suspects = new Set(held.map((stop) => stop.id));
      await sweep.press("Escape");
      continue;
    }
    holds.push({ stops: held, isInDialog });
    suspects = new Set();
    if (isInDialog || !(await skip?.(held)) || (await reader.focusId()) === id) {
      return { stops: [...stops.values()], holds };
    }
  }
  throw new CouldNotTest(`The page has more than ${LIMITS.tabStops} tab stops, or makes new ones without end.`);
}

/** Some browsers take Tab from the last stop to the first by themselves. One more stop at the edge tells that from a trap. */
async function wrapsRound(sweep: Sweep, keys: Plan["keys"], leg: TourStop[]): Promise<boolean> {
  const { reader } = sweep.visit;
  const edge = await sweep.answer(reader.tabs.page.evaluateHandle(addEdge, keys === "Shift+Tab"));
  // A round of the whole page has its edge among the last two stops.
  const near = leg.length > 2 ? leg.at(-2)?.handle : undefined;
  if (near) await sweep.focus(near);
  let wraps = false;
  for await (const _ of tabStops(sweep.visit, keys, () => sweep.rest())) {
    wraps = await sweep.answer(edge.evaluate((each) => each.hasFocus()));
    if (wraps) break;
  }
  await reader.during(() => sweep.answer(edge.evaluate((each) => each.remove())));
  return wraps;
}

async function holdsDialog(sweep: Sweep, held: TourStop[]): Promise<boolean> {
  for (const { handle } of held) if (await sweep.isWithin(handle, DIALOG)) return true;
  return false;
}

/** Tabs from the top of the page, or of the modal dialog that is open. */
export async function tourFromTop(sweep: Sweep, onStop?: Plan["onStop"]): Promise<Tour> {
  const skip = async (trap: TourStop[]): Promise<boolean> => {
    const last = trap.at(-1)?.handle;
    const next = last && (await sweep.answer(last.evaluateHandle(elementAfter))).asElement();
    if (next) await sweep.change(next as Handle, startTabbingAt);
    return !!next;
  };
  await sweep.visit.reader.focusTop();
  return tour(sweep, { keys: "Tab", onStop, skip });
}

function elementAfter(element: Element): Element | null {
  let at: Element | undefined = element;
  while (at && !at.nextElementSibling) at = at.parentElement ?? (at.parentNode as ShadowRoot | null)?.host;
  return at?.nextElementSibling ?? null;
}
