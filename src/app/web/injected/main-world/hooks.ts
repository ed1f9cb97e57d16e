// Passes on to the virtual reader what no other world can see.

import { answer, handOver, isFirstInstall, listen, tell } from "../events";
import type { ScrollWatch } from "../outlook";
import { microtask, page } from "./natives";
import { wrapAccessor, wrapMethod } from "./wrapping";

function after(owner: object, name: string, report: (result: unknown, self: unknown, args: unknown[]) => void): void {
  wrapMethod(owner, name, (call, self, args) => {
    const result = call();
    report(result, self, args);
    return result;
  });
}

function isLive({ ariaLive, role }: ElementInternals): boolean {
  return !!ariaLive || role === "alert" || role === "status" || role === "log";
}

/** Scrolling takes a frame a screen, so it is left out where no script could notice it. */
function watchScrollListeners(): void {
  const NativeElement = Element;
  const { scripts } = page;
  // On a page that was open already, nobody knows what is listened for.
  let watched: ScrollWatch["watched"] = scripts.length ? "page" : "nothing";
  const note = (target: unknown): void => {
    if (watched !== "page") watched = target instanceof NativeElement && target !== page.body ? "elements" : "page";
  };
  after(EventTarget.prototype, "addEventListener", (_, target, args) => {
    if (args[0] === "scroll" || args[0] === "scrollend") note(target);
  });
  for (const owner of [window, Document.prototype, HTMLElement.prototype]) {
    wrapAccessor(owner, "onscroll", "set", (call, target) => {
      note(target);
      return call();
    });
  }
  after(IntersectionObserver.prototype, "observe", (_, __, args) => {
    watched = "page";
    handOver("sentinel", args[0]);
  });
  answer("scroll-watch", (): ScrollWatch => ({ watched }));
}

export function installHooks(): void {
  if (!isFirstInstall("hooks")) return;
  watchScrollListeners();
  // The reader offers an element, and Playwright collects it from a world of its own.
  let offered: unknown = null;
  listen("offer", ({ relatedTarget }) => {
    offered = relatedTarget;
  });
  listen("collect", () => {
    handOver("offered", offered);
    offered = null;
  });

  after(Element.prototype, "attachShadow", (root) => handOver("shadow-root", root));
  after(HTMLElement.prototype, "attachInternals", (internals, element) =>
    microtask(() => isLive(internals as ElementInternals) && handOver("region", element)),
  );
  for (const owner of [Document.prototype, Element.prototype]) {
    after(owner, "ariaNotify", (_, node, args) => {
      const isUrgent = (args[1] as { priority?: string } | undefined)?.priority === "high";
      handOver("notifier", node);
      tell(isUrgent ? "notify-assertive" : "notify-polite", `${args[0]}`);
    });
  }
}
