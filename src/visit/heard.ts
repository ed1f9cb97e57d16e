// The lines of a failure that say what was heard.
import { CouldNotTest } from "../errors";
import type { Announcement } from "../speech/announcement";
import type { Visit } from "./visit";

const MOST_QUOTED = 12;

export function noteDoubt({ cutOffBy, belongsTo }: Announcement): string {
  return cutOffBy ? ` (cut off by ${cutOffBy})` : belongsTo ? ` (from ${belongsTo})` : "";
}

export function explainDoubt({ text, cutOffBy, belongsTo }: Announcement): string {
  return belongsTo
    ? `"${text}" came late, and was set going by an earlier action: ${belongsTo}. Expect it after that one.`
    : `"${text}" began, but it was cut off by ${cutOffBy}, so nobody would have heard it.`;
}

export function quote(speech: Announcement[]): string {
  const quoted = speech.slice(0, MOST_QUOTED).map((each) => `"${each.text}"${noteDoubt(each)}`);
  const more = speech.length - quoted.length;
  return quoted.join(", ") + (more ? ` and ${more} more` : "");
}

/** `waited` says that the whole timeout was spent listening. */
export async function describeHeard(visit: Visit, waited: boolean): Promise<string> {
  const { announcement, overheard, settings } = visit;
  if (announcement.length || overheard.length) return `Heard ${quote([...overheard, ...announcement])}.`;
  const focus = await visit.reader.describeFocus();
  const where = focus.length ? `Focus stayed on ${quote(focus)}.` : "Nothing has focus.";
  return `Heard nothing${waited ? ` in ${settings.timeout / 1000} s` : ""}. ${where}`;
}

export function afterAction(visit: Visit): string {
  return `after ${visit.log.current.action}`;
}

/** For a check on all that was said, and before one on expected speech fails. */
export function requireAllHeard(visit: Visit): void {
  const what = visit.reader.whatWentUnheard?.();
  if (!what) return;
  throw new CouldNotTest(
    `The browser does not expose ${what}, so what is said ${afterAction(visit)} is not known. Run this scenario on a real reader.`,
  );
}
