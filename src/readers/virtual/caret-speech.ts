// What is said when a key moves the caret or changes the selection in a field.
import type { Caret } from "../../app/web/injected/virtual/caret";
import type { Chord } from "../../app/web/keys";
import { spell, unitAt } from "./text-units";
import { spokenText } from "./tree/text";

/** A longer selection is given by its length, as NVDA does. */
const LONGEST_SELECTION = 512;

export const movesCaret = ({ key, modifiers }: Chord): boolean =>
  /^(Arrow|Page|Home|End)/.test(key) || (key === "a" && modifiers.length > 0);

function selected(text: string, state: "selected" | "not selected"): string {
  return `${text.length > LONGEST_SELECTION ? `${text.length} characters` : spokenText(text) || spell(text)}, ${state}`;
}

function wordSelection(before: Caret, { text, start, end }: Caret): string[] {
  const outside = (from: number, to: number, other: Pick<Caret, "start" | "end">): string[] =>
    other.start === other.end
      ? [text.slice(from, to)]
      : [text.slice(from, Math.min(to, other.start)), text.slice(Math.max(from, other.end), to)];
  return [
    ...outside(before.start, before.end, { start, end }).map((part) => part && selected(part, "not selected")),
    ...outside(start, end, before).map((part) => part && selected(part, "selected")),
  ].filter(Boolean);
}

/** For a key that left the text as it was. */
export function wordCaretMove({ key, modifiers }: Chord, before: Caret, after: Caret): string[] {
  if (after.start !== after.end || modifiers.includes("Shift")) return wordSelection(before, after);
  const isLeap = modifiers.length > 0;
  const isSideways = key === "ArrowLeft" || key === "ArrowRight";
  if (isSideways || (!isLeap && (key === "Home" || key === "End"))) {
    return [spell(unitAt(after.text, after.at, isLeap && isSideways ? "word" : "character"))];
  }
  // In a field of one line these keys are the page's, such as for a list of suggestions.
  return after.isMultiline || key === "Home" || key === "End" ? [spokenText(after.line) || "blank"] : [];
}

/** The page has finished the word that was being typed, and selected its own part. */
export function wordCompletion({ text, start, end }: Caret): string[] {
  return start > 0 && start < end && end === text.length
    ? [`${spokenText(text)}, ${selected(text.slice(start), "selected")}`]
    : [];
}
