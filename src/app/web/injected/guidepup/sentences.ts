// Guidepup's reader makes an item of each text node, so `£<b>12</b>.50` would be three.
import { lineage, matches } from "../dom";
import type { Spoken } from "./voice";

const INLINE_MARKUP = ":is(strong,em,code,mark,time,ins,del,sub,sup,dfn):not([role])";

const blockOf = (node: Node): Element | undefined =>
  lineage(node).find((each) => getComputedStyle(each).display !== "inline" || matches(each, "a[href],label,[role]"));

/** Gives the first text of each run all of its words, and withholds the others. */
export function joinSentences(spoken: Spoken[]): void {
  let run: { first: Spoken; last: Text; block: Element | undefined } | undefined;
  for (const each of spoken) {
    const { node, utterance } = each;
    if (utterance.isWithheld || (node instanceof Element && matches(node, INLINE_MARKUP))) continue;
    const block = node instanceof Text ? blockOf(node) : undefined;
    const gap = run && block === run.block && node instanceof Text ? gapBetween(run.last, node) : undefined;
    if (run && gap !== undefined) {
      run.first.utterance.phrase += gap + utterance.phrase;
      run.first.utterance.itemText = run.first.utterance.phrase;
      run.last = node as Text;
      utterance.isWithheld = true;
    } else run = node instanceof Text ? { first: each, last: node, block } : undefined;
  }
}

/** Nothing when a line ends between them. */
function gapBetween(before: Text, after: Text): string | undefined {
  const between = new Range();
  between.setStartAfter(before);
  between.setEndBefore(after);
  const walker = document.createTreeWalker(document, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  walker.currentNode = before;
  for (let node = walker.nextNode(); node && node !== after; node = walker.nextNode()) {
    if (node instanceof Element && (matches(node, "br") || getComputedStyle(node).display === "block"))
      return undefined;
  }
  return /\s/.test(`${before.data.at(-1)}${between}${after.data[0]}`) ? " " : "";
}
