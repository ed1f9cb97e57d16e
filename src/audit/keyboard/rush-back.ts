// Going backwards, only the path of focus matters, so most pages can be crossed without listening at each stop.
import { watchFocusPath } from "../../app/web/injected/audit/tab-stops";
import { READERS } from "../../readers/catalogue";
import type { Sweep } from "../sweep";
import type { TourStop } from "./tour";

/** Presses sent at once. It is also the most that a field which keeps Shift+Tab for itself is sent unseen. */
const BATCH = 20;

/**
 * With focus on the last stop, presses Shift+Tab for as long as focus goes back through the stops in order. Gives the
 * earliest stop that it is known to reach, from which a tour has to go on with care.
 */
export async function rushBack(sweep: Sweep, stops: TourStop[]): Promise<TourStop | undefined> {
  const { reader, matrix } = sweep.visit;
  const { page } = reader.tabs;
  if (!READERS[matrix.reader].simulated || stops.length < BATCH || stops.some(({ at }) => at?.screens))
    return stops.at(-1);
  const indexes = new Map(stops.map(({ at }, index) => [at?.id, index]));
  const path = await sweep.answer(page.evaluateHandle(watchFocusPath));
  const takePath = async (): Promise<number[]> =>
    (await sweep.answer(path.evaluate((each) => each.take()))).map((id) => indexes.get(id) ?? Number.NaN);
  let reached = stops.length - 1;
  try {
    while (reached > 0) {
      const presses = Array.from({ length: Math.min(BATCH, reached) });
      const send = async (): Promise<void> => {
        await page.keyboard.down("Shift");
        await Promise.all(presses.flatMap(() => [page.keyboard.down("Tab"), page.keyboard.up("Tab")]));
        await page.keyboard.up("Shift");
      };
      await reader.during(() => sweep.answer(send()));
      const passed = await takePath();
      if (!passed.length || !passed.every((index, at) => index < (passed[at - 1] ?? reached))) break;
      reached = passed.at(-1) as number;
    }
    // A stop that takes focus back on a timer may be anywhere along the way.
    await sweep.rest();
    return (await takePath()).length || (await sweep.answer(path.evaluate((each) => each.hasRepeats())))
      ? stops.at(-1)
      : stops[reached];
  } finally {
    await sweep.answer(path.evaluate((each) => each.stop()));
  }
}
