// Sorting Orca's utterances into announcements, each with the reason that it was made.
import type { Cause } from "../../speech/announcement";
import { toWords } from "../../speech/words";
import { LOADED } from "./messages";
import type { Utterance } from "./speech-server";

export interface Burst {
  parts: string[];
  /** `cursor` is the answer to one of Orca's own keys. */
  cause: Cause;
}

/** What the page showed when the speech had ended. */
export interface Signs {
  focusMoved: boolean;
  hasFocus: boolean;
  liveText: string;
}

const wordsOf = (text: string): string =>
  ` ${toWords(text)
    .map((word) => word.text)
    .join(" ")} `;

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
export function sortBySigns(utterances: Utterance[], { focusMoved, hasFocus, liveText }: Signs): Burst[] {
  const live = wordsOf(liveText);
  let hasLoaded = false;
  return gather(utterances, (utterance) => {
    if (LOADED.test(utterance.text)) {
      hasLoaded = true;
      return [utterance, "page load"];
    }
    if (live.includes(wordsOf(utterance.text))) return [utterance, "live region"];
    return [undefined, hasLoaded && !hasFocus ? "page load" : focusMoved ? "focus" : "change"];
  });
}
