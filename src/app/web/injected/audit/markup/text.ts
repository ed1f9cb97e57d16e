// Text whose looks, place or direction say something that its markup does not.
import { childrenOf, closest, FOCUSABLE, matches, native } from "../../dom";
import { attribute, boxOf, textOf } from "../elements";
import {
  CONTROL,
  type Content,
  countWords,
  HEADING,
  isBold,
  type MarkupRules,
  ownText,
  pixels,
  type Report,
  textsFrom,
} from "./content";

const HAS_OWN_ROLE = `${HEADING},${CONTROL},label,legend,caption,figcaption,th,td,dt,li,nav,header,footer,pre,blockquote,[role=alert],[role=status],[role=tooltip]`;
const BULLET = /^([*•·▪◦‣●○■–-])\s+\S/;
const NUMBERED = /^\(?(\d+)[.)]\s+\S/;
const COLOUR = "(?:red|green|blue|yellow|orange|amber|purple|grey|gray)";
const BY_SENSE = new RegExp(
  String.raw`\b(?:on|to) (?:the|your) (?:left|right)\b(?![ -](?:of|to|thing|way|time|place|track|path|foot|and|or|hand|arrow))|\b(?:shown|marked|highlighted) in ${COLOUR}\b|\bthe (?:${COLOUR}|round|square) (?:button|link|icon)`,
  "i",
);
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Thaana}\p{sc=Syriac}]/u;

const isInline = (element: Element): boolean => getComputedStyle(element).display.startsWith("inline");
const sizeOf = (element: Element): number => pixels(getComputedStyle(element).fontSize);

function headingByLooks(element: Element, text: string, content: Content, report: Report): void {
  if (countWords(text) > 10 || !/^\p{L}.*[^.,:;!]$/u.test(text)) return;
  const block = isInline(element) ? native(element).parentElement : element;
  if (!block || isInline(block) || block.childNodes.length > 9 || textOf(block) !== text) return;
  const [next] = textsFrom(block, "nextNode", content, 1);
  const body = next?.parentElement;
  if (!next || !body || isBold(body) || countWords(next.data) < 3 || closest(element, HAS_OWN_ROLE)) return;
  if (closest(body, `${HEADING},${CONTROL},label`) || boxOf(body).top < boxOf(block).bottom - 2) return;
  const ratio = sizeOf(element) / sizeOf(body);
  const isLarge = sizeOf(element) >= 18 && ratio >= 1.2;
  if (isBold(element) ? ratio < 1 : !isLarge || ratio < 1.4) return;
  // What names a dialog or a region is heard as its name.
  const id = attribute(block, "id");
  if (id && document.querySelector(`[aria-labelledby~="${CSS.escape(id)}"]`)) return;
  const isSure = isLarge && isBold(element) && !/\d/.test(text);
  report(
    "heading-by-looks",
    block,
    `"${text}" looks like a heading, but is heard as text.`,
    isSure ? "finding" : "advice",
  );
}

/** Lines that are split by `<br>`, or are blocks of their own. */
function listByLooks(element: Element, report: Report): void {
  const nodes = childrenOf(element);
  if (nodes.length < 3) return;
  const lines = [""];
  for (const node of nodes) {
    const isLeaf = node instanceof Element && matches(node, "p,div:not(:has(p,div,br))");
    if (isLeaf) lines.push(textOf(node), "");
    else if (node instanceof Text || (node instanceof Element && matches(node, "a,span,b,i,em,strong"))) {
      lines[lines.length - 1] += `${node.textContent}`;
    } else if (node instanceof Element) lines.push("");
  }
  let [run, last] = [0, ""];
  for (const line of lines.map((each) => each.trim()).filter(Boolean)) {
    const mark = line.length > 150 ? undefined : (BULLET.exec(line) ?? NUMBERED.exec(line))?.[1];
    run = !mark ? 0 : mark === (/\d/.test(last) ? `${Number(last) + 1}` : last) ? run + 1 : 1;
    last = mark ?? "";
    if (run < (/^[•●▪]$/.test(last) ? 2 : 3)) continue;
    if (!closest(element, "pre,code,[role=list],[role=log],[contenteditable]")) {
      report("list-by-looks", element, `Lines such as "${line}" look like a list, but are heard as text.`);
    }
    return;
  }
}

