// The page says where a summary ends, which no real reader can. Only speech says what it lists.
import type { Announcement } from "../speech/announcement";
import { Phrase } from "../speech/phrase";
import { toWords } from "../speech/words";
import { afterAction, describeHeard, quote } from "./heard";
import { findSummaries } from "./page/summary-text";
import type { Visit } from "./visit";

const MOST_ITEMS = 500;

interface Summary {
  hasFocus: boolean;
  words: string[];
  text: string;
}

export async function expectErrorSummaryToList(visit: Visit, text: string): Promise<void> {
  const phrase = new Phrase(text);
  const expectation = `Expected the error summary to list "${text}" ${afterAction(visit)}.`;
  let summary: Summary | undefined;
  await visit.rest("before verdict");
  await visit.listenUntil(async () => {
    summary = await announcedSummary(visit);
    return !!summary;
  });
  if (!summary) {
    throw visit.wrongSpeech(
      expectation,
      "No summary was announced: focus did not move to one, and no alert spoke.",
      await describeHeard(visit, true),
    );
  }
  const isHeard = (speech: Announcement[]): boolean => speech.some((announcement) => phrase.isHeardIn(announcement));
  const read = summary.hasFocus && !isHeard(visit.announcement) ? await readOn(visit, summary) : [];
  const speech = [...visit.announcement, ...read];
  if (phrase.isIn(summary.text) && isHeard(speech)) return;
  throw visit.wrongSpeech(expectation, `From its start to its end, the summary said ${quote(speech)}.`);
}

/** The candidate whose opening words were spoken. With several, focus wins, then the first on the page. */
async function announcedSummary({ reader: { tabs }, announcement }: Visit): Promise<Summary | undefined> {
  const frames = tabs.page.frames().filter((frame) => frame.url());
  const candidates = await tabs.answer(Promise.all(frames.map((frame) => frame.evaluate(findSummaries))));
  const names = announcement
    .filter(({ cause }) => cause !== "cursor")
    .flatMap(({ text, subjects }) => [text, ...subjects.map(({ name }) => name)].map(wordsOf))
    .filter((name) => name.length);
  return candidates
    ?.flat()
    .map((candidate) => ({ ...candidate, words: wordsOf(candidate.text) }))
    .find(({ words, hasFocus }) => {
      const opening = words.slice(0, hasFocus ? 3 : undefined);
      return (
        words.length &&
        names.some((name) => indexOfRun(name, opening) >= 0 || (hasFocus && indexOfRun(words, name) === 0))
      );
    });
}

/** Reads on while the items are the summary's own, then puts the cursor back. */
async function readOn({ reader }: Visit, summary: Summary): Promise<Announcement[]> {
  const speech: Announcement[] = [];
  let unread = summary.words;
  let moves = 0;
  while (unread.length && moves < MOST_ITEMS) {
    const heard = await reader.move({ to: "next" });
    if (!heard) break;
    moves++;
    const item = heard.at(-1);
    const name = wordsOf(item?.subjects.findLast((subject) => subject.name)?.name.replace(/^\w{1,3}\. /, "") ?? "");
    const at = indexOfRun(unread, name);
    if (at < 0) break;
    unread = unread.slice(at + name.length);
    speech.push(...heard);
  }
  for (; moves > 0; moves--) await reader.move({ to: "previous" });
  return speech;
}

function wordsOf(text: string): string[] {
  return toWords(text).map((word) => word.text);
}

function indexOfRun(words: string[], run: string[]): number {
  return words.findIndex((_, start) => run.every((word, offset) => words[start + offset] === word));
}
