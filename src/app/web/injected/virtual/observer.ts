// Connects the page's mutations and events to the other parts, and is what the reader calls.
import { watchAnimationEvents } from "../animation-events";
import { runningAnimations, showsOrHides } from "../animations";
import { askPage } from "../ask-page";
import { lineage, native, ownerOf, rememberShadowRoot } from "../dom";
import { ask, handOver, listen, tell } from "../events";
import type { Origin, Outlook, Question } from "../outlook";
import { startTabbingAt } from "../start-tabbing";
import { findCandidates } from "./candidates";
import { type Caret, readCaret } from "./caret";
import { createChangeBatcher } from "./change-batcher";
import { createControls } from "./controls";
import { createDiagnosis } from "./diagnosis";
import { createFactSheet } from "./facts";
import { watchFocus } from "./focus";
import { watchLeaving } from "./leaving";
import { gatherChanges } from "./pending-changes";
import { watchPlayers } from "./players";
import { watchRegions } from "./regions";
import { createRevealer } from "./reveal";
import { createScrolling, whatWatchesScrolling } from "./scrolling";

export type Observer = ReturnType<typeof createObserver>;

/** What a document tells the reader unasked. `stored` and `cleared` are about an origin's web storage and cookies. */
type Call = "moment" | "trace" | "database" | "beacon" | `${"stored" | "cleared" | "leaving"} ${string}`;

const EVENTS =
  "focusin focusout keydown keyup click beforeinput input change toggle invalid transitionend animationend resize load";
/** These, and focus that moves within a shadow root, are not heard outside it. */
const SHADOW_EVENTS = "focusin change toggle invalid slotchange transitionend animationend";
const SCRIPTLESS = { action: 0, latest: 0, time: 0, isLoading: false, isStanding: false };

let scriptlessInputs = 0;

/** Where no script may run, as in a sandbox, one change never follows from another. */
const currentOrigin = (): Origin => ask<Origin>("origin") ?? { ...SCRIPTLESS, input: scriptlessInputs++ };

/** The observer is the isolated world's `earshot`, and calls the reader through `binding`. */
export function installObserver(binding: string): void {
  const world = globalThis as { earshot?: Observer };
  // A frame's first real document keeps the window, and so this world, of the blank one before it.
  world.earshot?.stop();
  world.earshot = createObserver((call) => Reflect.get(globalThis, binding)(call));
}

