// Guidepup's virtual reader knows only the top document's light DOM, and starts a moment after the page. This notices
// what it would miss.
import { LIVE_REGION, matches, native } from "../dom";
import { handOver, isFirstInstall, listen, tell } from "../events";
import { apply, wrapMethod } from "./wrapping";

const CONTENT = { characterData: true, childList: true, subtree: true };
// An image or a form hides the document's member of its name.
const { querySelectorAll } = Document.prototype;
const readyState = Object.getOwnPropertyDescriptor(Document.prototype, "readyState")?.get as () => string;
const isLoading = (): boolean => apply(readyState, document, []) === "loading";

export function watchGuidepupGaps(): void {
  if (!isFirstInstall("guidepup-gaps")) return;
  const { MutationObserver: Observer } = window;
  let waiting: (() => void)[] | undefined = [];
  const onceStarted = (report: () => void): unknown => (waiting ? waiting.push(report) : report());
  let hasMissedSpeech = false;
  let isChecking = false;

  const unreachable = new Observer((records) => {
    hasMissedSpeech ||= !isLoading() && innerHeight > 1 && records.some(addsLiveText);
  });
  const early = new Observer((records) => {
    for (const { type, target, addedNodes } of records) {
      for (const node of type === "childList" ? addedNodes : [target]) onceStarted(() => handOver("added", node));
    }
    onceStarted(() => tell("added-together"));
  });
  const begin = (): void => {
    if (window !== top) unreachable.observe(document, CONTENT);
    else if (waiting) early.observe(document, CONTENT);
    for (const { shadowRoot } of apply(querySelectorAll, document, ["*"]) as NodeListOf<Element>)
      if (shadowRoot instanceof ShadowRoot) unreachable.observe(shadowRoot, CONTENT);
  };
  if (isLoading()) addEventListener("DOMContentLoaded", begin, { capture: true, once: true });
  else begin();

  wrapMethod(Element.prototype, "attachShadow", (call, host) => {
    const root = call() as ShadowRoot;
    unreachable.observe(root, CONTENT);
    if (root.mode === "closed") onceStarted(() => handOver("opaque", host));
    return root;
  });
  wrapMethod(HTMLElement.prototype, "attachInternals", (call, host) => {
    onceStarted(() => handOver("opaque", host));
    return call();
  });
  for (const owner of [Element.prototype, Document.prototype]) {
    wrapMethod(owner, "ariaNotify", (call, _, [text, options]) => {
      const result = call();
      const politeness = (options as { priority?: string } | undefined)?.priority === "high" ? "assertive" : "polite";
      if (window === top) onceStarted(() => tell("notified", `${politeness}: ${text}`));
      else hasMissedSpeech = true;
      return result;
    });
  }
  // It fires the same event as a form's submission, but shows no message.
  for (const kind of [HTMLFormElement, HTMLInputElement, HTMLSelectElement, HTMLTextAreaElement]) {
    wrapMethod(kind.prototype, "checkValidity", (call) => {
      isChecking = true;
      try {
        return call();
      } finally {
        isChecking = false;
      }
    });
  }

  // Playwright tells of a new tab only once that has a document, and a wait must not end before then.
  let opening: { defaultPrevented: boolean } | undefined;
  wrapMethod(window, "open", (call) => {
    opening = { defaultPrevented: false };
    return call();
  });
  for (const type of ["click", "submit"]) {
    const selector = `${type === "click" ? ":is(a,area)[href]" : "form"}[target=_blank i]`;
    const opens = (node: EventTarget): boolean => node instanceof Element && matches(node, selector);
    const note = (event: Event): void => {
      try {
        if (event.composedPath().some(opens)) opening = event;
      } catch {
        // The page has replaced what this needs, and must not be told of our error.
      }
    };
    addEventListener(type, note, true);
  }

  listen("has-opened-tab", (event) => {
    if (opening && !opening.defaultPrevented) event.preventDefault();
    opening = undefined;
  });
  listen("is-checking", (event) => isChecking && event.preventDefault());
  listen("has-missed-speech", (event) => {
    if (hasMissedSpeech) event.preventDefault();
    hasMissedSpeech = false;
  });
  listen("guidepup-started", () => {
    early.disconnect();
    for (const report of waiting ?? []) report();
    waiting = undefined;
  });
}

/** Whether a change gives a live region text, or brings an alert. A polite region that comes with its text is silent. */
function addsLiveText({ type, target, addedNodes }: MutationRecord): boolean {
  const added = [...(type === "childList" ? addedNodes : [target])].filter((node) => native(node).textContent?.trim());
  const isAlert = (node: Node): boolean =>
    node instanceof Element &&
    (matches(node, "[role=alert]") || !!native(node).querySelector("[role=alert]:not(:empty)"));
  if (added.some(isAlert)) return true;
  for (
    let node: Node | null = target;
    node && added.length;
    node = node instanceof ShadowRoot ? node.host : node instanceof Document ? null : native(node).parentNode
  ) {
    if (node instanceof Element && matches(node, LIVE_REGION))
      return native(node).ariaLive !== "off" && native(node).checkVisibility();
  }
  return false;
}
