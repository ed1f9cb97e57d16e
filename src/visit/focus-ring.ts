import { setFocusRing } from "../app/web/injected/visit/focus-ring";
import { READERS } from "../readers/catalogue";
import type { Visit } from "./visit";

/**
 * For many presses that nobody watches. Chromium lays out and paints a whole paragraph again to draw the ring round one
 * of its links, which would make tabbing through them take quadratic time.
 */
export async function withoutFocusRing<Result>(visit: Visit, work: () => Promise<Result>): Promise<Result> {
  const { tabs } = visit.reader;
  if (!READERS[visit.matrix.reader].simulated || visit.settings.headed) return work();
  // The page may have gone meanwhile.
  const show = (isShown: boolean): Promise<unknown> =>
    tabs.answer(tabs.page.evaluate(setFocusRing, isShown).catch(() => {}));
  await show(false);
  try {
    return await work();
  } finally {
    await show(true);
  }
}
