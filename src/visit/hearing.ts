// Assertions on the announcement. Presence is awaited; absence and counts are judged once the page is at rest.
import { type Announcement, isInDoubt, type Politeness } from "../speech/announcement";
import { differenceFor } from "../speech/differences";
import { describeLanguage, isLanguage, parseLanguage } from "../speech/language";
import { countHeardInOrder, Phrase } from "../speech/phrase";
import { afterAction, describeHeard, explainDoubt, noteDoubt, quote, requireAllHeard } from "./heard";
import { expectListed } from "./listing";
import type { Visit } from "./visit";

const ADVERBS: Record<Politeness, string> = { polite: "politely", assertive: "assertively" };

function saying(visit: Visit, phrase: Phrase): Announcement[] {
  return visit.announcement.filter((announcement) => phrase.isHeardIn(announcement));
}

async function unheard(visit: Visit, phrase: Phrase, manner = ""): Promise<Error> {
  requireAllHeard(visit);
  const doubtful = visit.overheard.find((announcement) => phrase.isHeardIn(announcement));
  return visit.wrongSpeech(
    `Expected to hear "${phrase.text}"${manner} ${afterAction(visit)}.`,
    await describeHeard(visit, true),
    doubtful
      ? explainDoubt(doubtful)
      : (phrase.explainNearMiss(visit.announcement) ?? (await visit.reader.explainSilence?.(phrase))),
    differenceFor(visit.matrix.reader, phrase.text),
  );
}

/** Listens for an announcement that passes a test and is not cut off, looking at each only once. */
async function listenFor(
  visit: Visit,
  test: (announcement: Announcement) => boolean,
): Promise<Announcement | undefined> {
  const { speech } = visit.log.current;
  let checked = 0;
  let found: Announcement | undefined;
  await visit.listenUntil(async () => {
    while (!found && checked < speech.length) {
      const next = speech[checked++] as Announcement;
      if (!isInDoubt(next) && test(next) && (await visit.waiting.hearOut([next]))) found = next;
    }
    return !!found;
  });
  return found;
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
  const heard = visit.allSpoken.filter((announcement) => phrase.timesHeardIn(announcement));
  const times = heard.reduce((sum, announcement) => sum + phrase.timesHeardIn(announcement), 0);
  if (times === 1) return;
  throw visit.wrongSpeech(
    `Expected to hear "${text}" once ${afterAction(visit)}.`,
    `Heard it ${times} times: ${quote(heard)}.`,
  );
}

export async function expectHeardInFull(visit: Visit, text: string): Promise<void> {
  visit.require("tell when speech is cut short");
  await expectHeard(visit, text);
  await visit.rest("before verdict");
  const threats = saying(visit, new Phrase(text)).map((heard) => visit.reader.whatMayCutShort?.(heard));
  if (threats.includes(undefined)) return;
  throw visit.wrongSpeech(
    `Expected to hear "${text}" in full ${afterAction(visit)}.`,
    `It began, but on a common reader it would be cut short by ${threats[0] ?? "what followed"}. Give the message after that, or leave it time.`,
  );
}

/** Passes on silence. */
export async function expectNotHeard(visit: Visit, text: string): Promise<void> {
  const phrase = new Phrase(text);
  await visit.rest("before verdict");
  const heard = visit.allSpoken.filter((announcement) => phrase.mayBeHeardIn(announcement));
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
  requireAllHeard(visit);
  await visit.rest("before verdict");
  if (!visit.allSpoken.length) return;
  throw visit.wrongSpeech(`Expected to hear nothing ${afterAction(visit)}.`, `Heard ${quote(visit.allSpoken)}.`);
}

export async function expectAnnouncementToBe(visit: Visit, text: string): Promise<void> {
  requireAllHeard(visit);
  const phrase = new Phrase(text);
  const isAll = (): boolean =>
    (["text", "neutral"] as const).some((form) =>
      phrase.equals(visit.announcement.map((part) => part[form]).join(", ")),
    );
  const arrived = await visit.listenUntil(isAll);
  if (arrived) await visit.rest("before verdict");
  if (isAll() && !visit.overheard.length) return;
  throw visit.wrongSpeech(
    `Expected to hear "${text}" and nothing else ${afterAction(visit)}.`,
    await describeHeard(visit, !arrived),
    saying(visit, phrase).length ? undefined : await visit.reader.explainSilence?.(phrase),
  );
}

export async function expectHeardInOrder(visit: Visit, texts: string[]): Promise<void> {
  const phrases = Phrase.list(texts);
  const progress = (): number => countHeardInOrder(phrases, visit.announcement);
  const isHeard = async (): Promise<boolean> =>
    progress() === phrases.length &&
    ((await visit.waiting.hearOut(visit.announcement)) || progress() === phrases.length);
  if (await visit.listenUntil(isHeard)) return;
  const [previous, missing] = [phrases[progress() - 1], phrases[progress()] as Phrase];
  if (!previous || !saying(visit, missing).length) throw await unheard(visit, missing);
  throw visit.wrongSpeech(
    `Expected to hear "${missing.text}" later than "${previous.text}" ${afterAction(visit)}, but it came only earlier.`,
    await describeHeard(visit, true),
  );
}

/** One text for each announcement. */
export async function expectHeardExactly(visit: Visit, texts: string[]): Promise<void> {
  requireAllHeard(visit);
  const phrases = Phrase.list(texts);
  await visit.listenUntil(() => visit.announcement.length >= phrases.length);
  await visit.rest("before verdict");
  const heard = visit.allSpoken.map((each) => ({ announcement: each, text: each.text + noteDoubt(each) }));
  const what = `to hear exactly these ${phrases.length} announcements ${afterAction(visit)}`;
  expectListed(visit, what, phrases, heard, (phrase, { announcement }) => {
    return !isInDoubt(announcement) && (phrase.equals(announcement.text) || phrase.equals(announcement.neutral));
  });
}
