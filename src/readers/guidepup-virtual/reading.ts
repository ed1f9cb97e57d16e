// One reading of a page, as places where the cursor stops.

import type { Utterance } from "../../app/web/injected/guidepup/voice";
import type { Announcement } from "../../speech/announcement";
import { isItem } from "../../speech/dialects/kinds";
import { fitsRole, type Role, type RoleQuery } from "../../speech/roles";
import { announceUtterance } from "./speech";

/** Said with no name, these tell only of markup: "paragraph", "listitem, level 1, position 2, set size 3". */
const MARKUP: Role[] = ["text", "list item", "document"];

export class Reading {
  /** Nothing for an utterance that is passed over. */
  private readonly speech: (Announcement | undefined)[] = [];
  private readonly containers = new Set<number>();

  constructor(
    readonly id: string,
    private readonly utterances: Utterance[],
  ) {
    // The name of the nearest item around each utterance.
    const said: (string | undefined)[] = [];
    for (const [index, utterance] of utterances.entries()) {
      const announcement = announceUtterance(utterance, "cursor");
      const { role = "text", name = "", description } = announcement.subjects[0] ?? {};
      const { parent = -1 } = utterance;
      const isMarkup = MARKUP.includes(role) && !name && !description;
      const isRepeat = role === "text" && said[parent]?.includes(name);
      said[index] = isItem(role) ? name : said[parent];
      this.speech[index] = isMarkup || isRepeat || utterance.isWithheld ? undefined : announcement;
    }
    for (const [index, speech] of this.speech.entries()) {
      for (const outer of speech ? this.around(index) : []) {
        const role = this.speech[outer]?.subjects[0]?.role;
        if (role && !isItem(role)) this.containers.add(outer);
      }
    }
  }

  /** The next place after `from`, or before it. A container is a place only when its role is asked for. */
  seek(from: number, step: 1 | -1, role?: RoleQuery): number | undefined {
    const start = step > 0 ? Math.floor(from) + 1 : Math.ceil(from) - 1;
    for (let index = start; index >= 0 && index < this.speech.length; index += step) {
      const subjects = this.speech[index]?.subjects;
      if (subjects && (role ? subjects.some((subject) => fitsRole(subject, role)) : !this.containers.has(index)))
        return index;
    }
    return undefined;
  }

  /** What is said on coming from one place to another: the containers that are entered, then the item. */
  arrive(index: number, from: number): Announcement[] {
    const inside = new Set(Number.isInteger(from) ? [from, ...this.around(from)] : []);
    const entered = this.around(index).filter((outer) => this.containers.has(outer) && !inside.has(outer));
    return [...entered.reverse(), index].flatMap((each) => this.speech[each] ?? []);
  }

  private around(index: number): number[] {
    const outer: number[] = [];
    for (let at = this.utterances[index]?.parent; at !== undefined; at = this.utterances[at]?.parent) outer.push(at);
    return outer;
  }
}
