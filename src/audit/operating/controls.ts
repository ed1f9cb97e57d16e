// The controls of a page as a step would name them, so that each can be found again after a reload.
import { controlIn } from "../../app/web/injected/audit/control-facts";
import { groupBy } from "../../group-by";
import type { Subject } from "../../speech/announcement";
import { fitsRole, type RoleWord } from "../../speech/roles";
import { describeTarget, subjectJudge } from "../../visit/target";
import { soundOf } from "../alike";
import type { Item, Spot, Sweep } from "../sweep";

export interface Control {
  subject: Subject;
  /** The same in every load of the page: its role, its name, and its number among those that sound the same. */
  key: string;
  /** As a step names it: `the 2nd "Remove" button`. */
  target: string;
  item: Item;
}

/** The narrowest first. */
const WORDS: RoleWord[] = [
  "link",
  "menu item",
  "checkbox",
  "radio button",
  "switch",
  "combo box",
  "list box",
  "slider",
  "tab",
  "option",
  "button",
  "field",
  "control",
];

/** As a step writes a name. A backslash or a line break cannot be written, so any text stands for it. */
export const quote = (name: string): string => `"${name.replace(/[\\\r\n]+/g, "{*}").replaceAll('"', '\\"')}"`;

export function listControls(sweep: Sweep): Promise<Control[]> {
  return sweep.once(async () => {
    const items = await sweep.items({ word: "control" });
    const namesakes = groupBy(items, ({ subject }) => soundOf(subject.name));
    return items.map((item) => {
      const { subject } = item;
      const sound = soundOf(subject.name);
      const role = { word: WORDS.find((word) => fitsRole(subject, { word })) ?? "control" };
      const alike = namesakes.get(sound) as Item[];
      return {
        subject,
        item,
        key: `${subject.role} ${sound} ${alike.filter((each) => each.subject.role === subject.role).indexOf(item)}`,
        get target(): string {
          const name = sound ? subject.name : "{*}";
          const fitOf = subjectJudge({ name, role });
          const fitting = (sound ? alike : items).filter((each) => fitOf(each.subject) === fitOf(subject));
          const number = fitting.indexOf(item) + 1;
          return describeTarget({ name, role, number: number > 1 ? number : undefined }, quote);
        },
      };
    });
  }, listControls);
}

export async function spotOfControl(sweep: Sweep, { item }: Control): Promise<Spot | undefined> {
  const spot = await item.spot();
  return spot && { ...spot, id: await sweep.ask(spot, controlIn) };
}

const OF_A_DATE =
  /\d+(?:st|nd|rd|th)?|\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|(?:jan|febr?)(?:uary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|oct(?:ober)?|(?:sept?|nov|dec)(?:ember)?)\b/g;

/** The same for the days of a calendar, or the options of one list. */
export const likenessOf = ({ subject }: Control): string =>
  subject.role === "option" ? "option" : `${subject.role} ${soundOf(subject.name).replace(OF_A_DATE, "0")}`;
