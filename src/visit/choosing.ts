import type { ElementHandle } from "playwright";
import { focusedElement } from "../app/web/focus";
import { selectedIndexes, selectSilently } from "../app/web/injected/real/select-options";
import { type NativeOption, offers, optionsOf, pick } from "../app/web/injected/visit/fields";
import { parseChord } from "../app/web/keys";
import type { Stop } from "../readers/reader";
import type { Announcement, Subject } from "../speech/announcement";
import { bestFit, Name } from "../speech/names";
import type { Role } from "../speech/roles";
import { describeNearest, hasMatch, patiently, travelTo } from "./finding";
import { bringFocus, expectEnabled, noFocus, type Operand, refusal, withArticle } from "./input";
import { matchStops } from "./matching";
import { elementOf, subjectsOf } from "./stops";
import { asField, describeTarget, type Target, targetJudge } from "./target";
import type { Visit } from "./visit";

const MOST_OPTIONS = 2000;

/** A text field or a button may open a list. The arrow keys would change the value of any other field. */
const MAY_OFFER: Role[] = ["combo box", "list box", "button", "text field", "search field", "email field"];
const isList = ({ role }: Subject): boolean => role === "combo box" || role === "list box";

interface Choice {
  visit: Visit;
  field: Operand;
  option: Target;
}

export function choose(visit: Visit, name: string, from: Target | string): Promise<void> {
  const { reader } = visit;
  const target = asField(from);
  const what = `"${name}" from ${describeTarget(target)}`;
  const field: Operand = { purpose: `choose ${what}`, subject: undefined };
  const choice: Choice = { visit, field, option: { name, role: { word: "option" } } };
  const travel = async (): Promise<void> => {
    field.subject = await travelTo(visit, target, { prefers: target.role.word === "button" ? undefined : isList });
    field.element = await reader.cursorElement?.();
    await expectEnabled(visit, field);
    const role = field.subject?.role ?? "combo box";
    if (!MAY_OFFER.includes(role)) throw refusal(visit, field, `it is ${withArticle(role)}, which has no options`);
  };
  const operate = async (): Promise<void> => {
    if (await bringFocus(visit, field)) {
      const element = await focusedElement(reader.tabs);
      const options = element && (await reader.tabs.answer(element.evaluate(optionsOf)));
      await (element && options ? chooseNative(choice, element, options) : chooseWithKeys(choice));
    } else if (field.subject?.role === "list box" && field.element) {
      // Such a list leaves focus to its options.
      await chooseWithCursor(choice);
    } else throw await noFocus(visit, field);
    // A choice that changes nothing says nothing by itself.
    if (!visit.announcement.length) visit.hear(await reader.describeFocus());
  };
  return visit.act(`choosing ${what}`, operate, travel);
}

function notOffered({ visit, field, option }: Choice, offered: { text: string }[]): Error {
  const nearest = offered.length ? describeNearest(option.name, offered) : "No option was announced.";
  return refusal(visit, field, "it offers no such option", nearest);
}

function disabledOption({ visit, field }: Choice): Error {
  return refusal(visit, field, "that option is disabled");
}

/** The list is drawn by the system, out of reach of the page's keys. */
async function chooseNative(choice: Choice, element: ElementHandle<Element>, options: NativeOption[]): Promise<void> {
  const { visit } = choice;
  const { reader } = visit;
  const wanted = new Name(choice.option.name);
  const enabledFirst = options.toSorted((a, b) => Number(a.isDisabled) - Number(b.isDisabled));
  const found = bestFit(enabledFirst, ({ name }) => wanted.fit(name));
  if (!found)
    throw notOffered(
      choice,
      options.flatMap(({ name }) => (name ? { text: name } : [])),
    );
  if (found.isDisabled) throw disabledOption(choice);
  const places = options
    .filter((each) => each === found || each.isKept)
    .map((each) => ({ index: Number(each.choice) }));
  const set = (): Promise<unknown> =>
    typeof found.choice === "string"
      ? element.evaluate(pick, found.choice)
      : element.selectOption(places, { force: true });
  const others = options.filter((each) => each !== found && each.isKept).map(({ name }) => new Name(name));
  const change = (): Promise<unknown> => reader.during(() => reader.tabs.answer(set()));
  await (others.length ? withoutOptions(visit, others, change) : change());
  if (choice.field.subject?.role !== "list box") return;
  // Selecting in an open list moves nothing, where a person would be on the option.
  const [stop] = (await matchOption(choice)).found;
  if (stop && !targetJudge(choice.option)(visit.announcement)) visit.hear((await stop.land()).slice(-1));
  if (stop || !others.length || visit.announcement.some((each) => isOneOf([wanted], each))) return;
  // Orca's cursor does not enter the list. It speaks an option that is selected alone.
  const selected = (await reader.tabs.answer(element.evaluate(selectedIndexes))) ?? [];
  if (!selected.includes(Number(found.choice))) return;
  const select = (indexes: number[]): Promise<unknown> =>
    reader.during(() => reader.tabs.answer(element.evaluate(selectSilently, indexes)));
  await select([Number(found.choice)]);
  await withoutOptions(visit, others, () => select(selected));
}

