// How long speech takes, in milliseconds. People listen at 180 to 800 words a minute, of about 6 characters each.
import type { Announcement } from "./announcement";

/** Focus that rests no longer than this is not heard by anyone. */
export const FOCUS_AT_ONCE_MS = 100;

/** At the quickest rate. A page that loads sooner has cut it off for everyone. */
export function shortestTimeToSay({ text }: Announcement): number {
  return Math.min(1000, Math.max(250, text.length * 12));
}

/** At a reader's default rate. */
export function longestTimeToSay({ text }: Announcement): number {
  return 250 + text.length * 55;
}
