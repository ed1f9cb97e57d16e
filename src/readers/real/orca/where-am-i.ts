// Orca's Where Am I command tells of its own idea of focus, which may lag behind the browser's.
import type { FocusFacts } from "../../../app/application";
import type { Announcement } from "../../../speech/announcement";
import type { Item } from "../backend";
import { hasRole, isField } from "../subjects";

export interface Evidence {
  /** The answer to Where Am I. */
  answer: Announcement | undefined;
  /** What Orca said on arrival. */
  item: Item | undefined;
  focusId: string | undefined;
  /** Nothing in a browser's own dialog box. */
  facts: FocusFacts | undefined;
}

/** What Orca says of the element that really has focus. Nothing when it is somewhere else. */
export function speechForFocus({ answer, item, focusId, facts }: Evidence): Announcement | undefined {
  // Orca goes to the selected tab of a tab list that appears, though focus does not.
  const isOnTab = answer && hasRole([answer], { word: "tab" });
  if (facts && isOnTab && facts.role !== "tab" && !facts.mayHaveUnseenRole) return undefined;
  if (facts && focusId !== item?.focusId) {
    // Focus has moved with nothing said, so Orca may still be on the item before.
    const name = answer?.subjects.at(-1)?.name;
    return name && facts.names.includes(name) ? answer : undefined;
  }
  const own = item?.speech.subjects.at(-1);
  const isMute = !answer && !!own && isField(own) && !!facts?.names.includes(own.name);
  if (item && own && isMute) return { ...item.speech, subjects: [own] };
  if (!item || !own?.name || !answer || answer.subjects.some(({ role }) => role === own.role)) return answer;
  // Orca sometimes answers with a bare name or value. What it said on arrival then still holds.
  return answer.text.includes(own.name) || isField(own) ? { ...item.speech, subjects: [own] } : answer;
}
