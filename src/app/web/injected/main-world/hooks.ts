// Passes on to the virtual reader what no other world can see.

import { answer, handOver, isFirstInstall, listen, tell } from "../events";
import type { ScrollWatch } from "../outlook";
import { apply, microtask, page } from "./natives";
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

/**
 * Some listeners tell an event of ours from the browser's: by `isTrusted`, or by an old name such as Foundation's
 * `webkitTransitionEnd`, which only a trusted event answers to. https://dom.spec.whatwg.org/#concept-event-listener-invoke
 */
function watchAnimationListeners(): void {
  const { toString: sourceOf } = Function.prototype;
  const { includes, startsWith } = String.prototype;
  after(EventTarget.prototype, "addEventListener", (_, __, args) => {
    const starts = (start: string): boolean => typeof args[0] === "string" && apply(startsWith, args[0], [start]);
    const mayCheck = (): boolean =>
      typeof args[1] !== "function" || apply(includes, apply(sourceOf, args[1], []), ["isTrusted"]);
    const isOld = starts("webkitTransition") || starts("webkitAnimation");
    // An animation's own event comes only with a frame.
    if (isOld || args[0] === "finish" || ((starts("transition") || starts("animation")) && mayCheck()))
      tell("needs-trusted-animations");
  });
  for (const owner of [window, Document.prototype, HTMLElement.prototype]) {
    for (const type of ["transitionend", "animationend", "webkittransitionend", "webkitanimationend"])
      wrapAccessor(owner, `on${type}`, "set", (call) => tell("needs-trusted-animations") && call());
  }
}

export function installHooks(): void {
  if (!isFirstInstall("hooks")) return;
  watchScrollListeners();
  watchAnimationListeners();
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