/** Neighbours that styles show in the opposite order to their markup. */
function orderByLooks(element: Element, content: Content, report: Report): void {
  if (native(element).childElementCount < 2) return;
  const { display, direction } = getComputedStyle(element);
  const parts = [...native(element).children].filter((part) => content.has(part));
  const isPlaced = (part: Element): boolean => /absolute|fixed|sticky/.test(getComputedStyle(part).position);
  if (!/flex|grid/.test(display) && !parts.some((part) => getComputedStyle(part).float !== "none")) return;
  const takesFocus = (part: Element): boolean => matches(part, `:is(${FOCUSABLE}),:has(${FOCUSABLE})`);
  const shown = parts.filter((part) => !isPlaced(part) && boxOf(part).width > 1 && (textOf(part) || takesFocus(part)));
  const swapped = shown.slice(1).flatMap((later, index) => {
    const earlier = shown[index] as Element;
    const [a, b] = [boxOf(earlier), boxOf(later)];
    const isLevel = Math.abs(a.top - b.top) < Math.min(a.height, b.height) / 2;
    const isBehind = direction === "rtl" ? b.left >= a.right - 1 : b.right <= a.left + 1;
    const isAbove = b.bottom <= a.top + 1 && b.left < a.right && a.left < b.right;
    return (isLevel && isBehind) || isAbove ? { earlier, later } : [];
  });
  const isReversed = shown.length > 2 && swapped.length === shown.length - 1;
  const controls = swapped.find(({ earlier, later }) => takesFocus(earlier) && takesFocus(later));
  // Rating stars are laid out backwards on purpose.
  if (native(element).querySelector("[type=radio]")) return;
  if (controls) {
    const kind = isReversed && shown.every(takesFocus) ? "finding" : "advice";
    report("focus-order", controls.later, "Focus comes here after a control that is shown later.", kind);
  } else if (swapped[0] && (isReversed || !/flex|grid/.test(display))) {
    const { earlier, later } = swapped[0];
    report("reading-order", later, `This is shown before "${textOf(earlier).slice(0, 40)}", but heard after it.`);
  }
}

/** A list whose items differ only in colour, after words that name a colour. */
function colourKey(list: Element, content: Content, report: Report): void {
  const items = [...list.children];
  if (
    items.some((item) => item.childElementCount) ||
    new Set(items.map((item) => getComputedStyle(item).color)).size < 2
  )
    return;
  const [lead] = textsFrom(list, "previousNode", content, 1);
  if (!lead || !new RegExp(String.raw`\b${COLOUR}\b`, "i").test(lead.data)) return;
  report("sensory-instruction", list, "Only their colour tells the list's items apart.");
}

function direction(element: Element, text: string, report: Report): void {
  if (countWords(text) < 2 || isInline(element)) return;
  const { direction: runs, unicodeBidi } = getComputedStyle(element);
  if (unicodeBidi === "plaintext") return;
  if (runs === "ltr" && RIGHT_TO_LEFT.test(text) && !/\p{sc=Latin}/u.test(text)) {
    report(
      "text-direction",
      element,
      "The text is in a script that runs from the right, but is laid out from the left.",
    );
  } else if (matches(element, "[dir=rtl i]:lang(en)") && !RIGHT_TO_LEFT.test(textOf(element))) {
    report("text-direction", element, "The text is English, but is laid out from the right.");
  }
}

export const textRules: MarkupRules = (content, report) => {
  const explained = new Set(content.all("abbr[title]").map(textOf));
  for (const element of content.elements) {
    listByLooks(element, report);
    orderByLooks(element, content, report);
    if (matches(element, "ul,ol")) colourKey(element, content, report);
    const text = ownText(element);
    if (!text) continue;
    headingByLooks(element, text, content, report);
    direction(element, text, report);
    const [sense] = BY_SENSE.exec(text) ?? [];
    if (sense) report("sensory-instruction", element, `"${sense}" means nothing to someone who cannot see the page.`);
    if (
      matches(element, "abbr") &&
      !explained.has(text) &&
      !element.parentElement?.textContent?.includes(`(${text})`)
    ) {
      explained.add(text);
      report("abbreviation-unexplained", element, `"${text}" is marked as an abbreviation, but not spelt out.`);
    }
    if (!matches(element, "p,li,td,dd,h1,h2,h3,h4,h5,h6")) continue;
    for (const pseudo of ["::before", "::after"]) {
      const [, words] = /^"([^"]*\p{L}{3}[^"]*)"$/u.exec(getComputedStyle(element, pseudo).content) ?? [];
      if (words) report("content-from-css", element, `"${words}" comes from a style sheet, and is lost without it.`);
    }
  }
};
