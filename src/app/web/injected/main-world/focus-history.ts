import { answer } from "../events";
import type { Place } from "../outlook";
import { listenFirst } from "./natives";

/** With nothing focused, Tab goes on from the top of a new page or from a link's target, or else the place is lost. */
export function followPlace(): void {
  let setBy: Place["setBy"] = "load";
  listenFirst(window, ["focusin"], () => {
    setBy = "focus";
  });
  listenFirst(window.navigation ?? window, ["navigate", "hashchange"], (event) => {
    const { type, destination, hashChange, sourceElement } = event as NavigateEvent;
    if (type === "hashchange" || (destination.sameDocument && (hashChange || sourceElement))) setBy = "link";
  });
  answer("place", (): Place => ({ setBy }));
}
