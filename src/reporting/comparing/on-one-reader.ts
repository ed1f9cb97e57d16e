// Two runs on one reader should agree on every word and sign, and on the order and manner of speech.

import { groupBy } from "../../group-by";
import { describeLanguage } from "../../speech/language";
import { toWords } from "../../speech/words";
import { doubtsAbout } from "../plain-text";
import { inQuotes, type Remark, type Said } from "./remark";

/** What is missing from `own`. A change of order or manner is put down to the later run. */
export function compareOnOneReader(own: Said[], other: Said[], isLater: boolean): Remark[] {
  const [ownWords, otherWords] = [own, other].map((speech) => new Map(speech.map((each) => [each, wordsOf(each)])));
  const ours = groupBy(own, (each) => ownWords?.get(each) ?? "");
  const theirs = groupBy(other, (each) => otherWords?.get(each) ?? "");
  const remarks = [...theirs].flatMap(([words, all]): Remark | [] => {
    const [{ row, text }, matches = []] = [all[0] as Said, ours.get(words)];
    if (!matches.length) return { row, text: `did not say ${inQuotes(text)}` };
    if (matches.length < all.length) {
      return { row, text: `said ${inQuotes(text)} ${times(matches.length)}, not ${times(all.length)}` };
    }
    const at = all.findIndex((each, index) => mannerOf(each) !== mannerOf(matches[index] as Said));
    if (at < 0 || !isLater) return [];
    const [now, before] = [matches[at], all[at]].map((each) => mannerOf(each as Said) || "plainly");
    return { row, text: `said ${inQuotes(text)} ${now}, and the other run ${before}` };
  });
  const moved = own.find((each, index) => ownWords?.get(each) !== otherWords?.get(other[index] as Said));
  const isReordered = isLater && !remarks.length && own.length === other.length && moved;
  return isReordered ? [{ row: moved.row, text: `said ${inQuotes(moved.text)} sooner` }] : remarks;
}

/** Case and pauses do not count. */
function wordsOf({ neutral, text }: Said): string {
  return (
    toWords(neutral)
      .map((word) => word.text)
      .join(" ") || text
  );
}

function mannerOf(said: Said): string {
  const languages = new Set(said.passages?.map(({ language }) => language.toLowerCase()));
  return [
    said.politeness && `${said.politeness}ly`,
    languages.size && `in ${[...languages].map(describeLanguage).join(" and ")}`,
    ...doubtsAbout(said).map((doubt) => `(${doubt})`),
  ]
    .filter(Boolean)
    .join(" ");
}

function times(count: number): string {
  return ["once", "twice"][count - 1] ?? `${count} times`;
}
