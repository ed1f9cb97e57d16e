import type { Sweep } from "../sweep";
import { tourFromTop } from "./tour";

const TRIED = { page: "another page", window: "a window", download: "a download" } as Record<string, string>;

export async function changesOnFocus(sweep: Sweep): Promise<void> {
  const { stops, attempts } = await sweep.once(tourFromTop);
  for (const { what, focus } of attempts) {
    const stop = stops.find(({ at }) => at?.id === focus);
    const problem = `Moving through the page with Tab opens ${TRIED[what]}${stop ? " here" : ""}.`;
    if (TRIED[what]) await sweep.report("change-on-focus", problem, stop ?? { text: "", place: "body" });
  }
}
