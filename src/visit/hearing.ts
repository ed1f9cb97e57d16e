// Assertions on the announcement. Presence is awaited; absence and counts are judged once the page is at rest.
import type { Announcement, Politeness } from "../speech/announcement";
import { describeLanguage, isLanguage, parseLanguage } from "../speech/language";
import { countHeardInOrder, Phrase } from "../speech/phrase";
import { afterAction, describeHeard, quote } from "./heard";
import type { Visit } from "./visit";

const ADVERBS: Record<Politeness, string> = { polite: "politely", assertive: "assertively" };

function saying(visit: Visit, phrase: Phrase): Announcement[] {
  return visit.announcement.filter((announcement) => phrase.isHeardIn(announcement));
}

async function unheard(visit: Visit, phrase: Phrase, manner = ""): Promise<Error> {
  return visit.wrongSpeech(
    `Expected to hear "${phrase.text}"${manner} ${afterAction(visit)}.`,
    await describeHeard(visit, true),
    await visit.reader.explainSilence?.(phrase),
  );
}

/** Listens for an announcement that passes a test, looking at each only once. */
function listenFor(visit: Visit, test: (announcement: Announcement) => boolean): Promise<boolean> {
  let checked = 0;
  return visit.listenUntil(() => {
    const fresh = visit.announcement.slice(checked);
    checked += fresh.length;
    return fresh.some(test);
  });
}

export async function expectHeard(visit: Visit, text: string): Promise<void> {
  const phrase = new Phrase(text);
  if (!(await listenFor(visit, (announcement) => phrase.isHeardIn(announcement)))) throw await unheard(visit, phrase);
}

export async function expectHeardWith(visit: Visit, text: string, politeness: Politeness): Promise<void> {
  visit.require("tell politeness");
  const phrase = new Phrase(text);
  if (await listenFor(visit, (heard) => heard.politeness === politeness && phrase.isHeardIn(heard))) return;
  const [other] = saying(visit, phrase);
  if (!other) throw await unheard(visit, phrase, ` ${ADVERBS[politeness]}`);
  throw visit.wrongSpeech(
    `Expected to hear "${text}" ${ADVERBS[politeness]} ${afterAction(visit)}.`,
    `Heard "${other.text}" ${other.politeness ? ADVERBS[other.politeness] : "but not from a live region"}.`,
  );
}

export async function expectHeardIn(visit: Visit, text: string, language: string): Promise<void> {
  visit.require("tell languages");
  const tag = parseLanguage(language);
  const phrase = new Phrase(text);
  const isInLanguage = ({ passages = [] }: Announcement): boolean =>
    // Other languages are blanked with a character that no phrase can match across.
    phrase.isIn(passages.map((passage) => (isLanguage(passage.language, tag) ? passage.text : " \0 ")).join(""));
  if (await listenFor(visit, isInLanguage)) return;
  const [other] = saying(visit, phrase);
  if (!other) throw await unheard(visit, phrase, ` in ${language}`);
  const passages = other.passages?.map(
    (passage) => `"${passage.text.trim()}" in ${describeLanguage(passage.language)}`,
  );
  throw visit.wrongSpeech(
    `Expected to hear "${text}" in ${language} ${afterAction(visit)}.`,
    `Heard ${passages?.join(", then ") ?? quote([other])}. Check the lang attributes around it.`,
  );
}

export async function expectHeardOnce(visit: Visit, text: string): Promise<void> {
  await expectHeard(visit, text);
  await visit.rest("before verdict");
  const phrase = new Phrase(text);
  const heard = saying(visit, phrase);
  const times = heard.reduce((sum, announcement) => sum + phrase.timesHeardIn(announcement), 0);
  if (times === 1) return;
  throw visit.wrongSpeech(
    `Expected to hear "${text}" once ${afterAction(visit)}.`,
    `Heard it ${times} times: ${quote(heard)}.`,
  );
}

/** Passes on silence. */
export async function expectNotHeard(visit: Visit, text: string): Promise<void> {
  const phrase = new Phrase(text);
  await visit.rest("before verdict");
  const heard = saying(visit, phrase);
  if (heard.length)
    throw visit.wrongSpeech(`Expected not to hear "${text}" ${afterAction(visit)}.`, `Heard ${quote(heard)}.`);
}

/** Fails on silence, where there is no announcement to look in. */
export async function expectAnnouncementWithout(visit: Visit, text: string): Promise<void> {
  await visit.listenUntil(() => visit.announcement.length > 0);
  await expectNotHeard(visit, text);
  if (visit.announcement.length) return;
  throw visit.wrongSpeech(
    `Expected an announcement without "${text}" ${afterAction(visit)}, but there was none to check.`,
    await describeHeard(visit, true),
    `If silence is right here, write: "${text}" should not be announced.`,
  );
}

export async function expectSilence(visit: Visit): Promise<void> {
  await visit.rest("before verdict");
  if (!visit.announcement.length) return;
  throw visit.wrongSpeech(`Expected to hear nothing ${afterAction(visit)}.`, await describeHeard(visit, false));
}

export async function expectAnnouncementToBe(visit: Visit, text: string): Promise<void> {
  const phrase = new Phrase(text);
  const isAll = (): boolean =>
    (["text", "neutral"] as const).some((form) =>
      phrase.equals(visit.announcement.map((part) => part[form]).join(", ")),
    );
  const arrived = await visit.listenUntil(isAll);
  if (arrived) await visit.rest("before verdict");
  if (isAll()) return;
  throw visit.wrongSpeech(
    `Expected to hear "${text}" and nothing else ${afterAction(visit)}.`,
    await describeHeard(visit, !arrived),
    saying(visit, phrase).length ? undefined : await visit.reader.explainSilence?.(phrase),
  );
}

export async function expectHeardInOrder(visit: Visit, texts: string[]): Promise<void> {
  const phrases = Phrase.list(texts);
  const progress = (): number => countHeardInOrder(phrases, visit.announcement);
  if (await visit.listenUntil(() => progress() === phrases.length)) return;
  const [previous, missing] = [phrases[progress() - 1], phrases[progress()] as Phrase];
  if (!previous || !saying(visit, missing).length) throw await unheard(visit, missing);
  throw visit.wrongSpeech(
    `Expected to hear "${missing.text}" later than "${previous.text}" ${afterAction(visit)}, but it came only earlier.`,
    await describeHeard(visit, true),
  );
}

/** One text for each announcement. */
export async function expectHeardExactly(visit: Visit, texts: string[]): Promise<void> {
  const phrases = Phrase.list(texts);
  const says = (phrase: Phrase, { text, neutral }: Announcement): boolean =>
    phrase.equals(text) || phrase.equals(neutral);
  await visit.listenUntil(() => visit.announcement.length >= phrases.length);
  await visit.rest("before verdict");
  const { diffArrays }: typeof import("diff") = require("diff");
  const changes = diffArrays<Phrase | Announcement>(phrases, visit.announcement, {
    comparator: (expected, heard) => says(expected as Phrase, heard as Announcement),
  });
  if (!changes.some(({ added, removed }) => added || removed)) return;
  throw visit.wrongSpeech(
    `Expected to hear exactly these ${phrases.length} announcements ${afterAction(visit)}.`,
    'Lines marked "-" were expected and not heard. Lines marked "+" were heard and not expected.',
    ...changes.flatMap(({ added, removed, value }) =>
      value.map(({ text }) => `${added ? "+" : removed ? "-" : " "} ${text}`),
    ),
  );
}
