import { CouldNotTest } from "../errors";
import { afterAction, quote, requireAllHeard } from "./heard";
import type { Visit } from "./visit";

export async function expectAtMost(visit: Visit, most: number): Promise<void> {
  if (most < 0) throw new CouldNotTest(`There cannot be ${most} announcements. Give 0 or more.`);
  requireAllHeard(visit);
  await visit.rest("before verdict");
  const heard = visit.allSpoken;
  if (heard.length <= most) return;
  throw visit.wrongSpeech(
    `Expected at most ${most} announcement${most === 1 ? "" : "s"} ${afterAction(visit)}.`,
    `Heard ${heard.length}: ${quote(heard)}.`,
  );
}
