// What a listener has learnt from the speech of one step, whatever the reader's words for it.
import type { Announcement } from "../../src/speech/announcement";
import { Phrase } from "../../src/speech/phrase";

/** Readers take the opposites of some of these as read, and say nothing. */
const STATES = [
  "checked",
  "not checked",
  "pressed",
  "expanded",
  "collapsed",
  "required",
  "invalid",
  "disabled",
  "current page",
];

/** The page's words that were heard, and the states. */
export function meaningOf(speech: Announcement[], words: string[]): string[] {
  return [...words, ...STATES].filter((text) => speech.some((each) => new Phrase(text).isHeardIn(each)));
}
