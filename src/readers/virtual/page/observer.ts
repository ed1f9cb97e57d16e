// Runs in the reader's own world of the page: see dom.ts.
//
// It turns the page's changes into moments. A moment opens with a change and closes when the task that made it,
// and the animation frame or instant timers which that task asked for, have run: about when a browser tells a
// screen reader. The probe holds later timers back until the reader has taken the moment in.
import type { askProbe, RestQuestion } from "../../../browser/page/ask-probe";
import type { startTabbingAt } from "../../../browser/page/start-tabbing";
import type { Politeness } from "../../../speech/announcement";
import type { createControls } from "./controls";
import type { createDiagnosis } from "./diagnosis";
import type { createDom } from "./dom";
import type { createFactSheet } from "./facts";
import type { watchFocus } from "./focus";
import type { watchRegions } from "./regions";
import type { createRevealer } from "./reveal";

export interface Parts {
  askProbe: typeof askProbe;
  startTabbingAt: typeof startTabbingAt;
  createControls: typeof createControls;
  createDiagnosis: typeof createDiagnosis;
  createDom: typeof createDom;
  createRevealer: typeof createRevealer;
  createFactSheet: typeof createFactSheet;
  watchFocus: typeof watchFocus;
  watchRegions: typeof watchRegions;
}

/** Elements are indexes into the fact sheet. */
export interface Moment {
  /** The document's first moment. What it holds by then is not news. */
  isLoad: boolean;
  /** Present when the reader has come to this document: by a load, or because its tab came to the front. */
  page?: { title: string; language: string };
  /** Absent when focus is as it was. */
  focus?: { element?: number; activeDescendant?: number; isHidden: boolean; wasTyped: boolean };
  regions: { element: number; isConnected: boolean; isBusy: boolean }[];
  notices: { text: string; politeness: Politeness; element: number }[];
  /** Where a link within the page has led. */
  target?: number;
  /** The browser may be showing a validation message. */
  wasInvalid: boolean;
  /** Grows when items may have joined or left a table or a set. */
  structure: number;
}

export type Observer = ReturnType<typeof createObserver>;

