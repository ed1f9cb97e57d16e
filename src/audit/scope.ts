// The part of a page that an audit is kept to.
import { CouldNotTest } from "../errors";
import { travelTo } from "../visit/finding";
import { describeTarget, parseTarget, TARGET_PATTERN, type Target } from "../visit/target";
import type { Spot, Sweep } from "./sweep";

/** Reads a target as a step writes it, with or without its "the". */
export function parseScope(text: string): Target {
  const whole = text.trim().replace(/^(?!the )/, "the ");
  if (new RegExp(`^${TARGET_PATTERN}$`).test(whole)) return parseTarget(whole);
  throw new CouldNotTest(
    `${text} names no part of a page. Give a name in quotes and a role, such as: the "Booking" form.`,
  );
}

export async function findScope(sweep: Sweep, target: Target): Promise<Spot> {
  await travelTo(sweep.visit, target);
  const spot = await sweep.spotOf(await sweep.visit.reader.cursorElement?.());
  if (spot) return spot;
  throw new CouldNotTest(`This reader cannot tell which element ${describeTarget(target)} is. Audit the whole page.`);
}