function createObserver(callReader: (call: Call) => void) {
  const stopped = new AbortController();
  const { signal } = stopped;
  const regions = watchRegions(observe);
  const focus = watchFocus();
  const pending = gatherChanges(focus, regions, currentOrigin);
  const controls = createControls();
  const diagnosis = createDiagnosis(regions);
  const [forMoment, forTree] = [createRevealer(), createRevealer()];
  const batcher = createChangeBatcher(
    {
      hasChanges: pending.hasAny,
      callReader: () => callReader("moment"),
      afterMoment(isLast) {
        forMoment.conceal();
        if (isLast) pending.forgetOrigins();
      },
    },
    signal,
  );
  const players = watchPlayers(batcher.nextFrame);
  const scrolling = createScrolling(batcher.nextFrame);
  const prepareToLeave = watchLeaving(() => callReader(`cleared ${origin}`), signal);
  const mutations = new MutationObserver(noticeMutations);
  const observed = new WeakSet<Node>();
  const shadowRoots: WeakRef<ShadowRoot>[] = [];
  /** Changes whenever the page may have. */
  let version = 0;
  let isOwnDoing = false;
  let notifier: Node = document;
  let isFocusWatched = false;

  function changed(origin = currentOrigin()): void {
    version++;
    pending.noteOrigin(origin);
    batcher.changed();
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
    const origin = currentOrigin();
    for (const part of [controls, focus, pending]) part.noticeEvent(event, origin);
    changed(origin);
  }

  function noticeMutations(records: MutationRecord[]): void {
    // `document.open` removes every listener.
    if (records.some(({ target }) => target === document)) listenOn(window, EVENTS);
    if (batcher.isLoading()) return;
    const origin = currentOrigin();
    for (const part of [regions, focus, pending, diagnosis, scrolling]) part.notice(records, origin);
    changed(origin);
  }

  /** The reader starts when the page has been parsed, so that no image decides what it hears. */
  function begin(): void {
    if (!batcher.isLoading()) return;
    mutations.takeRecords();
    if (document.documentElement) regions.scan(document.documentElement);
    // The blank page that a tab or frame starts with has nothing to say.
    if (location.href === "about:blank" && !document.body?.hasChildNodes()) pending.clear();
    batcher.start();
  }

  /** A script can change what has focus, such as a checkbox's state, with no event and no mutation. */
  function watchFocusAfterTask(): void {
    version++;
    if (isFocusWatched || !focus.isHeld()) return;
    isFocusWatched = true;
    const origin = currentOrigin();
    const check = (): void => {
      isFocusWatched = false;
      if (focus.hasChanges()) changed(origin);
    };
    void scheduler.postTask(check, { priority: "user-blocking" });
  }

  async function settle(): Promise<number> {
    if (focus.isOutOfSight()) focus.touch();
    await batcher.settle();
    return version;
  }

  const on = (type: string, listener: Parameters<typeof listen>[1]): void => listen(type, listener, signal);
  on("ran", watchFocusAfterTask);
  on("trace", () => callReader("trace"));
  on("beacon", () => callReader("beacon"));
  on("database", () => callReader("database"));
  on("store", () => callReader(`stored ${origin}`));
  on("begin", diagnosis.beginAction);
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
  on("sentinel", ({ relatedTarget }) => scrolling.addSentinel(relatedTarget as Element));
  on("region", ({ relatedTarget }) => {
    regions.add(relatedTarget as Element);
    changed();
  });
  on("notifier", ({ relatedTarget }) => {
    notifier = relatedTarget as Node;
  });
  for (const politeness of ["polite", "assertive"] as const) {
    on(`notify-${politeness}`, ({ detail }) => {
      pending.notify(detail, politeness, notifier);
      changed();
    });
  }
  const noticeJump = ({ destination, hashChange, sourceElement }: NavigateEvent): void => {
    if (!destination.sameDocument && window === top) callReader(`leaving ${JSON.stringify(currentOrigin())}`);
    pending.flags.wasJump ||= destination.sameDocument && (hashChange || !!sourceElement);
    changed();
  };
  window.navigation?.addEventListener("navigate", noticeJump, { signal });

  observe(document);
  watchAnimationEvents(signal);
  listenOn(window, EVENTS);
  if (document.readyState !== "loading") begin();
  addEventListener("DOMContentLoaded", begin, { signal, capture: true });
  // A load that is stopped has no DOMContentLoaded.
  document.addEventListener("readystatechange", () => document.readyState === "complete" && begin(), { signal });

  return {
    settle,
    release: batcher.release,
    conceal: forTree.conceal,
    arm: controls.arm,
    disarm: controls.disarm,
    readCaret: (): Caret | undefined => readCaret(),
    show: scrolling.show,
    startScrolling: scrolling.start,
    scrollTo: scrolling.scrollTo,
    scrollOn: scrolling.scrollOn,
    takeScrolled: scrolling.take,
    stopScrolling: scrolling.stop,
    startTabbingAt: (node?: Node): void => startTabbingAt(node),
    /** Tells whether the node took focus. If the reader `knows` the node as it is, that alone makes no moment. */
    async focus(node: Node, knows?: string): Promise<boolean> {
      tell("act");
      const hasFocus = controls.focus(node);
      if (hasFocus && knows) focus.take();
      await settle();
      return hasFocus;
    },
    /** For a move of focus that comes with no event. */
    refocus: focus.touch,
    take(): unknown[] {
      const sheet = createFactSheet();
      return sheet.pack(pending.take(sheet, forMoment.reveal));
    },
    async askPage(question: Question): Promise<Outlook & { version: number; watchesScrolling: boolean }> {
      const roots = shadowRoots.flatMap((root) => root.deref() ?? []);
      if (await players.settle(roots)) version++;
      const outlook = await askPage(question, roots, settle);
      if (outlook.isOpaque || runningAnimations(roots).some(showsOrHides)) version++;
      const { isLoad } = pending.flags;
      return {
        ...outlook,
        isAwaited: outlook.isAwaited || isLoad,
        canSkip: outlook.canSkip && !isLoad,
        version,
        watchesScrolling: whatWatchesScrolling() !== "nothing",
      };
    },
    comeToFront(): void {
      pending.flags.isArrival = true;
      changed();
    },
    offer(node: Node): void {
      handOver("offer", lineage(node)[0]);
    },
    present(node: Node, id: string): void {
      if (ownerOf(node)) return;
      tell("presenting", id);
      handOver("presented", lineage(node)[0]);
    },
    /** Takes in a closed shadow root that was made by the parser, or before the reader came. */
    adopt(root: Node): void {
      if (observed.has(root)) return;
      observe(root as ShadowRoot);
      regions.scan(root as ShadowRoot);
      // What its regions hold came with the page.
      pending.flags.isLoad = true;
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
      for (const element of candidates ?? []) if (native(element).querySelector("[lang]")) sheet.addWithin(element);
      return sheet.pack({ version, candidates: candidates?.map(sheet.addAlone) });
    },
    diagnose(text: string): unknown[] {
      const sheet = createFactSheet();
      const found = diagnosis.diagnose(text);
      return sheet.pack(found.map((each) => ({ ...each, region: each.region && sheet.add(each.region) })));
    },
    prepareToLeave,
    stop(): void {
      stopped.abort();
      mutations.disconnect();
    },
  };
}