export function createObserver(parts: Parts, callReader: (news: "load" | "change" | "trace") => void) {
  const EVENTS =
    "focusin focusout keydown keyup click beforeinput input change toggle invalid transitionend animationend resize load";
  const MUTATIONS = { subtree: true, childList: true, attributes: true, characterData: true };
  const FOCUS_CONTENT_ELEMENTS = 300;
  /** These only bound waits that end by themselves on a sound page. */
  const [FRAME_MS, READER_MS, LOAD_MS] = [500, 5000, 1000];

  const stopped = new AbortController();
  const { signal } = stopped;
  const dom = parts.createDom();
  const shadowRoots: WeakRef<ShadowRoot>[] = [];
  const observed = new WeakSet<Node>();
  const regions = parts.watchRegions(dom, observe);
  const focus = parts.watchFocus(dom);
  const controls = parts.createControls(dom);
  const diagnosis = parts.createDiagnosis(dom, regions);
  const [forMoment, forTree] = [parts.createRevealer(dom), parts.createRevealer(dom)];
  const mutations = new MutationObserver(noticeMutations);

  let phase: "loading" | "idle" | "open" = "loading";
  let [isLoad, checkAgain, hiding] = [true, false, false];
  let [wasTyped, wasInvalid, wasJump, isArrival] = [false, false, false, true];
  let isStepping = false;
  let [version, structure] = [0, 0];
  let notices: { text: string; politeness: Politeness; node: Node }[] = [];
  let notifier: Node = document;
  let momentClosed = Promise.resolve();
  const wakers = new Map<string, () => void>();

  const isBlank = (): boolean => location.href === "about:blank" && !document.body?.hasChildNodes();
  const tell = (type: string): boolean => performance.dispatchEvent(new Event(`earshot:${type}`));
  // A sandboxed frame runs no callbacks, but does settle promises.
  const hasScripts = !matchMedia("(scripting: none)").matches;
  const endOfTask = async (): Promise<unknown> =>
    hasScripts && scheduler.postTask(() => {}, { priority: "user-blocking" });
  function on(type: string, listener: (event: CustomEvent & FocusEvent) => void): void {
    performance.addEventListener(`earshot:${type}`, listener as EventListener, { signal });
  }
  function until(name: string, limit: number, cause: () => void): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, limit);
      wakers.set(name, () => resolve(clearTimeout(timer)));
      cause();
    });
  }

  function observe(root: Document | ShadowRoot): void {
    if (observed.has(root)) return;
    observed.add(root);
    mutations.observe(root, MUTATIONS);
    if (!(root instanceof ShadowRoot)) return;
    dom.remember(root);
    shadowRoots.push(new WeakRef(root));
    // Focus that moves within a shadow root is not heard outside it.
    listenOn(root, "focusin change toggle invalid slotchange transitionend animationend");
  }

  function listenOn(target: EventTarget, types: string): void {
    for (const type of types.split(" ")) target.addEventListener(type, noticeEvent, { capture: true, signal });
  }

  function noticeEvent(event: Event): void {
    if (hiding) return;
    controls.noticeEvent(event);
    focus.noticeEvent(event);
    if (event instanceof KeyboardEvent) isStepping = event.type === "keydown" && /^(Arrow|Page|Enter)/.test(event.key);
    if (event.type === "keydown") wasTyped = false;
    // An arrow key in a number field, and Enter in any, count as input too.
    wasTyped ||=
      event.type === "beforeinput" && (!isStepping || (event.target as Element).matches("textarea,[contenteditable]"));
    wasInvalid ||= event.type === "invalid";
    changed();
  }

  function noticeMutations(records: MutationRecord[]): void {
    // `document.open` removes every listener.
    if (records.some(({ target }) => target === document)) listenOn(window, EVENTS);
    if (phase !== "loading") {
      for (const part of [regions, focus, diagnosis]) part.notice(records);
      const reshapes = ({ target, attributeName }: MutationRecord): boolean =>
        !attributeName ||
        /hidden|role|span|index|count|level|sort|label/.test(attributeName.replace("tabindex", "")) ||
        (/class|style/.test(attributeName) && (target as Element).matches("tr,tbody,li,[role]:not([role$=cell])"));
      if (records.some(reshapes)) structure++;
    }
    changed();
  }

  function changed(): void {
    version++;
    checkAgain = true;
    if (phase === "idle") momentClosed = runMoments();
  }

  const hasNews = (): boolean =>
    regions.hasChanges() || focus.hasChanges() || notices.length > 0 || isArrival || wasInvalid || wasJump;

  async function runMoments(): Promise<void> {
    phase = "open";
    while (checkAgain && !signal.aborted) {
      tell("hold");
      await endOfTask();
      checkAgain = false;
      if (hasNews()) {
        if (hasScripts) await until("drained", FRAME_MS, () => tell("admit"));
        await endOfTask();
        await until("released", READER_MS, () => callReader(isLoad ? "load" : "change"));
      }
      forMoment.conceal();
      tell("release");
    }
    phase = "idle";
  }

  function take(): unknown[] {
    const sheet = parts.createFactSheet(dom);
    const addWhole = (element: Element, most?: number): number => {
      sheet.addWithin(element, most);
      return sheet.add(element);
    };
    const takeFocus = (): Moment["focus"] => {
      const element = focus.take();
      const active = element?.ariaActiveDescendantElement;
      const table =
        element && dom.lineage(active ?? element).find((each) => each.matches("table,[role$=grid],[role=table]"));
      for (const cell of table?.querySelectorAll("[colspan],[rowspan],[aria-colspan],[aria-rowspan],th[id]") ?? [])
        sheet.add(cell);
      return {
        element: element && addWhole(element, FOCUS_CONTENT_ELEMENTS),
        activeDescendant: active ? sheet.add(active) : undefined,
        isHidden: !!element && dom.isWithin(element, "[aria-hidden=true]"),
        wasTyped,
      };
    };
    const target = wasJump || isLoad ? document.querySelector(":target") : null;
    const changedRegions = regions.take();
    forMoment.reveal(changedRegions.filter((region) => region.isConnected));
    const moment: Moment = {
      isLoad,
      page: isArrival ? { title: document.title, language: document.documentElement?.lang ?? "" } : undefined,
      focus: focus.hasChanges() || isArrival ? takeFocus() : undefined,
      regions: changedRegions.map((region) => ({
        element: addWhole(region),
        isConnected: region.isConnected,
        isBusy: dom.isWithin(region, "[aria-busy=true]"),
      })),
      notices: notices.map(({ node, ...notice }) => ({
        ...notice,
        element: sheet.add(node instanceof Element ? node : document.documentElement),
      })),
      target: target ? sheet.add(target) : undefined,
      wasInvalid,
      structure,
    };
    [isLoad, isArrival, wasInvalid, wasJump, notices] = [false, false, false, false, []];
    return sheet.pack(moment);
  }

  /** Waits until what has happened so far has been heard, and gives a number that changes when the page may have. */
  async function settle(): Promise<number> {
    if (focus.isOutOfSight()) focus.touch();
    if (phase === "idle" && hasNews()) changed();
    if (phase !== "open") return version;
    // A page that changes without pause keeps a moment open for ever, so wait only for the next two to close.
    for (let closed = 0; closed < 2 && phase === "open"; closed++) {
      await Promise.race([
        momentClosed,
        new Promise((resolve) => performance.addEventListener("earshot:release", resolve, { once: true })),
      ]);
    }
    return version;
  }

  async function isBusy(question: RestQuestion): Promise<{ busy: boolean; version: number }> {
    await settle();
    const before = version;
    const busy = await parts.askProbe(
      question,
      shadowRoots.flatMap((root) => root.deref() ?? []),
    );
    if (version !== before) await settle();
    return { busy: busy || isLoad, version };
  }

  async function begin(): Promise<void> {
    // Autofocus happens when the page is first drawn.
    if (!dom.focused() && document.querySelector("[autofocus]")) {
      await until("drawn", FRAME_MS, () => requestAnimationFrame(() => wakers.get("drawn")?.()));
    }
    if (phase !== "loading") return;
    if (document.documentElement) regions.scan(document.documentElement);
    phase = "idle";
    // The blank page that a tab or frame starts with has nothing to say.
    if (isBlank()) isLoad = isArrival = false;
    else changed();
  }

  on("drained", () => wakers.get("drained")?.());
  on("ran", () => {
    version++;
    if (phase === "idle" && focus.hasChanges()) changed();
  });
  on("trace", () => callReader("trace"));
  on("action", diagnosis.beginAction);
  on("unseen", () => {
    const pending = mutations.takeRecords();
    if (pending.length) noticeMutations(pending);
    hiding = true;
  });
  on("seen", () => {
    mutations.takeRecords();
    hiding = false;
  });
  on("shadow-root", ({ relatedTarget }) => observe(relatedTarget as ShadowRoot));
  on("region", ({ relatedTarget }) => {
    regions.add(relatedTarget as Element);
    changed();
  });
  on("notifier", ({ relatedTarget }) => {
    notifier = relatedTarget as Node;
  });
  for (const politeness of ["polite", "assertive"] as const) {
    on(`notify-${politeness}`, ({ detail }) => {
      notices.push({ text: detail, politeness, node: notifier });
      changed();
    });
  }
  window.navigation?.addEventListener(
    "navigate",
    ({ destination, hashChange, sourceElement }) => {
      if (!destination.sameDocument || !(hashChange || sourceElement)) return;
      wasJump = true;
      changed();
    },
    { signal },
  );

  observe(document);
  listenOn(window, EVENTS);
  // A reader starts on a page once it has loaded, or when something on it will not finish loading.
  if (document.readyState === "complete") void begin();
  else if (document.readyState === "interactive") setTimeout(begin, LOAD_MS);
  addEventListener("load", begin, { signal });
  addEventListener("DOMContentLoaded", () => setTimeout(begin, LOAD_MS), { signal });

  return {
    take,
    settle,
    isBusy,
    release: (): void => wakers.get("released")?.(),
    comeToFront(): void {
      isArrival = true;
      changed();
    },
    focus: controls.focus,
    offer(node: Node): void {
      performance.dispatchEvent(new FocusEvent("earshot:offer", { relatedTarget: dom.lineage(node)[0] }));
    },
    arm: controls.arm,
    disarm: controls.disarm,
    startTabbingAt: parts.startTabbingAt,
    /** Takes in a closed shadow root that was made by the parser, or before the reader came. */
    adopt(root: Node): void {
      observe(root as ShadowRoot);
      regions.scan(root as ShadowRoot);
    },
    /** Readies the page for its whole tree to be fetched. Call `conceal` afterwards. */
    describeAll(): unknown[] {
      const sheet = parts.createFactSheet(dom);
      if (document.documentElement) {
        forTree.reveal([document.documentElement]);
        sheet.addWithin(document.documentElement);
      }
      return sheet.pack(version);
    },
    conceal: forTree.conceal,
    diagnose(text: string): unknown[] {
      const sheet = parts.createFactSheet(dom);
      const found = diagnosis.diagnose(text);
      return sheet.pack(found && { ...found, region: found.region && sheet.add(found.region) });
    },
    stop(): void {
      stopped.abort();
      mutations.disconnect();
      for (const wake of wakers.values()) wake();
    },
  };
}
