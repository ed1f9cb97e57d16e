// Notes what the keyboard rules need to know of each tab stop, while it has focus.
import { closest, FRAME, getActiveElement, lineage, matches, native, parentOf, tagOf } from "../dom";
import { attribute, boxOf, holds, idOf } from "./elements";
import { finishAnimations } from "./screenshot-prep";

export interface StopFacts {
  id: number;
  isFrame: boolean;
  isHidden: boolean;
  /** The dialog around it. */
  dialog?: number;
  /** A box with no role. */
  isPlain: boolean;
  isContainer: boolean;
  scrolls: boolean;
}

/** How a stop's styles changed with focus. */
export interface FocusLook {
  id: number;
  /** A ring or a caret that nothing hides. */
  isPlainlyShown: boolean;
  hasChanged: boolean;
  /** Focus was on a control that CSS makes, which no script can focus again. */
  isPseudoElement: boolean;
  /** The same for stops that are styled alike, with focus and without. */
  look: string;
}

export type StopRecorder = ReturnType<typeof recordTabStops>;

const DIALOG = "dialog,[role=dialog],[role=alertdialog],[aria-modal=true]";
const CONTAINER =
  "[role]:not([role=none],[role=presentation],[role=generic]),main,nav,aside,article,dialog,figure,table,ul,ol," +
  "audio,video,:is(section,form):is([aria-label],[aria-labelledby])";
const MARKS = ["outline", "box-shadow", "background", "border", "color", "text-decoration", "opacity", "content"];
/** Of 255, in the channel that differs most. */
const LEAST_CONTRAST = 48;

const channelsOf = (colour: string): number[] => (/^rgb/.test(colour) && colour.match(/[\d.]+/g)?.map(Number)) || [];

/** The colour behind an element, or nothing when a picture or a see-through colour leaves it in doubt. */
function backdropOf(element: Element | undefined): string {
  for (const each of element ? lineage(element) : []) {
    const { backgroundColor, backgroundImage } = getComputedStyle(each);
    const alpha = channelsOf(backgroundColor)[3] ?? 1;
    if (backgroundImage !== "none" || (alpha > 0 && alpha < 1)) return "";
    if (alpha) return backgroundColor;
  }
  return getComputedStyle(document.documentElement).colorScheme.includes("dark") ? "" : "rgb(255, 255, 255)";
}

function isClippedAllRound(element: Element, box: DOMRect): boolean {
  return lineage(element).some((each) => {
    const { overflow, clipPath, maskImage, filter, contain } = getComputedStyle(each);
    if (clipPath !== "none" || maskImage !== "none" || filter !== "none") return true;
    if (each === element || (overflow === "visible" && !/paint|strict|content/.test(contain))) return false;
    const { clientWidth, clientHeight } = native(each);
    return clientWidth < box.width + 8 && clientHeight < box.height + 8;
  });
}

function ringOf(element: Element): string {
  const { outlineStyle, outlineWidth, outline } = getComputedStyle(element);
  return outlineStyle === "none" || !Number.parseFloat(outlineWidth) ? "" : outline;
}

function standsOut(element: Element): boolean {
  const { outlineStyle, outlineColor, outlineOffset } = getComputedStyle(element);
  const [ring, offset] = [channelsOf(outlineColor), Number.parseFloat(outlineOffset)];
  if (!ring.length || (ring[3] ?? 1) < 0.5 || Math.abs(offset) > 8) return false;
  // The browser's own ring has two colours.
  if (outlineStyle === "auto") return true;
  const behind = channelsOf(backdropOf(offset < 0 ? element : parentOf(element)));
  return behind.slice(0, 3).some((channel, index) => Math.abs(channel - (ring[index] ?? 0)) >= LEAST_CONTRAST);
}

