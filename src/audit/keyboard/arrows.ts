// Tries a composite widget's arrow keys, and goes back to the item that it started on.
import type { JSHandle } from "playwright";
import type { Routes, Widget } from "../../app/web/injected/audit/routes";
import { LIMITS } from "../../limits";
import type { Sweep } from "../sweep";

const KEYS = { across: ["ArrowRight", "ArrowLeft"], down: ["ArrowDown", "ArrowUp"] } as const;

/** Going through all of these would open and close their branches, so one move has to show that the keys work. */
const BRANCHING = /^(?:grid|tree|treegrid|menu|menubar)$/;

/** Marks what it reaches in `routes`. Tells whether every item of the widget counts as reached. */
export async function tryArrows(sweep: Sweep, routes: JSHandle<Routes>, widget: Widget): Promise<boolean> {
  const isBranching = BRANCHING.test(widget.role);
  const arrive = (): Promise<number> => sweep.answer(routes.evaluate((each) => each.arrive()));
  await sweep.visit.reader.during(() => sweep.answer(routes.evaluate((each, id) => each.enter(id), widget.id)));
  await sweep.visit.rest("after action");

  const walk = async (key: string, undo: string): Promise<"still" | "moved" | "came round"> => {
    const home = await arrive();
    const seen = new Set<number>();
    let at = home;
    while (!seen.has(at) && seen.size < (isBranching ? 1 : LIMITS.tabStops)) {
      seen.add(at);
      const from = at;
      await sweep.press(key);
      at = await arrive();
      if (at !== from) continue;
      // The page may move focus on a timer.
      await sweep.rest();
      at = await arrive();
    }
    if (at === home) return seen.size > 1 ? "came round" : "still";
    for (let left = seen.size; left && at !== home; left--) {
      await sweep.press(undo);
      at = await arrive();
    }
    return "moved";
  };

  for (const [forward, back] of widget.axes.map((axis) => KEYS[axis])) {
    const onwards = await walk(forward, back);
    const isDone = onwards === "came round" || (isBranching && onwards === "moved");
    if (isDone || (await walk(back, forward)) !== "still" || onwards !== "still") return isBranching;
  }
  return false;
}
