// Assertions on the headings that were heard on this page.
import type { Announcement } from "../speech/announcement";
import { Phrase } from "../speech/phrase";
import type { Visit } from "./visit";

interface HeardHeading {
  announcement: Announcement;
  level: number | undefined;
}

function headingsIn(speech: Announcement[]): HeardHeading[] {
  return speech.flatMap((announcement) =>
    announcement.subjects.filter(({ role }) => role === "heading").map(({ level }) => ({ announcement, level })),
  );
}

/** Each heading that is more than one level deeper than the one before it. */
function skippedLevels<Heading extends HeardHeading>(headings: Heading[]): { from: Heading; to: Heading }[] {
  const levelled = headings.filter(({ level }) => level !== undefined);
  return levelled.flatMap((to, index) => {
    const from = levelled[index - 1];
    return from && Number(to.level) > Number(from.level) + 1 ? { from, to } : [];
  });
}

async function heardHeadings(visit: Visit): Promise<[HeardHeading, ...HeardHeading[]]> {
  const heard = (): HeardHeading[] => headingsIn(visit.log.onThisPage());
  if (!visit.log.current.isWalk) await visit.listenUntil(() => heard().length > 0);
  const [first, ...others] = heard();
  if (first) return [first, ...others];
  throw visit.wrongSpeech(
    "Expected to have heard a heading, but none was announced, so there was nothing to check.",
    visit.log.current.isWalk ? "The page has no headings." : 'Put "I move through the page" before this step.',
  );
}

export async function expectFirstHeading(visit: Visit, text: string): Promise<void> {
  const phrase = new Phrase(text);
  const [{ announcement }] = await heardHeadings(visit);
  if (phrase.isHeardIn(announcement)) return;
  throw visit.wrongSpeech(`Expected the first heading to include "${text}".`, `Heard "${announcement.text}".`);
}

export async function expectNoSkippedLevel(visit: Visit): Promise<void> {
  const headings = await heardHeadings(visit);
  if (headings.every(({ level }) => level === undefined)) {
    throw visit.wrongSpeech("Expected to have heard a heading's level, but none was announced.");
  }
  const skips = skippedLevels(headings);
  if (!skips.length) return;
  throw visit.wrongSpeech(
    "Expected each heading to be at most one level deeper than the one before.",
    ...skips.map(({ from, to }) => `Heard "${to.announcement.text}" after "${from.announcement.text}".`),
  );
}