function isOneOf(options: Name[], { cause, subjects }: Announcement): boolean {
  return cause !== "live region" && options.some((option) => option.fit(subjects.at(-1)?.name ?? "") === "exact");
}

/** When a selection changes, Orca speaks its first option (default.py, onSelectionChanged), though nobody went there. */
async function withoutOptions(visit: Visit, options: Name[], change: () => Promise<unknown>): Promise<void> {
  const speech = await visit.offRecord(() => change().then(() => visit.allSpoken));
  visit.hear(speech.filter((each) => !isOneOf(options, each)));
}

/** Arrows through a custom widget until the option is heard. */
async function chooseWithKeys(choice: Choice): Promise<void> {
  const { visit } = choice;
  const { reader, log } = visit;
  const judge = targetJudge(choice.option);
  const press = async (key: string): Promise<Announcement[]> => {
    const before = log.all.length;
    await reader.press(parseChord(key));
    await visit.rest("after action");
    return log.all.slice(before).filter(({ subjects }) => subjects.some(({ role }) => role === "option"));
  };
  const offered = new Map<string, Announcement>();
  const seek = async (accepts: (speech: Announcement[]) => boolean): Promise<Announcement[] | undefined> => {
    const focus = await reader.describeFocus();
    if (accepts(focus)) return focus;
    for (const key of ["ArrowDown", "ArrowUp"]) {
      const passed = new Set<string>();
      // The first press may only open the list.
      for (let presses = 0; presses < MOST_OPTIONS; presses++) {
        const heard = (await press(key)).at(-1);
        if (heard && accepts([heard])) return [heard];
        if (heard ? passed.has(heard.text) : presses > 0) break;
        if (heard) offered.set(heard.text, heard);
        passed.add(heard?.text ?? "");
      }
    }
    return undefined;
  };

  const found =
    (await seek((speech) => judge(speech) === "exact")) ??
    (judge([...offered.values()]) && (await seek((speech) => !!judge(speech))));
  if (!found && !offered.size) return chooseWithCursor(choice);
  if (!found) {
    // The arrow keys pass over a disabled option in most lists.
    const [stop] = (await matchOption(choice)).found;
    throw stop && isDisabled(stop.speech) ? disabledOption(choice) : notOffered(choice, [...offered.values()]);
  }
  if (isDisabled(found)) throw disabledOption(choice);
  // Options that were passed on the way are travel, not the result of choosing.
  log.begin(log.current.action);
  await press("Enter");
}

function isDisabled(speech: Announcement[]): boolean {
  return !!subjectsOf(speech).at(-1)?.states.includes("disabled");
}

/** Another list on the page may have an option with the same name. */
function matchOption({ visit, field, option }: Choice): ReturnType<typeof matchStops> {
  const accepts = async (stop: Stop): Promise<boolean> => {
    const element = field.element && (await elementOf(visit, stop));
    if (!field.element || !element) return true;
    if ((await element.ownerFrame()) !== (await field.element.ownerFrame())) return false;
    return !!(await visit.reader.tabs.answer(field.element.evaluate(offers, element)));
  };
  return matchStops(visit, option, { accepts });
}

/** For a widget that ignores the arrow keys: opens it, and activates the option as a reader's user would. */
async function chooseWithCursor(choice: Choice): Promise<void> {
  const { visit, field } = choice;
  const { reader, log } = visit;
  const focus = field.subject?.role === "list box" ? [] : subjectsOf(await reader.describeFocus());
  if (focus.some(({ states }) => states.includes("collapsed"))) {
    await reader.activate();
    await visit.rest("before action");
  }
  const { found, miss } = await patiently(visit, () => matchOption(choice), hasMatch);
  if (!found[0]) throw notOffered(choice, miss?.others ?? []);
  if (isDisabled(await found[0].land())) throw disabledOption(choice);
  log.begin(log.current.action);
  await reader.activate();
  await visit.rest("after action");
  const current = visit.announcement.length ? [] : ((await reader.move({ to: "current" })) ?? []);
  if (subjectsOf(current).at(-1)?.states.includes("selected")) visit.hear(current);
}
