// It connects the page's mutations and events to the other parts, and is what the reader calls.

import { askProbe, type RestQuestion } from "../ask-probe";
import { lineage, rememberShadowRoot } from "../dom";
import { startTabbingAt } from "../start-tabbing";
import { findCandidates } from "./candidates";
import { createControls } from "./controls";
import { createDiagnosis } from "./diagnosis";
import { createFactSheet } from "./facts";
import { watchFocus } from "./focus";
import { clearOnLeaving } from "./leaving";
import { gatherNews } from "./news";
import { createPace } from "./pace";
import { watchPlayers } from "./players";
import { watchRegions } from "./regions";
import { createRevealer } from "./reveal";

export type Observer = ReturnType<typeof createObserver>;

/** What a document tells the reader unasked. The last two are about an origin's web storage and cookies. */
type Call = "moment" | "trace" | `${"stored" | "cleared"} ${string}`;

/** The observer is the isolated world's `earshot`, and calls the reader through `binding`. */
export function installObserver(binding: string): void {
  const world = globalThis as { earshot?: Observer };
  // A frame's first real document keeps the window, and so this world, of the blank one before it.
  world.earshot?.stop();
  world.earshot = createObserver((call) => Reflect.get(globalThis, binding)(call));
}

function createObserver(callReader: (call: Call) => void) {
  const EVENTS =
    "focusin focusout keydown keyup click beforeinput input change toggle invalid transitionend animationend resize load";
  /** These, and focus that moves within a shadow root, are not heard outside it. */
  const SHADOW_EVENTS = "focusin change toggle invalid slotchange transitionend animationend";
  /** A reader starts on a page once it has loaded, or this long after parsing if something on it will not finish. */
  const LOAD_MS = 1000;

  const stopped = new AbortController();
  const { signal } = stopped;
  const regions = watchRegions(observe);
  const focus = watchFocus();
  const news = gatherNews(focus, regions);
  const controls = createControls();
  const diagnosis = createDiagnosis(regions);
  const [forMoment, forTree] = [createRevealer(), createRevealer()];
  const pace = createPace(
    {
      hasNews: news.hasAny,
      callReader: () => callReader("moment"),
      afterMoment: forMoment.conceal,
    },
    signal,
  );
  const players = watchPlayers(pace.nextFrame);
  const mutations = new MutationObserver(noticeMutations);
  const observed = new WeakSet<Node>();
  const shadowRoots: WeakRef<ShadowRoot>[] = [];
  /** Changes whenever the page may have. */
  let version = 0;
  let isOwnDoing = false;
  let notifier: Node = document;

  function changed(): void {
    version++;
    pace.changed();
  }

  function observe(root: Document | ShadowRoot): void {
    if (observed.has(root)) return;
    observed.add(root);
    mutations.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    if (!(root instanceof ShadowRoot)) return;
    rememberShadowRoot(root);
    shadowRoots.push(new WeakRef(root));
    listenOn(root, SHADOW_EVENTS);
  }

  function listenOn(target: EventTarget, types: string): void {
    for (const type of types.split(" ")) target.addEventListener(type, noticeEvent, { capture: true, signal });
  }

  function noticeEvent(event: Event): void {
    if (isOwnDoing) return;
    for (const part of [controls, focus, news]) part.noticeEvent(event);
    changed();
  }

  function noticeMutations(records: MutationRecord[]): void {
    // `document.open` removes every listener.
    if (records.some(({ target }) => target === document)) listenOn(window, EVENTS);
    if (!pace.isLoading()) for (const part of [regions, focus, news, diagnosis]) part.notice(records);
    changed();
  }

  async function begin(): Promise<void> {
    if (!(await pace.start())) return;
    if (document.documentElement) regions.scan(document.documentElement);
    // The blank page that a tab or frame starts with has nothing to say.
    if (location.href === "about:blank" && !document.body?.hasChildNodes()) news.clear();
    else changed();
  }

  async function settle(): Promise<number> {
    if (focus.isOutOfSight()) focus.touch();
    await pace.settle();
    return version;
  }

  function on(type: string, listener: (event: CustomEvent & FocusEvent) => void): void {
    performance.addEventListener(`earshot:${type}`, listener as EventListener, { signal });
  }

  on("ran", () => {
    version++;
    if (focus.hasChanges()) pace.changed();
  });
  on("trace", () => callReader("trace"));
  on("store", () => callReader(`stored ${origin}`));
  on("action", diagnosis.beginAction);
  on("unseen", () => {
    const pending = mutations.takeRecords();
    if (pending.length) noticeMutations(pending);
    isOwnDoing = true;
  });
  on("seen", () => {
    mutations.takeRecords();
    isOwnDoing = false;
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
      news.notify(detail, politeness, notifier);
      changed();
    });
  }
  const noticeJump = ({ destination, hashChange, sourceElement }: NavigateEvent): void => {
    news.flags.wasJump ||= destination.sameDocument && (hashChange || !!sourceElement);
    changed();
  };
  window.navigation?.addEventListener("navigate", noticeJump, { signal });

  observe(document);
  listenOn(window, EVENTS);
  if (document.readyState === "complete") void begin();
  else if (document.readyState === "interactive") setTimeout(begin, LOAD_MS);
  addEventListener("load", begin, { signal });
  addEventListener("DOMContentLoaded", () => setTimeout(begin, LOAD_MS), { signal });

  return {
    settle,
    release: pace.release,
    conceal: forTree.conceal,
    arm: controls.arm,
    disarm: controls.disarm,
    startTabbingAt: (node?: Node): void => startTabbingAt(node),
    /** Tells whether the node took focus. If the reader `knows` the node as it is, that alone makes no moment. */
    async focus(node: Node, knows?: string): Promise<boolean> {
      const hasFocus = controls.focus(node);
      if (hasFocus && knows) focus.take();
      await settle();
      return hasFocus;
    },
    /** For a move of focus that comes with no event. */
    refocus: focus.touch,
    take(): unknown[] {
      const sheet = createFactSheet();
      return sheet.pack(news.take(sheet, forMoment.reveal));
    },
    async isBusy(question: RestQuestion): Promise<{ busy: boolean; version: number }> {
      const before = await settle();
      const roots = shadowRoots.flatMap((root) => root.deref() ?? []);
      if (await players.settle(roots)) version++;
      const busy = await askProbe(question, roots);
      if (version !== before) await settle();
      return { busy: busy || news.flags.isLoad, version };
    },
    comeToFront(): void {
      news.flags.isArrival = true;
      changed();
    },
    offer(node: Node): void {
      performance.dispatchEvent(new FocusEvent("earshot:offer", { relatedTarget: lineage(node)[0] }));
    },
    /** Takes in a closed shadow root that was made by the parser, or before the reader came. */
    adopt(root: Node): void {
      if (observed.has(root)) return;
      observe(root as ShadowRoot);
      regions.scan(root as ShadowRoot);
      // What its regions hold came with the page.
      news.flags.isLoad = true;
      changed();
    },
    /** Readies the page for its whole tree to be fetched. Call `conceal` afterwards. */
    describeAll(): unknown[] {
      const sheet = createFactSheet();
      if (document.documentElement) {
        forTree.reveal([document.documentElement]);
        sheet.addWithin(document.documentElement);
      }
      return sheet.pack(version);
    },
    /** As `describeAll`, for fetching only the elements that may have a role. */
    survey(tags: string): unknown[] {
      const sheet = createFactSheet();
      const candidates = findCandidates(tags, sheet.addIfTelling);
      // How a name's content is laid out matters only where its language changes.
      for (const element of candidates ?? []) if (element.querySelector("[lang]")) sheet.addWithin(element);
      return sheet.pack({ version, candidates: candidates?.map(sheet.addAlone) });
    },
    diagnose(text: string): unknown[] {
      const sheet = createFactSheet();
      const found = diagnosis.diagnose(text);
      return sheet.pack(found && { ...found, region: found.region && sheet.add(found.region) });
    },
    clearOnLeaving: (): void => clearOnLeaving(() => callReader(`cleared ${origin}`)),
    stop(): void {
      stopped.abort();
      mutations.disconnect();
    },
  };
}
