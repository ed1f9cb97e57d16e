// Orca puts the browser's own caret in what it reads, so the caret tells which element that is.
import type { Role } from "../../../../speech/roles";
import { getActiveElement, lineage, matches, native } from "../dom";

const IN_SECTION = ":is(article, aside, main, nav, section) *";
const NAMED = ":is([aria-label], [aria-labelledby], [title])";
/** https://www.w3.org/TR/html-aam-1.0/#html-element-role-mappings */
const LANDMARKS: [Role, string][] = [
  ["banner landmark", `[role=banner], header:not([role], ${IN_SECTION})`],
  ["navigation landmark", "[role=navigation], nav:not([role])"],
  ["main landmark", "[role=main], main:not([role])"],
  ["complementary landmark", "[role=complementary], aside:not([role])"],
  ["content information landmark", `[role=contentinfo], footer:not([role], ${IN_SECTION})`],
  ["search landmark", "[role=search], search:not([role])"],
  ["form landmark", "[role=form], form:not([role])"],
  ["region landmark", `[role=region], section:not([role])${NAMED}`],
];

/** The element around the caret, if its text is part of `spoken`. With no text, only a select that takes no focus. */
export function elementAtCaret(spoken: string): Element | undefined {
  const node = getSelection()?.anchorNode;
  if (!spoken) return node ? lineage(node).find((around) => matches(around, "select:disabled")) : undefined;
  const squeeze = (text: string): string => text.replace(/\s+/g, "");
  const text = squeeze(native(node)?.textContent ?? "");
  return node && text && squeeze(spoken).includes(text) ? lineage(node)[0] : undefined;
}

/** The kind of the outermost landmark that starts at the caret. */
export function landmarkKindAtCaret(): Role | undefined {
  const caret = getActiveElement() ?? getSelection()?.anchorNode;
  if (!caret) return undefined;
  let found: Role | undefined;
  for (const around of lineage(caret)) {
    const before = new Range();
    before.setStart(around, 0);
    if (caret !== around) before.setEndBefore(caret);
    if (found && before.toString().trim()) break;
    found = LANDMARKS.find(([, selector]) => matches(around, selector))?.[0] ?? found;
  }
  return found;
}
