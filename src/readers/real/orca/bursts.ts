// Sorting Orca's utterances into announcements, each with the reason that it was made.
import type { Cause } from "../../../speech/announcement";
import { guessCause } from "../causes";
import { LOADED } from "./messages";
import type { Utterance } from "./speech-server";

export interface Burst {
  parts: string[];
  /** `cursor` is the answer to one of Orca's own keys. */
  cause: Cause;
}

function gather(utterances: Utterance[], sort: (utterance: Utterance) => [key: unknown, cause: Cause]): Burst[] {
  const bursts: Burst[] = [];
  let last: unknown;
  for (const utterance of utterances) {
    const [key, cause] = sort(utterance);
    const burst = bursts.at(-1);
    if (burst && key === last && cause === burst.cause) burst.parts.push(utterance.text);
    else bursts.push({ parts: [utterance.text], cause });
    last = key;
  }
  return bursts;
}

/** By what the accelerator saw Orca doing. */
export function sortByNotes(utterances: Utterance[], hasFocus: boolean): Burst[] {
  let note = utterances.find((utterance) => utterance.note)?.note;
  return gather(utterances, (utterance) => {
    const { text } = utterance;
    // A single character comes with no note.
    note = utterance.note ?? note;
    // The title stands alone. What follows it is the first line of the page, unless something has taken focus.
    if (LOADED.test(text) && note?.cause === "page load") return [utterance, "page load"];
    return [note?.burst, note?.cause === "page load" && hasFocus ? "focus" : ((note?.cause ?? "change") as Cause)];
  });
}

/** By the words, and by what the page did meanwhile. */
export function sortBySigns(
  utterances: Utterance[],
  signs: { hasFocusMoved: boolean; hasFocus: boolean; liveTexts: string[] },
): Burst[] {
  let isNewPage = false;
  return gather(utterances, (utterance) => {
    if (LOADED.test(utterance.text)) {
      isNewPage = true;
      return [utterance, "page load"];
    }
    const hasFocusMoved = isNewPage ? signs.hasFocus : signs.hasFocusMoved;
    const cause = guessCause(utterance.text, { ...signs, isNewPage, hasFocusMoved });
    return [cause === "live region" ? utterance : undefined, cause];
  });
}
