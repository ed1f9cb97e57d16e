import { closest, findAll, getActiveElement, LIVE_REGION, matches, native, parentOf } from "../dom";
import { textOf } from "./reader-text";

export interface SummaryCandidate {
  hasFocus: boolean;
  /** The text that is not hidden from a reader, block by block. */
  text: string;
}

const FIELDS = "input:not([type=hidden]), select, textarea, [role=textbox], [role=combobox], [contenteditable]";
const HEADINGS = "h1, h2, h3, h4, h5, h6, [role=heading]";
const LISTS = "ul, ol, [role=list]";

const holds = (element: Element, selector: string): boolean => findAll(selector, element).length > 0;

/** What could be an error summary: the part of the page that has focus, and each live region. */
export function findSummaries(): SummaryCandidate[] {
  const focus = getActiveElement();
  const regions = findAll(LIVE_REGION).filter((region) => !holds(region, FIELDS));
  return [
    { hasFocus: true, text: (focus ? extentOf(focus) : []).map((each) => textOf(each)).join(" ") },
    ...regions.map((region) => ({ hasFocus: false, text: textOf(region) })),
  ];
}

/** A summary holds no field: that is where the messages beside the fields begin. */
function extentOf(focus: Element): Element[] {
  if (!matches(focus, `${HEADINGS}, a, p`))
    return holds(focus, FIELDS) || matches(focus, "button, body") ? [] : [focus];
  const start = matches(focus, "a") ? (closest(focus, LISTS) ?? focus) : focus;
  const extent = [start];
  for (let next = start.nextElementSibling; next; next = native(next).nextElementSibling) {
    if (holds(extent.at(-1) as Element, LISTS) || holds(next, `${FIELDS}, ${HEADINGS}, label`)) break;
    extent.push(next);
  }
  // Loose paragraphs after a heading are part of the summary only inside a box of its own.
  const box = parentOf(start);
  return (box && !holds(box, FIELDS)) || holds(extent.at(-1) as Element, LISTS) ? extent : [start];
}
