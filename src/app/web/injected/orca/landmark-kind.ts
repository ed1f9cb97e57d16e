// Sent to the page as source text, so it uses nothing from outside itself.
import type { Role } from "../../../../speech/roles";

/** The kind of the landmark that starts at the caret, which Orca has just put there. */
export function landmarkKindAtCaret(): Role | undefined {
  const IN_SECTION = ":is(article, aside, main, nav, section) *";
  const NAMED = ":is([aria-label], [aria-labelledby], [title])";
  const KINDS: [Role, string][] = [
    ["banner landmark", `[role=banner], header:not([role], ${IN_SECTION})`],
    ["navigation landmark", "[role=navigation], nav:not([role])"],
    ["main landmark", "[role=main], main:not([role])"],
    ["complementary landmark", "[role=complementary], aside:not([role])"],
    ["content information landmark", `[role=contentinfo], footer:not([role], ${IN_SECTION})`],
    ["search landmark", "[role=search], search:not([role])"],
    ["form landmark", "[role=form], form:not([role])"],
    ["region landmark", `[role=region], section:not([role])${NAMED}`],
  ];
  const caret = document.activeElement === document.body ? getSelection()?.anchorNode : document.activeElement;
  let found: Role | undefined;
  for (let around = caret instanceof Element ? caret : caret?.parentElement; around; around = around.parentElement) {
    const before = new Range();
    before.setStart(around, 0);
    if (caret && caret !== around) before.setEndBefore(caret);
    if (found && before.toString().trim()) break;
    const element = around;
    found = KINDS.find(([, selector]) => element.matches(selector))?.[0] ?? found;
  }
  return found;
}
