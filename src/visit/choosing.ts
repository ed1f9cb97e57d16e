import type { ElementHandle } from "playwright";
import { focusedElement } from "../app/web/focus";
import { parseChord } from "../app/web/keys";
import type { Announcement } from "../speech/announcement";
import { bestFit, Name } from "../speech/names";
import { describeNearest, describeTarget, subjectsOf, type Target, targetJudge, travelTo } from "./finding";
import { asField } from "./target";
import type { Visit } from "./visit";

const MOST_OPTIONS = 2000;

export function choose(visit: Visit, option: string, given: Target | string): Promise<void> {
  const field = asField(given);
  const pick = async (): Promise<void> => {
    await visit.reader.focusCursor();
    const element = await focusedElement(visit.reader.tabs);
    const offered = (await element?.evaluate((focus) => focus.localName === "select"))
      ? await chooseNative(visit, element as ElementHandle<HTMLSelectElement>, option)
      : await chooseWithKeys(visit, option);
    if (!offered) {
      // A choice that changes nothing says nothing by itself.
      if (!visit.announcement.length) visit.hear(await visit.reader.describeFocus());
      return;
    }
    throw visit.wrongSpeech(
      `Expected to choose "${option}" from ${describeTarget(field)}, but it offers no such option.`,
      offered.length ? describeNearest(option, offered) : "No option was announced.",
    );
  };
  return visit.act(`choosing "${option}" from ${describeTarget(field)}`, pick, () => travelTo(visit, field));
}

type Offered = Pick<Announcement, "text">[];

/** A select's own list is drawn by the system, out of reach of the page's keys. Gives what is offered on a miss. */
async function chooseNative(
  { reader }: Visit,
  select: ElementHandle<HTMLSelectElement>,
  option: string,
): Promise<Offered | undefined> {
  const labels = await select.evaluate(({ options }) =>
    Array.from(options, (each) => (each.matches(":disabled, [hidden]") ? "" : each.label)),
  );
  const name = new Name(option);
  const index = bestFit([...labels.keys()], (at) => (labels[at] ? name.fit(labels[at]) : undefined)) ?? -1;
  if (index < 0) return labels.filter(Boolean).map((text) => ({ text }));
  await reader.during(() => reader.tabs.answer(select.selectOption({ index }, { force: true })));
  return undefined;
}

/** Arrows through a custom widget until the option is heard. Gives what is offered on a miss. */
async function chooseWithKeys(visit: Visit, option: string): Promise<Offered | undefined> {
  const { reader, log } = visit;
  const judge = targetJudge({ name: option, role: { word: "option" } });
  const press = async (key: string): Promise<Announcement[]> => {
    const before = log.all.length;
    await reader.press(parseChord(key));
    await visit.rest("after action");
    return log.all.slice(before).filter(({ subjects }) => subjects.some(({ role }) => role === "option"));
  };
  const offered = new Map<string, Announcement>();
  const seek = async (accepts: (speech: Announcement[]) => boolean): Promise<boolean> => {
    if (accepts(await reader.describeFocus())) return true;
    for (const key of ["ArrowDown", "ArrowUp"]) {
      const passed = new Set<string>();
      // The first press may only open the list.
      for (let presses = 0; presses < MOST_OPTIONS; presses++) {
        const heard = (await press(key)).at(-1);
        if (heard && accepts([heard])) return true;
        if (heard ? passed.has(heard.text) : presses > 0) break;
        if (heard) offered.set(heard.text, heard);
        passed.add(heard?.text ?? "");
      }
    }
    return false;
  };

  const found =
    (await seek((speech) => judge(speech) === "exact")) ||
    (!!judge([...offered.values()]) && (await seek((speech) => !!judge(speech))));
  if (!offered.size && !found) return chooseWithCursor(visit, option);
  if (!found) return [...offered.values()];
  // Options that were passed on the way are travel, not the result of choosing.
  log.begin(log.current.action);
  await press("Enter");
  return undefined;
}

/** For a widget that ignores the arrow keys: opens it, and activates the option as a reader's user would. */
async function chooseWithCursor(visit: Visit, option: string): Promise<undefined> {
  const { reader, log } = visit;
  if (subjectsOf(await reader.describeFocus()).some(({ states }) => states.includes("collapsed"))) {
    await reader.activate();
    await visit.rest("before action");
  }
  await travelTo(visit, { name: option, role: { word: "option" } });
  log.begin(log.current.action);
  await reader.activate();
  await visit.rest("after action");
  const current = visit.announcement.length ? [] : ((await reader.move({ to: "current" })) ?? []);
  if (subjectsOf(current).at(-1)?.states.includes("selected")) visit.hear(current);
}
