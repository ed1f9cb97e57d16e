import type { Frame, JSHandle } from "playwright";
import { createRoutes, type Routes, type Widget } from "../../app/web/injected/audit/routes";
import { groupBy } from "../../group-by";
import type { Subject } from "../../speech/announcement";
import { subjectsOf } from "../../visit/stops";
import { soundOf } from "../alike";
import type { Check } from "../check";
import type { Item, Spot, Sweep } from "../sweep";
import { tryArrows } from "./arrows";
import { wayOutOf } from "./leaving-dialog";
import { DIALOG, type Tour, type TourStop, tourFromTop } from "./tour";

const BY_ARROWS = /^(?:radio button|tab|option|tree item|menu item.*)$/;

interface Survey {
  controls: Item[];
  routes: Map<Frame, JSHandle<Routes>>;
}

/** The page as it is before any key is pressed. */
export async function surveyControls(sweep: Sweep): Promise<Survey> {
  const all = await sweep.items({ word: "control" });
  const routes = new Map<Frame, JSHandle<Routes>>();
  for (const frame of sweep.visit.reader.tabs.frames)
    routes.set(frame, await sweep.answer(frame.evaluateHandle(createRoutes)));
  const controls = all.filter(({ subject }) => !subject.states.includes("disabled"));
  // A reader that cannot name its items may not find their elements later.
  for (const control of controls) if (!control.focusId) await control.spot();
  return { controls, routes };
}

/** For controls whose element is not known: each needs a tab stop that sounds like it. */
function unheardAmong(sweep: Sweep, controls: Item[], stops: TourStop[]): Item[] {
  const keyOf = ({ role, name }: Subject): string => `${role} ${soundOf(name)}`;
  const heard = groupBy(subjectsOf(stops.flatMap(({ speech }) => speech)), keyOf);
  const links = [...heard.keys()].filter((key) => key.startsWith("link ")).map((key) => `${key.slice("link".length)} `);
  return controls.filter(({ subject }) => {
    if (heard.get(keyOf(subject))?.pop()) return false;
    // A reader that goes by lines reads a link of several lines as several links.
    if (
      subject.role === "link" &&
      links.some(
        (name) => name.length > soundOf(subject.name).length + 2 && name.includes(` ${soundOf(subject.name)} `),
      )
    )
      return false;
    if (!BY_ARROWS.test(subject.role)) return true;
    sweep.notes.add(`The reader could not tell which widget holds a ${subject.role}, so arrow keys were not tried.`);
    return false;
  });
}

/** A real reader gives each part of a date field as a control, with the field's label in its name. */
async function partsOf(sweep: Sweep, stops: TourStop[]): Promise<(control: Item) => boolean> {
  const labels: string[] = [];
  for (const { at } of stops) if (at?.hasParts) labels.push(soundOf((await sweep.ledger.describe(at)).label));
  return ({ subject }) => labels.some((label) => label && soundOf(subject.name).includes(label));
}

/** What is wrong with each control that the tour, and the arrow keys of its widgets, do not reach. */
async function unreached(sweep: Sweep, { controls, routes }: Survey, tour: Tour): Promise<Map<Item, string>> {
  const stops = tour.stops.filter(({ isPastTrap }) => !isPastTrap);
  const reached = new Set<string | undefined>(stops.map(({ id }) => id));
  const located: { control: Item; spot: Spot }[] = [];
  const unlocated: Item[] = [];
  for (const control of controls.filter(({ focusId }) => !reached.has(focusId))) {
    const spot = await control.spot();
    if (spot && routes.has(spot.frame)) located.push({ control, spot });
    else unlocated.push(control);
  }

  const problems = new Map<Item, string>();
  const byTab = `Tab does not reach the control${tour.holds.length ? ", or is trapped before it" : ""}.`;
  const trials: (() => Promise<void>)[] = [];
  for (const [frame, inFrame] of routes) {
    const routesTo = (some: typeof located): Promise<(boolean | Widget | undefined)[]> =>
      sweep.answer(
        inFrame.evaluate(
          (each, ids) => each.routesTo(ids),
          some.map(({ spot }) => spot.id),
        ),
      );
    const own = located.filter(({ spot }) => spot.frame === frame);
    if (!own.length) continue;
    const ids = stops.flatMap(({ at }) => (at?.frame === frame ? at.id : []));
    await sweep.answer(inFrame.evaluate((each, all) => each.addStops(all), ids));
    const inWidgets = (await routesTo(own)).flatMap((route, index) => {
      const { control, spot } = own[index] as (typeof own)[number];
      if (route === undefined) unlocated.push(control);
      else if (route === false) problems.set(control, byTab);
      return typeof route === "object" ? { control, spot, widget: route } : [];
    });
    for (const members of groupBy(inWidgets, ({ widget }) => `${widget.id}`).values()) {
      trials.push(async () => {
        if (!members[0] || (await tryArrows(sweep, inFrame, members[0].widget))) return;
        for (const [index, route] of (await routesTo(members)).entries()) {
          if (route !== true)
            problems.set(members[index]?.control as Item, "Neither Tab nor the arrow keys reach the control.");
        }
      });
    }
  }
  // Arrow keys may change what the page shows, so every route is looked up before any is tried.
  for (const trial of trials) await trial();
  const claimed = new Set(controls.map(({ focusId }) => focusId));
  const spare = stops.filter(({ id }) => !claimed.has(id));
  const isPart = await partsOf(sweep, stops);
  for (const control of unheardAmong(sweep, unlocated, spare)) if (!isPart(control)) problems.set(control, byTab);
  return problems;
}

export const reach: Check = {
  expectation: "every control to be reachable by keyboard",
  subject: "control that is enabled",
  async run(sweep) {
    const survey = await sweep.once(surveyControls);
    const tour = await sweep.once(tourFromTop);
    const problems = await unreached(sweep, survey, tour);

    const dialog = tour.holds.find(({ isInDialog }) => isInDialog);
    const behind: Item[] = [];
    for (const control of dialog ? problems.keys() : []) {
      if (!(await sweep.isWithin(await control.spot(), DIALOG))) behind.push(control);
    }
    const wayOut = dialog && behind.length > 0 && (await wayOutOf(sweep, dialog));
    if (wayOut) {
      const rest =
        wayOut === "Escape" && (await unreached(sweep, { ...survey, controls: behind }, await tourFromTop(sweep)));
      if (!rest) sweep.notes.add("The controls behind the dialog were not checked.");
      for (const control of behind) problems.delete(control);
      for (const [control, problem] of rest || []) problems.set(control, problem);
    }

    for (const control of survey.controls) {
      const problem = problems.get(control);
      if (problem) await sweep.report("keyboard-reach", problem, control);
    }
    return survey.controls.length;
  },
};