/** What keeps the element from view. Empty when nothing does. */
function obstacleTo(element: Element): string {
  const firstBox = (): DOMRect => native(element).getClientRects()[0] ?? boxOf(element);
  const isInWindow = ({ top, bottom, left, right }: DOMRect): boolean =>
    top + bottom > 0 && top + bottom < 2 * innerHeight && left + right > 0 && left + right < 2 * innerWidth;
  // Smooth scrolling has only just begun.
  if (!isInWindow(firstBox())) native(element).scrollIntoView({ block: "nearest", behavior: "instant" });
  const { x, y, width, height } = firstBox();
  if (Math.min(width, height) <= 4) return "small";
  if (!native(element).checkVisibility({ opacityProperty: true })) return "clear";
  const onTop = (native(element).getRootNode() as Document).elementFromPoint(x + width / 2, y + height / 2);
  if (!onTop) return "off screen";
  return holds(element, onTop) ? "" : `under ${tagOf(onTop)} ${attribute(onTop, "class")}`;
}

function showsCaret(element: Element): boolean {
  const takesText = matches(element, ":read-write:not([type^=date],[type=time],[type=month],[type=week])");
  return takesText && channelsOf(getComputedStyle(element).caretColor)[3] !== 0;
}

/** Of the element, and of those that most often show its focus for it. */
function stylesOf(element: Element): string {
  const { nextElementSibling, lastElementChild, childElementCount } = native(element);
  const near = [...lineage(element).slice(0, 3), nextElementSibling, lastElementChild].filter((each) => !!each);
  const styles = [
    ...near.map((each) => getComputedStyle(each)),
    ...["::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo)),
  ];
  return [childElementCount, ...styles.flatMap((style) => MARKS.map((name) => style.getPropertyValue(name)))].join();
}

function finishNear(element: Element): void {
  finishAnimations(
    lineage(element).flatMap((each, at) => (at < 3 ? native(each).getAnimations({ subtree: !at }) : [])),
  );
}

export function recordTabStops() {
  const looks: FocusLook[] = [];
  /** Completes the last stop's look, once focus has left it. */
  let leave: (() => void) | undefined;

  function noteLook(element: Element): void {
    finishNear(element);
    const obstacle = obstacleTo(element);
    const isPseudoElement =
      !matches(element, ":focus,:focus-within") || /::scroll|before|after/.test(markersOf(element));
    const hasCaret = !obstacle && showsCaret(element);
    const ring = ringOf(element);
    const hasRing = !obstacle && !!ring && standsOut(element) && !isClippedAllRound(element, boxOf(element));
    const focused = hasCaret || hasRing ? "" : stylesOf(element);
    leave = () => {
      leave = undefined;
      finishNear(element);
      // Only an element that keeps focus, as in a trap, cannot be seen without it.
      const isPlainlyShown = hasCaret || (hasRing && ringOf(element) !== ring);
      const plain = isPlainlyShown ? "" : stylesOf(element);
      const look = isPlainlyShown
        ? ""
        : [tagOf(element), attribute(element, "class"), obstacle, backdropOf(element), focused, plain].join("\n");
      looks.push({
        id: idOf(element),
        isPlainlyShown,
        hasChanged: !!focused && focused !== plain,
        isPseudoElement,
        look,
      });
    };
  }

  const markersOf = (element: Element): string =>
    getComputedStyle(element).getPropertyValue("scroll-marker-group") +
    (getComputedStyle(element, "::scroll-button(*)").content?.startsWith('"') ? "::scroll" : "");

  return {
    noteFocus(withLook: boolean): StopFacts | undefined {
      leave?.();
      const element = getActiveElement();
      if (!element) return undefined;
      const isFrame = matches(element, FRAME);
      if (withLook && !isFrame) noteLook(element);
      const { scrollHeight, clientHeight, scrollWidth, clientWidth } = native(element);
      const dialog = closest(element, DIALOG);
      return {
        id: idOf(element),
        isFrame,
        isHidden: !!closest(element, "[aria-hidden=true i]"),
        dialog: dialog && idOf(dialog),
        isPlain: matches(element, ":is(div,span,p)[tabindex]:not([role],[contenteditable])"),
        isContainer: matches(element, CONTAINER),
        scrolls:
          /auto|scroll/.test(getComputedStyle(element).overflow) &&
          (tagOf(element) === "pre" || scrollHeight > clientHeight || scrollWidth > clientWidth),
      };
    },
    takeLooks(): FocusLook[] {
      leave?.();
      return looks.splice(0);
    },
  };
}
