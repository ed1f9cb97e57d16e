// The page says where a summary ends, which no real reader can. Only speech says what it lists.

import { findSummaries } from "../app/web/injected/visit/summary-text";
import type { Announcement } from "../speech/announcement";
import { isItem } from "../speech/dialects/kinds";
import type { Turn } from "../speech/log";
import { Phrase } from "../speech/phrase";
import { toWords } from "../speech/words";
import { afterAction, describeHeard, quote } from "./heard";
import { subjectsOf } from "./stops";
import type { Visit } from "./visit";

const MOST_ITEMS = 500;
const OPENING_WORDS = 3;

interface Summary {
  hasFocus: boolean;
  words: string[];
  text: string;
  /** What was said on reading it to its end, once that has been done. */
  reading?: Announcement[];
}

/** A summary is read once, because a real reader's cursor takes focus with it and a page may react to that. */
const summaries = new WeakMap<Turn, Summary>();

export async function expectErrorSummaryToList(visit: Visit, text: string): Promise<void> {
  const phrase = new Phrase(text);
  const expectation = `Expected the error summary to list "${text}" ${afterAction(visit)}.`;
  let summary = summaries.get(visit.log.current);
  await visit.rest("before verdict");
  await visit.listenUntil(async () => {
    summary ??= await announcedSummary(visit);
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
  if (summary.hasFocus && !isHeard(visit.announcement)) {
    summary.reading ??= await readOn(visit, summary);
    summaries.set(visit.log.current, summary);
  }
  const speech = [...visit.announcement, ...(summary.reading ?? [])];
  if (phrase.isIn(summary.text) && isHeard(speech)) return;
  throw visit.wrongSpeech(expectation, `From its start to its end, the summary said ${quote(speech)}.`);
}

/** The candidate whose opening words were spoken. With several, focus wins, then the first on the page. */
async function announcedSummary({ reader: { tabs }, announcement }: Visit): Promise<Summary | undefined> {
  const frames = tabs.frames;
  const candidates = await tabs.answer(Promise.all(frames.map((frame) => frame.evaluate(findSummaries))));
  const phrasesOf = (speech: Announcement[]): string[][] =>
    speech
      .flatMap(({ text, subjects }) => [text, ...subjects.map(({ name }) => name)].map(wordsOf))
      .filter((words) => words.length);
  const said = phrasesOf(announcement.filter(({ cause }) => cause !== "cursor"));
  const messages = phrasesOf(announcement.filter(({ cause }) => cause === "live region"));
  // Some readers speak a region in one go, and some a line at a time.
  const isAnnounced = ({ words, hasFocus }: Summary): boolean =>
    said.some((phrase) => indexOfRun(phrase, hasFocus ? words.slice(0, OPENING_WORDS) : words) >= 0) ||
    (hasFocus ? said : messages).some((phrase) => indexOfRun(words, phrase) === 0);
  return candidates
    ?.flat()
    .map((candidate) => ({ ...candidate, words: wordsOf(candidate.text) }))
    .sort((a, b) => Number(b.hasFocus) - Number(a.hasFocus))
    .find((summary) => summary.words.length && isAnnounced(summary));
}

/** Reads on while the items are the summary's own, then puts the cursor and focus back. */
async function readOn(visit: Visit, summary: Summary): Promise<Announcement[]> {
  const { reader } = visit;
  const restore = await reader.bookmark();
  const speech: Announcement[] = [];
  await visit.offRecord(async () => {
    let unread: string[] | undefined = summary.words;
    // A summary of one item has been read to its end already.
    if (isAllOf(unread, await reader.describeFocus())) return;
    for (let moves = 0; unread?.length && moves < MOST_ITEMS; moves++) {
      const heard = await reader.move({ to: "next" });
      unread = heard && leftAfter(heard, unread);
      if (heard && unread) speech.push(...heard);
    }
  });
  await restore();
  return speech;
}

function isAllOf(words: string[], speech: Announcement[]): boolean {
  return subjectsOf(speech).some(({ role, name }) => isItem(role) && wordsOf(name).join() === words.join());
}

/** The words that remain after an item. Nothing if the item is not the summary's. */
function leftAfter(heard: Announcement[], unread: string[]): string[] | undefined {
  let left = unread;
  for (const { role, name } of subjectsOf(heard)) {
    // A list's numbers are not in the page's text.
    const words = wordsOf(name.replace(/^(?:\w{1,3}[.)] |\w{1,3}[.)]?$)/, ""));
    const at = words.length ? indexOfRun(left, words) : -1;
    if (at >= 0) left = left.slice(at + words.length);
    else if (left === unread && (isItem(role) || (role === "text" && words.length))) return undefined;
  }
  return left;
}

/** Without bullets and other marks, which readers add and leave out. */
function wordsOf(text: string): string[] {
  return toWords(text).flatMap((word) => (/[\p{L}\p{N}]/u.test(word.text) ? word.text : []));
}

function indexOfRun(words: string[], run: string[]): number {
  return words.findIndex((_, start) => run.every((word, offset) => words[start + offset] === word));
}
