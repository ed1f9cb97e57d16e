import type { Frame, JSHandle } from "playwright";
import { createRoutes, type Routes, type Widget } from "../app/web/injected/audit/routes";
import type { Subject } from "../speech/announcement";
import { subjectsOf } from "../visit/finding";
import { groupBy, soundOf } from "./alike";
import { tryArrows } from "./arrows";
import type { Check } from "./check";
import { WCAG } from "./criteria";
import type { Handle, Item, Sweep } from "./sweep";
import { type TourStop, tourFromTop } from "./tour";

const BY_ARROWS = /^(?:radio button|tab|option|tree item|menu item.*)$/;

/** For controls whose element is not known: each needs a tab stop that sounds like it. */
function unheardAmong(sweep: Sweep, controls: Item[], stops: TourStop[]): Item[] {
  const keyOf = ({ role, name }: Subject): string => `${role} ${soundOf(name)}`;
  const heard = groupBy(subjectsOf(stops.flatMap(({ speech }) => speech)), keyOf);
  return controls.filter(({ subject }) => {
    if (heard.get(keyOf(subject))?.pop()) return false;
    if (!BY_ARROWS.test(subject.role)) return true;
    sweep.notes.add(`The reader could not tell which widget holds a ${subject.role}, so arrow keys were not tried.`);
    return false;
  });
}

export const reach: Check = {
  expectation: "every control to be reachable by keyboard",
  subject: "control that is enabled",
  async run(sweep) {
    const byFrame = new Map<Frame, JSHandle<Routes>>();
    const routesFor = async (element: Handle): Promise<JSHandle<Routes>> => {
      const frame = await sweep.frameOf(element);
      const routes =
        byFrame.get(frame) ?? (await sweep.answer((await sweep.domOf(frame)).evaluateHandle(createRoutes)));
      byFrame.set(frame, routes);
      return routes;
    };

    const controls = (await sweep.items({ word: "control" })).filter(
      ({ subject }) => !subject.states.includes("disabled"),
    );
    const located = new Map<Item, { element: Handle; routes: JSHandle<Routes> }>();
    for (const control of controls) {
      const element = await control.element();
      if (!element) continue;
      const routes = await routesFor(element);
      if (await sweep.answer(routes.evaluate((each, it) => each.addControl(it), element)))
        located.set(control, { element, routes });
    }

    const tour = await sweep.once(tourFromTop);
    const stops = tour.stops.filter(({ isPastTrap }) => !isPastTrap);
    for (const { handle } of located.size ? stops : []) {
      if (handle) await sweep.answer((await routesFor(handle)).evaluate((each, it) => each.addStop(it), handle));
    }

    const unlocated = controls.filter((control) => !located.has(control));
    const problems = new Map<Item, string>();
    const byTab = `Tab does not reach the control${tour.holds.length ? ", or is trapped before it" : ""}.`;
    for (const control of unheardAmong(sweep, unlocated, stops)) problems.set(control, byTab);

    // Arrow keys may change what the page shows, so every route is looked up before any is tried.
    const routeTo = ({ element, routes }: { element: Handle; routes: JSHandle<Routes> }): Promise<boolean | Widget> =>
      sweep.answer(routes.evaluate((each, it) => each.routeTo(it), element));
    const inWidgets = [];
    for (const [control, place] of located) {
      const route = await routeTo(place);
      if (route === false) problems.set(control, byTab);
      else if (route !== true) inWidgets.push({ control, place, widget: route });
    }
    const frames = [...byFrame.values()];
    for (const members of groupBy(
      inWidgets,
      ({ place, widget }) => `${frames.indexOf(place.routes)} ${widget.id}`,
    ).values()) {
      const [first] = members;
      if (!first || (await tryArrows(sweep, first.place.routes, first.widget))) continue;
      for (const { control, place } of members) {
        if ((await routeTo(place)) !== true) problems.set(control, "Neither Tab nor the arrow keys reach the control.");
      }
    }

    for (const control of controls) {
      const problem = problems.get(control);
      if (problem) await sweep.report({ check: "keyboard reach", problem, criterion: WCAG.keyboard }, control);
    }
    return controls.length;
  },
};
