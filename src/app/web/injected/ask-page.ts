// Answers Node's question about a document's outstanding work, from the isolated world.
import {
  advanceAnimations,
  expectAnimationEnd,
  lookAtAnimations,
  runningAnimations,
  startAnimations,
} from "./animations";
import { getActiveElement, lineage, native } from "./dom";
import { ask, tell } from "./events";
import type { Outlook, OwnWorldOutlook, Question } from "./outlook";

/** A frame that is out of sight is never drawn, and a page that is never idle has no spare time. */
const PATIENCE_MS = 100;
const FRAMES_TO_START_SCROLLING = 4;
const AT_REST: Outlook = { isAwaited: false, canSkip: true, drift: 0 };

function inTime(wait: (done: () => void) => void): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, PATIENCE_MS, false);
    wait(() => {
      clearTimeout(timer);
      resolve(true);
    });
  });
}

const nextFrame = (): Promise<boolean> => inTime((done) => requestAnimationFrame(done));

/** The lowest priority lets the tasks that are queued already, such as a framework's rendering, run first. */
function spareTime(): Promise<boolean> {
  return inTime((done) =>
    (globalThis.scheduler?.postTask(() => {}, { priority: "background" }) ?? new Response("").text()).then(done),
  );
}

/** It loads another page by a timer of the browser's own. */
function refreshesWithin(ms: number): boolean {
  const content = document.querySelector("meta[http-equiv=refresh i]")?.getAttribute("content") ?? "";
  return Number.parseFloat(content) * 1000 - performance.now() <= ms;
}

/** The browser brings focus, or a link's target, into view by itself. A smooth scroll gives no sign for a few frames. */
function mayBeAboutToScroll(): boolean {
  const element = getActiveElement() ?? document.querySelector(":target");
  if (!element || !lineage(element).some((each) => getComputedStyle(each).scrollBehavior === "smooth")) return false;
  const { top, bottom } = native(element).getBoundingClientRect();
  return top < 0 || bottom > innerHeight;
}

function look(question: Question, roots: ShadowRoot[]): (OwnWorldOutlook & { wantsFrame: boolean }) | undefined {
  const own = ask<OwnWorldOutlook>("outlook", question);
  if (!own) return undefined;
  const animations = lookAtAnimations(runningAnimations(roots), own.action, question);
  const isSoon = question.scope === "soon";
  const refreshes = !isSoon && refreshesWithin(question.horizon);
  const isAwaited = own.isAwaited || animations.isAwaited || refreshes;
  const canSkip = own.canSkip && !refreshes;
  const willSkip = canSkip && !!question.maySkip;
  const nextDue = Math.min(own.nextDue ?? Number.POSITIVE_INFINITY, animations.nextEnd);
  // Some events, such as those of scrolling, a new size and a lost focus, come only when the page is next drawn.
  const isLastLook = !isAwaited && !isSoon && question.scope !== "own";
  // What the skip has made the page say may be all that Node is listening for. If not, it asks again.
  if (isLastLook && question.scope === "anything" && question.skip && !animations.hasEnded)
    return { ...own, isAwaited: true, canSkip: false, wantsFrame: false };
  const wantsFrame =
    (animations.hasEnded && (willSkip || !animations.isAwaited)) ||
    (own.isUndrawn && (isLastLook || (isAwaited && willSkip && own.watchesLayout)));
  if (animations.isAwaited && !willSkip) expectAnimationEnd();
  return { ...own, isAwaited, canSkip, nextDue: Number.isFinite(nextDue) ? nextDue : undefined, wantsFrame };
}

async function moveClock(question: Question, roots: ShadowRoot[]): Promise<void> {
  const { skip, pass } = question;
  if (skip) await startAnimations(runningAnimations(roots), nextFrame);
  const before = skip ? ask<OwnWorldOutlook>("outlook", question) : undefined;
  // Something may have been scheduled since Node was told how far it could skip.
  const ms = pass ?? (before?.canSkip ? Math.min(skip ?? 0, before.nextDue ?? Number.POSITIVE_INFINITY) : 0);
  if (!ms) return;
  const sendEnds = advanceAnimations(runningAnimations(roots), ms, before?.watchesLayout ?? true);
  tell(pass ? "pass" : "skip", ms);
  await sendEnds();
}

/**
 * Animations in shadow roots count if the roots are given. `settle` waits until what has happened so far has been
 * heard, for a reader that holds the page back while it listens.
 */
export async function askPage(
  question: Question,
  roots: ShadowRoot[] = [],
  settle: () => Promise<unknown> = async () => {},
): Promise<Outlook & { isOpaque?: boolean }> {
  tell("asking");
  await settle();
  // A sandboxed frame runs no callbacks, so it would never answer, and it has no work of its own.
  if (matchMedia("(scripting: none)").matches) return AT_REST;
  const quiet = async (): Promise<boolean> => {
    const isIdle = await spareTime();
    await settle();
    return isIdle;
  };
  await moveClock(question, roots);
  let isIdle = await quiet();
  let outlook = look(question, roots);
  if (outlook?.wantsFrame) {
    tell("drawing");
    const frames = mayBeAboutToScroll() ? FRAMES_TO_START_SCROLLING : 1;
    for (let drawn = 0; drawn < frames; drawn++) await nextFrame();
    isIdle = await quiet();
    outlook = look(question, roots);
  }
  // The document has only just come, and our script in its own world is still to run.
  if (!outlook) return { ...AT_REST, isAwaited: question.scope !== "soon", canSkip: false };

  const isBusy = !isIdle || outlook.wantsFrame;
  const isAwaited = outlook.isAwaited || isBusy;
  if (question.begin === "now" || (question.begin && !isAwaited)) tell("begin", question.action + 1);
  const drift = ask<Pick<Outlook, "drift">>("drift")?.drift ?? 0;
  return { ...outlook, isAwaited, canSkip: outlook.canSkip && !isBusy, drift };
}
