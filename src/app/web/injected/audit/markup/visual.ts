// Text that is hard to see or to follow.
import { closest, native } from "../../dom";
import { boxOf, textOf } from "../elements";
import { countWords, type MarkupRules, ownText, pixels } from "./content";

const LEAST_SIZE = 9;
const BLOCK_WORDS = 25;
/** Each trial lays the page out again. */
const MOST_TRIALS = 30;

function linesOf(element: Element): DOMRect {
  const range = new Range();
  range.selectNodeContents(element);
  return range.getBoundingClientRect();
}

/** An animation changes the size without changing the DOM. */
function isCutWhenDoubled(element: Element): boolean {
  const box = native(element);
  const size = pixels(getComputedStyle(element).fontSize);
  if (box.scrollHeight > box.clientHeight + 2) return false;
  const trial = box.animate({ fontSize: [`${2 * size}px`, `${2 * size}px`] }, 1000);
  const isCut = box.scrollHeight > box.clientHeight + size / 2;
  const lineHeight = pixels(getComputedStyle(element).lineHeight) || 2 * size;
  const overlaps = lineHeight <= size * 1.2 && linesOf(element).height > 2 * size + lineHeight;
  trial.finished.catch(() => {});
  trial.cancel();
  return isCut || overlaps;
}

export const visualRules: MarkupRules = (content, report) => {
  let trials = 0;
  for (const element of content.elements) {
    const { fontSize, textAlign, lineHeight, overflowY } = getComputedStyle(element);
    const mayCut = /hidden|clip/.test(overflowY) && boxOf(element).height > 8 && countWords(textOf(element)) > 5;
    if (mayCut && element !== document.body && trials++ < MOST_TRIALS && isCutWhenDoubled(element)) {
      report("text-clipped-when-enlarged", element, "At twice the size, the text is cut off or runs into itself.");
    }
    const words = countWords(ownText(element));
    const size = pixels(fontSize);
    if (!words || boxOf(element).height < 2) continue;
    if (size > 1 && size < LEAST_SIZE) report("text-tiny", element, `The text is ${size} pixels high.`);
    if (words < BLOCK_WORDS || closest(element, "pre,code,table,marquee")) continue;
    const lines = linesOf(element);
    if (lines.width > innerWidth && boxOf(element).width > innerWidth) {
      report("text-scrolls-sideways", element, "The text's lines are wider than the window.");
    }
    if (textAlign === "justify")
      report("text-block-style", element, "The text is justified, which leaves uneven gaps.");
    else if (pixels(lineHeight) && pixels(lineHeight) <= size && lines.height > 1.5 * size) {
      report("text-block-style", element, "The text's lines have no room between them.");
    }
  }
};
