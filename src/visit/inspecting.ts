// Checks on the page as it stands. Each leaves the cursor, focus and the announcement as they were.
import { focusedElement } from "../app/web/focus";
import { CouldNotTest } from "../errors";
import type { Announcement, Subject } from "../speech/announcement";
import { Name } from "../speech/names";
import { Phrase } from "../speech/phrase";
import { joinParts, wordSubject } from "../speech/wording";
import { locate, subjectOf } from "./finding";
import { isDateField } from "./focus-judge";
import { withoutFocusRing } from "./focus-ring";
import { quote } from "./heard";
import { expectListed } from "./listing";
import { pageIdsOf } from "./page-parts";
import { isSimulated, movingNothing, searchingOnly, stopsOf, subjectsOf } from "./stops";
import { type TabStop, tabFromTop } from "./tabbing";
import { describeTarget, type Target } from "./target";
import type { Visit } from "./visit";

/** Judges the item's role, states, value and description, never its name. Gives what was said of it. */
export async function expectAnnouncedAs(visit: Visit, target: Target, text: string): Promise<Announcement[]> {
  const phrase = new Phrase(text);
  const look = async (): Promise<{ said: Announcement; subject: Subject }> => {
    const [{ speech }] = await searchingOnly(visit, () => locate(visit, target));
    const subject = subjectOf(target, speech) as Subject;
    return { said: speech.findLast(({ subjects }) => subjects.includes(subject)) as Announcement, subject };
  };
  const fits = ({ said, subject }: Awaited<ReturnType<typeof look>>): boolean =>
    phrase.isHeardIn(withoutName(said, subject));
  // A state that the page takes back at once was not had. One that lasts a while, such as busy, was.
  await visit.rest(isSimulated(visit) ? "before action" : "before focus verdict");
  let latest = await look();
  if (!fits(latest) && isSimulated(visit)) {
    await visit.listenUntil(async () => {
      latest = await look();
      return fits(latest);
    });
  }
  const { said, subject } = latest;
  if (fits(latest)) return [said];
  throw visit.wrongSpeech(
    `Expected ${describeTarget(target)} to be announced as "${text}".`,
    `Heard ${quote([said])}.`,
    phrase.isIn(subject.name)
      ? "Its name has those words, but this step judges what is said after the name."
      : undefined,
  );
}

/** The reader's own words count where they are about this item alone: a cell's have its headers too. */
function withoutName(said: Announcement, subject: Subject): Announcement {
  const nameless = { ...subject, name: "" };
  const neutral = wordSubject(nameless);
  const isAlone =
    said.subjects.length === 1 && said.neutral === wordSubject(subject) && said.text.includes(subject.name);
  const text = isAlone ? joinParts(said.text.split(subject.name || "\0")) : neutral;
  return { cause: said.cause, text, neutral, subjects: [nameless] };
}

/** A row has a stop's whole name, and then as much of the rest as it cares about. */
export async function expectTabOrder(visit: Visit, texts: string[]): Promise<void> {
  const rows = Phrase.list(texts);
  await visit.rest("before focus verdict");
  const heard: { said: Announcement[]; text: string }[] = [];
  const focusId = async (): Promise<string | undefined> =>
    (await pageIdsOf(await focusedElement(visit.reader.tabs)))[0];
  // A date field has a stop for each of its parts, in the locale's order. A row that names it stands for them all.
  let dateId: string | undefined;
  const note = async ({ speech }: TabStop): Promise<boolean> => {
    if (dateId && dateId === (await focusId())) return false;
    const all = speech.filter(({ cause }) => cause === "focus");
    const date = all.find((each) => isDateField(each) && rows.some((row) => isStop(row, [each])));
    const said = date ? [date] : all;
    dateId = date && (await focusId());
    heard.push({ said, text: said.at(-1)?.text ?? "(a stop where nothing was said)" });
    return false;
  };
  await movingNothing(visit, () => withoutFocusRing(visit, () => tabFromTop(visit, note)));
  expectListed(visit, `the tab order to be these ${rows.length} stops`, rows, heard, (row, { said }) =>
    isStop(row, said),
  );
}

function isStop(row: Phrase, said: Announcement[]): boolean {
  const last = said.at(-1);
  const own = last?.subjects.at(-1);
  if (!last || !own) return !!last && row.isHeardIn(last);
  if (row.equals(last.text) || row.equals(last.neutral)) return true;
  // The name may have commas of its own, so each one is tried as its end.
  const parts = row.text.split(",");
  return (
    subjectsOf([last]).some((subject) =>
      parts.some((_, index) => {
        const [name, rest] = [parts.slice(0, index + 1).join(), parts.slice(index + 1).filter((part) => part.trim())];
        const isNamed = name.trim() && new Name(name).fit(subject.name, subject.states.includes("required"));
        return isNamed && rest.every((part) => new Phrase(part).isHeardIn(withoutName(last, subject)));
      }),
    ) ||
    (!own.name && row.isHeardIn(last))
  );
}

export async function expectHeadings(visit: Visit, table: string[][]): Promise<void> {
  const hasTitles = /^level$/i.test(table[0]?.[0]?.trim() ?? "");
  const rows = table.slice(hasTitles ? 1 : 0).map(headingIn);
  if (!rows.length) throw new CouldNotTest("The table of headings is empty. Give a row for each: | 1 | Welcome |");
  await visit.rest("before focus verdict");
  await visit.reader.scrollThrough?.();
  const heard = await searchingOnly(visit, async () => {
    const headings: Subject[] = [];
    for await (const { speech } of stopsOf(visit, { word: "heading" })) {
      headings.push(...subjectsOf(speech).filter(({ role }) => role === "heading"));
    }
    return headings.map(({ level, name }) => ({ level, name, text: `${level ?? "no level"}, ${name}` }));
  });
  const fits = (row: (typeof rows)[number], { level, name }: (typeof heard)[number]): boolean =>
    row.level === level && !!row.name.fit(name);
  expectListed(visit, `the page to have these ${rows.length} headings`, rows, heard, fits);
}

function headingIn(cells: string[]): { level: number; name: Name; text: string } {
  const level = /^(?:h|(?:heading )?level )?([1-9])$/i.exec(cells[0]?.normalize("NFKC").trim() ?? "")?.[1];
  const name = cells[1]?.trim();
  if (level && name && cells.length === 2)
    return { level: Number(level), name: new Name(name), text: `${level}, ${name}` };
  throw new CouldNotTest(
    `"| ${cells.join(" | ")} |" is not a heading. Give its level and then its name: | 1 | Welcome |`,
  );
}
