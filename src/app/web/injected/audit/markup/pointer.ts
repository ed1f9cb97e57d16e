// What only a pointer can use: things to click that are heard as text, and content that shows on hover.
import { closest, FOCUSABLE, findAll, matches, native, parentOf } from "../../dom";
import { boxOf, textOf } from "../elements";
import { listensForClicks } from "../operable";
import { CONTROL, type MarkupRules } from "./content";

/** The keyboard operates what is inside these through the widget itself. */
const WIDGET = `${CONTROL},label,[role=grid],[role=treegrid],[role=tree],[role=menu],[role=application],[role=separator][tabindex]`;
const LONGEST_LABEL = 80;

function styleRules(): CSSStyleRule[] {
  const within = (owner: CSSStyleSheet | CSSRule): CSSStyleRule[] => {
    if (owner instanceof CSSStyleRule) return [owner];
    if (owner instanceof CSSMediaRule && !matchMedia(owner.conditionText).matches) return [];
    try {
      return [...((owner as CSSStyleSheet).cssRules ?? [])].flatMap(within);
    } catch {
      // A style sheet from another origin cannot be read.
      return [];
    }
  };
  return [...document.styleSheets].flatMap(within);
}

function selected(selectors: string[], without: RegExp): Element[] {
  const plain = selectors.map((each) => each.replace(without, "")).filter((each) => CSS.supports(`selector(${each})`));
  return plain.length ? [...document.querySelectorAll(plain.join())] : [];
}

const holdsControl = (element: Element): boolean =>
  findAll(`${CONTROL},[tabindex]:not([tabindex='-1'])`, element).some((each) => each !== element);

export const pointerRules: MarkupRules = (content, report) => {
  const rules = styleRules().filter(({ selectorText }) => /:hover|:focus|aria-expanded|open|show/.test(selectorText));
  const selectorsOf = (some: CSSStyleRule[], pattern: RegExp): string[] =>
    some.flatMap(({ selectorText }) => selectorText.split(/,(?![^(]*\))/)).filter((each) => pattern.test(each));
  const pointing = rules.filter(({ style }) => style.cursor === "pointer");
  const pointsOnHover = new Set(selected(selectorsOf(pointing, /:hover\s*$/), /:hover/g));
  const points = (element: Element | undefined): boolean => !!element && getComputedStyle(element).cursor === "pointer";

  for (const element of content.elements) {
    const isInline = matches(element, "[onclick]:not([onclick=''])");
    const listens = isInline || listensForClicks(element);
    const looksIt = pointsOnHover.has(element) || (points(element) && (listens || !points(parentOf(element))));
    if (
      !(listens || looksIt) ||
      matches(element, "body,main,form,iframe,canvas,video,[role=dialog],[role=alert],[role=status]")
    )
      continue;
    if (closest(element, WIDGET) || holdsControl(element)) continue;
    const text = textOf(element);
    const { width, height } = boxOf(element);
    const isIcon = !text && width > 4 && width < 100 && height > 4 && height < 100;
    if (text ? text.length > LONGEST_LABEL && !looksIt : !isIcon && !matches(element, "img")) continue;
    const what = text ? `"${text.slice(0, LONGEST_LABEL)}"` : "The picture";
    // A field or a button close by may do the same, as a checkbox does for the words beside it.
    const parent = parentOf(element) as Element;
    const isBeside =
      !matches(parent, "body,main,section,form") &&
      !!native(parent).querySelector(
        text ? "input,select,[role=combobox],[role=checkbox],[role=radio],[role=switch]" : CONTROL,
      );
    if (listens && (looksIt || isInline) && !isBeside) {
      report("clickable-text", element, `${what} can be clicked, but is not announced as a control.`);
    } else if (looksIt || text) {
      report(
        "clickable-looks",
        element,
        `${what} ${listens ? "listens for clicks" : "looks clickable"}, but is not announced as a control.`,
      );
    }
  }

  const revealing = rules.filter(
    ({ style }) =>
      (style.display && style.display !== "none") || style.visibility === "visible" || style.opacity === "1",
  );
  const byKeyboard = new Set(
    selected(
      selectorsOf(revealing, /:focus|aria-expanded|open|show/),
      /:focus(?:-within|-visible)?|\[aria-expanded[^\]]*\]|\[open\]|\.(?:is-)?(?:open|show)\b/g,
    ),
  );
  for (const hidden of selected(selectorsOf(revealing, /:hover\s*[\s>+~]\s*\S/), /:hover/g)) {
    const host = parentOf(hidden);
    if (!host || !content.has(host) || !textOf(hidden) || byKeyboard.has(hidden)) continue;
    if (native(hidden).checkVisibility({ visibilityProperty: true }) || native(host).querySelector("[aria-expanded]"))
      continue;
    const what = native(hidden).querySelector(FOCUSABLE) ? "controls" : "text";
    report(
      "hover-only",
      host,
      `The pointer reveals ${what} here, "${textOf(hidden).slice(0, 40)}", and focus does not.`,
    );
  }
};
