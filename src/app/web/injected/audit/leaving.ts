// Keeps the page from being left, and notes each attempt. main-world/guard.ts does the part that scripts can call.
import { closest, getActiveElement } from "../dom";
import { attribute, idOf } from "./elements";

export interface Stopped {
  what: "page" | "window" | "download" | "request" | "message";
  /** What had focus at the time. */
  focus?: number;
}

const world = globalThis as { earshotLeaving?: { stopped: Stopped[]; released: AbortController } };

function opensWindow(...elements: (Element | null | undefined)[]): boolean {
  const target = [...elements, document.querySelector("base[target]")]
    .map((each) => each && (attribute(each, "formtarget") || attribute(each, "target")))
    .find(Boolean);
  return (
    !!target &&
    !/^_(?:self|top|parent)$/i.test(target) &&
    !document.querySelector(`iframe[name="${CSS.escape(target)}"]`)
  );
}

/** With `letsFormsPost`, a form that is sent by POST may leave the page. */
export function holdPage(letsFormsPost: boolean): void {
  if (world.earshotLeaving) return;
  const released = new AbortController();
  const stopped: Stopped[] = [];
  const options = { capture: true, signal: released.signal };
  world.earshotLeaving = { stopped, released };
  const stop = (event: Event, what: Stopped["what"]): void => {
    if (event.defaultPrevented) return;
    const focus = getActiveElement();
    event.preventDefault();
    stopped.push({ what, focus: focus && idOf(focus) });
  };
  /** The page's own handlers come first, unless one of them would keep the event from coming back up. */
  const stopLast = (event: Event, what: Stopped["what"]): void => {
    const late = (each: Event): unknown =>
      each === event && (each.cancelBubble || each.currentTarget === window) && stop(event, what);
    const done = new AbortController();
    for (const target of event.composedPath()) {
      if (target !== window)
        EventTarget.prototype.addEventListener.call(target, event.type, late, { capture: true, signal: done.signal });
      EventTarget.prototype.addEventListener.call(target, event.type, late, { signal: done.signal });
    }
    setTimeout(() => done.abort());
  };

  performance.addEventListener(
    "earshot:stopped",
    (event) => stop(event, (event as CustomEvent<Stopped["what"]>).detail),
    options,
  );
  window.navigation?.addEventListener(
    "navigate",
    (event) => {
      if (event.downloadRequest !== null) stop(event, "download");
      else if (event.formData) letsFormsPost || stop(event, "request");
      else if (!event.destination.sameDocument && (window === top || navigator.userActivation.isActive))
        stop(event, "page");
    },
    options,
  );
  addEventListener(
    "click",
    (event) => {
      const link = closest(event.composedPath()[0] as Node, "a[href],area[href]");
      if (link && opensWindow(link)) stopLast(event, "window");
    },
    options,
  );
  addEventListener(
    "submit",
    (event) => opensWindow(event.submitter, event.target as Element) && stopLast(event, "window"),
    options,
  );
}

export const takeStopped = (): Stopped[] => world.earshotLeaving?.stopped.splice(0) ?? [];

export function releasePage(): void {
  world.earshotLeaving?.released.abort();
  world.earshotLeaving = undefined;
  performance.dispatchEvent(new Event("earshot:lift-guard"));
}
