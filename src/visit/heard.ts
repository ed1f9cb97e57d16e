// The lines of a failure that say what was heard.
import type { Announcement } from "../speech/announcement";
import type { Visit } from "./visit";

const MOST_QUOTED = 12;

export function quote(speech: Announcement[]): string {
  const quoted = speech.slice(0, MOST_QUOTED).map(({ text }) => `"${text}"`);
  const more = speech.length - quoted.length;
  return quoted.join(", ") + (more ? ` and ${more} more` : "");
}

/** `waited` says that the whole timeout was spent listening. */
export async function describeHeard(visit: Visit, waited: boolean): Promise<string> {
  const { announcement, settings } = visit;
  if (announcement.length) return `Heard ${quote(announcement)}.`;
  const focus = await visit.reader.describeFocus();
  const where = focus.length ? `Focus stayed on ${quote(focus)}.` : "Nothing has focus.";
  return `Heard nothing${waited ? ` in ${settings.timeout / 1000} s` : ""}. ${where}`;
}

export function afterAction(visit: Visit): string {
  return `after ${visit.log.current.action}`;
}
