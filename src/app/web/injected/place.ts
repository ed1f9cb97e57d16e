import { getActiveElement, isRendered, matches } from "./dom";
import { ask } from "./events";
import type { Place } from "./outlook";

/** Where the keyboard's place is. An element that has just been disabled or hidden keeps focus only until it is drawn. */
export function findPlace(): "on an element" | "at the top" | "at a link's target" | "lost" {
  const focus = getActiveElement();
  if (focus) return matches(focus, ":disabled") ? "lost" : "on an element";
  const setBy = ask<Place>("place")?.setBy;
  const target = document.querySelector(":target");
  // https://html.spec.whatwg.org/multipage/browsing-the-web.html#the-indicated-part-of-the-document
  if (setBy === "link" && target && isRendered(target)) return "at a link's target";
  return setBy === "load" ? "at the top" : "lost";
}
