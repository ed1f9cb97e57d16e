// What Orca says about itself, not about the page. The words are those of its messages.py.

export const FOCUS_MODE = /^Focus mode(?: is sticky)?\.?$/;
export const BROWSE_MODE = /^Browse mode(?: is sticky)?\.?$/;
export const LOADED = /^Finished loading\b/;
const LOADING = /^Loading\.\s+Please wait\.$/;
const LEAVING = /^leaving [a-z ]+\.$/;
const ADDRESS_BAR = /^Selection deleted\.$/;
const DOCUMENT = /\bdocument web\.$/;
/** A command found nowhere to go. */
export const NOWHERE =
  /^(?:No more [a-z ]+\d?|No landmark found|Not found|Not in a table|(?:Top|Bottom) of column|(?:Beginning|End) of row)\.$/;

/** What Orca says while a page is arriving depends on how fast it arrives, and would make two runs differ. */
export function withoutProgress<Said extends { text: string }>(said: Said[]): Said[] {
  const end = said.findLastIndex(({ text }) => LOADING.test(text) || LOADED.test(text));
  return said.filter(
    ({ text }, index) => index > end || ![LOADING, LEAVING, ADDRESS_BAR, DOCUMENT].some((sign) => sign.test(text)),
  );
}
