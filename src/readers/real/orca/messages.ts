// What Orca says about itself, not about the page. The words are those of its messages.py.
import type { Utterance } from "./speech-server";

export const MODE = /^(Focus|Browse) mode(?: is sticky)?\.?$/;
export const LOADED = /^Finished loading\b/;
const LOADING = /^Loading\. {2}Please wait\.$/;
const LEAVING = /^leaving [a-z ]+\.$/;
const ADDRESS_BAR = /^Selection deleted\.$/;
/** The last thing that is said of a new Chromium window. */
export const NEW_WINDOW_END = /^Address and search bar\b/;
const DOCUMENT = /\bdocument web\.$/;
/** A command found nowhere to go. */
export const NOWHERE =
  /^(?:No more [a-z ]+\d?|No landmark found|Not found|Not in a table|(?:Top|Bottom) of column|(?:Beginning|End) of row)\.$/;

/** What Orca says while a page is arriving depends on how fast it arrives, and would make two runs differ. */
export function withoutProgress(said: Utterance[]): Utterance[] {
  const is = (signs: RegExp[], { text, note }: Utterance): boolean =>
    note?.cause !== "live region" && signs.some((sign) => sign.test(text));
  const end = said.findLastIndex((utterance) => is([LOADING, LOADED], utterance));
  return said.filter((utterance, index) => index > end || !is([LOADING, LEAVING, ADDRESS_BAR, DOCUMENT], utterance));
}
