// Notes what the keyboard rules need to know of each tab stop, while it has focus.
import { childrenOf, closest, FRAME, getActiveElement, lineage, matches, native, parentOf, tagOf } from "../dom";
import { attribute, boxOf, DATED, holds, idOf } from "./elements";
import { seemsOperable } from "./operable";
import { finishAnimations } from "./screenshot-prep";

export interface StopFacts {
  id: number;
  isFrame: boolean;
  /** A date or a time, whose parts take focus in turn. */
  hasParts: boolean;
  isHidden: boolean;
  /** The dialog around it. */
  dialog?: number;
  /** A box with no role. */
  isPlain: boolean;
  /** It gives no sign that it can be operated. */
  seemsInert: boolean;
  isContainer: boolean;
  scrolls: boolean;
  /** For a cell of a grid that draws only the rows in view: how many times those rows lie above it, and below. */
  screens?: { grid: number; above: number; below: number };
}

/** How a stop's styles changed with focus. */
export interface FocusLook {
  id: number;
  /** A ring, a caret or a plainly different colour that nothing hides. */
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

/** The colours of the element's own background and border, where nothing of its own can cover them. */
function paintsOf(element: Element): string[] {
  const { borderTopWidth, borderTopColor } = getComputedStyle(element);
  const hasOwnText = childrenOf(element).some((node) => node instanceof Text && node.data.trim());
  const border = channelsOf(borderTopColor)[3] === 0 ? backdropOf(element) : borderTopColor;
  return [hasOwnText ? backdropOf(element) : "", Number.parseFloat(borderTopWidth) >= 1 ? border : ""];
}

function differ(a: string, b = ""): boolean {
  const [first, second] = [channelsOf(a), channelsOf(b)];
  return (
    first.length === 3 &&
    second.length === 3 &&
    first.some((channel, at) => Math.abs(channel - (second[at] ?? 0)) >= LEAST_CONTRAST)
  );
}

function showsCaret(element: Element): boolean {
  const takesText = matches(element, `:read-write:not(${DATED})`);
  return takesText && channelsOf(getComputedStyle(element).caretColor)[3] !== 0;
}

/** Of the element, and of those that most often show its focus for it. */
function stylesOf(element: Element): string[] {
  const { nextElementSibling, lastElementChild, childElementCount } = native(element);
  const near = [...lineage(element).slice(0, 3), nextElementSibling, lastElementChild].filter((each) => !!each);
  const styles = [
    ...near.map((each) => getComputedStyle(each)),
    ...["::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo)),
  ];
  return [`${childElementCount}`, ...styles.flatMap((style) => MARKS.map((name) => style.getPropertyValue(name)))];
}

function finishNear(element: Element): void {
  finishAnimations(
    lineage(element).flatMap((each, at) => (at < 3 ? native(each).getAnimations({ subtree: !at }) : [])),
  );
}

function screensAround(element: Element): StopFacts["screens"] {
  const grid = matches(element, "[role=gridcell]") && closest(element, "[aria-rowcount]");
  const row = grid && closest(element, "[aria-rowindex]");
  if (!grid || !row) return undefined;
  const drawn = new Set([...grid.querySelectorAll("[aria-rowindex]")].map((each) => attribute(each, "aria-rowindex")))
    .size;
  const [index, count] = [Number(attribute(row, "aria-rowindex")), Number(attribute(grid, "aria-rowcount"))];
  return count > drawn ? { grid: idOf(grid), above: index / drawn, below: (count - index) / drawn } : undefined;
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
    const focused = hasCaret || hasRing ? [] : stylesOf(element);
    const paints = obstacle || hasCaret || hasRing ? [] : paintsOf(element);
    leave = () => {
      leave = undefined;
      finishNear(element);
      // Only an element that keeps focus, as in a trap, cannot be seen without it.
      const isRepainted = (): boolean =>
        element.isConnected && paintsOf(element).some((paint, at) => differ(paint, paints[at]));
      const isPlainlyShown = hasCaret || (hasRing && ringOf(element) !== ring) || (paints.length > 0 && isRepainted());
      const plain = isPlainlyShown ? [] : stylesOf(element);
      const changes = focused.flatMap((style, at) => (style === plain[at] ? [] : `${at} ${plain[at]} ${style}`));
      const surroundings = (each: Element): string => `${tagOf(each)}.${attribute(each, "class")}`;
      const look = isPlainlyShown
        ? ""
        : [
            ...lineage(element)
              .slice(0, changes.length ? 0 : 3)
              .map(surroundings),
            obstacle,
            backdropOf(element),
            ...changes,
          ].join("\n");
      looks.push({
        id: idOf(element),
        isPlainlyShown,
        hasChanged: changes.length > 0,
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
        hasParts: matches(element, DATED),
        screens: screensAround(element),
        isHidden: !!closest(element, "[aria-hidden=true i]"),
        dialog: dialog && idOf(dialog),
        isPlain: matches(element, ":is(div,span,p)[tabindex]:not([role],[contenteditable])"),
        seemsInert: !seemsOperable(element),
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

/** Notes each element that takes focus. */
export function watchFocusPath(): { take(): number[]; hasRepeats(): boolean; stop(): void } {
  const path: number[] = [];
  let taken = 0;
  const note = (): void => {
    const focus = getActiveElement();
    if (focus && path.at(-1) !== idOf(focus)) path.push(idOf(focus));
  };
  // A move within a shadow root sends no focus event out of it.
  for (const type of ["focusin", "keyup"]) addEventListener(type, note, true);
  note();
  taken = path.length;
  return {
    take() {
      const from = taken;
      taken = path.length;
      return path.slice(from);
    },
    hasRepeats: () => new Set(path).size < path.length,
    stop() {
      for (const type of ["focusin", "keyup"]) removeEventListener(type, note, true);
    },
  };
}
