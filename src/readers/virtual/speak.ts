// Turns items into announcements.
import type { Announcement, Cause, Passage, Subject } from "../../speech/announcement";
import { joinParts, wordSubjects } from "../../speech/wording";
import type { Item } from "./tree/items";
import { type AxNode, attributeOf, closest, findWithin, languageOf } from "./tree/node";
import { containerRoleOf, hasParts, isCell, roleOf } from "./tree/roles";
import { statesOf, subjectOf } from "./tree/subject";
import { declaredRowOf, Table } from "./tree/table";
import { readText, spokenText, textOf } from "./tree/text";

export function announce(passages: Passage[], cause: Cause, subjects: Subject[]): Announcement {
  const text = textOf(passages);
  return { text, neutral: text, cause, subjects, passages };
}

const spokenNodes = new WeakMap<Announcement, AxNode>();

/** The container or item that an announcement of focus was about. */
export function nodeSpokenIn(announcement: Announcement): AxNode | undefined {
  return spokenNodes.get(announcement);
}

/** The containers around a node, outermost first. */
export function containersOf(node: AxNode): AxNode[] {
  return containersEntered(node, undefined);
}

/** The containers that are entered on coming to a node from another. */
export function containersEntered(node: AxNode, from: AxNode | undefined): AxNode[] {
  const entered: AxNode[] = [];
  for (let each = node.parent; each; each = each.parent) {
    if (!containerRoleOf(each) && !hasParts(each)) continue;
    const { key } = each;
    const shared = closest(from, (other) => other.key === key);
    // In one fetch of the tree, all that is around a shared container is shared too.
    if (shared === each) break;
    if (!shared) entered.push(each);
  }
  return entered.reverse();
}

/** What is said on coming to an item: the containers that are entered, then the item. */
export function speakArrival(item: Item, from: AxNode | undefined, cause: Cause): Announcement[] {
  const entered = containersEntered(item.node, from).map((node) => speakItem({ node, isContainer: true }, from, cause));
  return [...entered, speakItem(item, from, cause)];
}

/** Where these end is not plain from what comes next. */
const LEFT_ALOUD = /list$|table|grid|group|menu|toolbar|tree$|block quote|figure/;

/** What is said on stepping to an item: the containers that are left, then the arrival. */
export function speakStep(item: Item, from: AxNode | undefined): Announcement[] {
  const exits = (from ? containersEntered(from, item.node) : []).reverse().flatMap((node) => {
    const role = containerRoleOf(node) ?? "";
    return LEFT_ALOUD.test(role)
      ? announce([{ text: `out of ${role}`, language: languageOf(node) }], "cursor", [])
      : [];
  });
  return [...exits, ...speakArrival(item, from, "cursor")];
}

/** In a table, `from` decides which headers are news. */
export function speakItem(item: Item, from: AxNode | undefined, cause: Cause): Announcement {
  const { node, inner = [], marker } = item;
  const language = languageOf(node);
  const subjects: Subject[] = item.passages
    ? [{ role: "text", name: textOf(item.passages), states: [] }]
    : [node, ...inner].map((each) => withValueFor(item, cause, subjectOf(each)));
  const content = item.passages ?? inLanguages(wordSubjects(subjects), node, subjects[0]?.name ?? "");
  const cell = item.isContainer ? undefined : enteredCell(node, from);
  const before = (cell?.headers ? `${cell.headers}, ` : "") + (marker ? `${marker} ` : "");
  const passages = [{ text: before, language }, ...content, { text: cell?.place ? `, ${cell.place}` : "", language }];
  const announcement = announce(mergePassages(passages, language), cause, subjects);
  if (cause === "focus") spokenNodes.set(announcement, node);
  return announcement;
}

/** Focus on a multi-line field reads the caret's line. The cursor goes on into an editor's own structure. */
function withValueFor({ node, isEntered }: Item, cause: Cause, subject: Subject): Subject {
  const line = cause === "focus" ? node.element?.caretLine : undefined;
  if (!subject.value || (line === undefined && !isEntered)) return subject;
  return { ...subject, value: spokenText(line ?? "") || undefined };
}

/** Gives a name that comes from content in several languages its own passages. */
function inLanguages(text: string, node: AxNode, name: string): Passage[] {
  const language = languageOf(node);
  const declaresLanguage = (each: AxNode): boolean => attributeOf(each, "lang") !== undefined;
  const content = name && findWithin(node, declaresLanguage).length ? readText(node, undefined, true) : [];
  const at = text.indexOf(name);
  if (at < 0 || content.every((passage) => passage.language === language) || textOf(content) !== name)
    return [{ text, language }];
  return [{ text: text.slice(0, at), language }, ...content, { text: text.slice(at + name.length), language }];
}

function mergePassages(passages: Passage[], fallback: string): Passage[] {
  const merged: Passage[] = [];
  for (const { text, language } of passages) {
    const last = merged.at(-1);
    if (last?.language === language) last.text += text;
    else if (text) merged.push({ text, language });
  }
  return merged.length ? merged : [{ text: "", language: fallback }];
}

function enteredCell(node: AxNode, from: AxNode | undefined): { headers: string; place: string } | undefined {
  const here = Table.around(node);
  if (!here) return undefined;
  const { table, cell } = here;
  const there = from && Table.around(from);
  const previous = there?.table.key === table.key ? there.cell : undefined;
  const rowKey = (each: AxNode | undefined): unknown =>
    declaredRowOf(each) ?? closest(each, ({ role }) => role === "row")?.key;
  const isNewRow = !previous || rowKey(from) !== rowKey(node);
  const isNewColumn = previous?.column !== cell.column;
  if (previous?.node.key === cell.node.key && !isNewRow) return undefined;
  const cellNode = closest(node, isCell) as AxNode;
  const headers = attributeOf(cellNode, "headers")
    ? table
        .namedHeaders(cellNode)
        .flatMap((header) => ((header.node.role === "rowheader" ? isNewRow : isNewColumn) ? header.node : []))
    : [...(isNewRow ? table.headersBeside(cell) : []), ...(isNewColumn ? table.headersAbove(cell) : [])];
  // A cell that is itself the item says its own role and states.
  const role = roleOf(cellNode) ?? "text";
  const said = cellNode === node ? [] : statesOf(node, roleOf(node) ?? "text");
  const states = statesOf(cellNode, role).filter((state) => !said.includes(state));
  const own = cellNode === node && node.properties.focusable ? [] : [role === "cell" ? "" : role, ...states];
  return {
    headers: joinParts(headers.map(({ name }) => spokenText(name))),
    place: joinParts([
      ...own,
      isNewRow ? `row ${declaredRowOf(cellNode) ?? cell.row + 1}` : "",
      isNewColumn ? `column ${Number(attributeOf(cellNode, "aria-colindex")) || cell.column + 1}` : "",
    ]),
  };
}
