// Animations as outstanding work. They are looked at from the isolated world, which knows the closed shadow roots.
import { canSendEvents, isUnderWay, takeEvents } from "./animation-events";
import { tell } from "./events";
import type { Question } from "./outlook";

interface Known {
  actions: WeakMap<Animation, number>;
  /** The action of each element's latest animation. */
  targets: WeakMap<EventTarget, number>;
  /** Those that have had their first events. */
  started: WeakSet<Animation>;
  /** One that was awaited may have ended, and its events come only when the page is next drawn. */
  wasAwaited: boolean;
}

const ONLY_PAINT = /color|shadow|outline|border|background|fill|stroke/;

/** Each call is a new copy of this module for most readers, so what is known is kept on the world's global. */
function known(): Known {
  const world = globalThis as { earshotAnimations?: Known };
  if (world.earshotAnimations) return world.earshotAnimations;
  const targets: Known["targets"] = new WeakMap();
  const resume = (event: Event): void => {
    const action = targets.get(event.composedPath()[0] ?? window);
    if (action !== undefined && event.isTrusted) tell("resume", action);
  };
  for (const type of ["transitionend", "animationend"]) addEventListener(type, resume, true);
  world.earshotAnimations = { actions: new WeakMap(), targets, started: new WeakSet(), wasAwaited: false };
  return world.earshotAnimations;
}

export function runningAnimations(roots: ShadowRoot[]): Animation[] {
  return [document, ...roots]
    .flatMap((root) => root.getAnimations())
    .filter(({ playState, playbackRate, timeline }) => {
      return playState === "running" && playbackRate !== 0 && timeline instanceof DocumentTimeline;
    });
}

const lengthOf = ({ effect }: Animation): number => Number(effect?.getComputedTiming().endTime);

function timeLeft(animation: Animation): number {
  const { currentTime, playbackRate } = animation;
  return ((playbackRate > 0 ? lengthOf(animation) : 0) - Number(currentTime)) / playbackRate;
}

const isCss = (animation: Animation): boolean =>
  animation instanceof CSSTransition || animation instanceof CSSAnimation;

/** A CSS animation has an event after its delay, and at the end of each round. */
function untilEvent(animation: Animation): number {
  const { duration, progress, delay = 0 } = animation.effect?.getComputedTiming() ?? {};
  const untilStart = delay - Number(animation.currentTime);
  if (isCss(animation) && untilStart > 0 && animation.playbackRate === 1) return untilStart;
  const hasRounds = animation instanceof CSSAnimation && progress !== null && animation.playbackRate === 1;
  const untilRound = Number(duration) - ((Number(animation.currentTime) - delay) % Number(duration));
  return hasRounds && untilRound < timeLeft(animation) - 1 ? untilRound : timeLeft(animation);
}

/** Gives a way to send the events of those that end, where they need no frame. Call it once the clock has moved. */
export function advanceAnimations(animations: Animation[], ms: number, watchesLayout: boolean): () => Promise<void> {
  const state = known();
  const ending = animations.filter((each) => untilEvent(each) <= ms);
  // A frame also calls the page's layout observers, and takes focus from what has been hidden.
  const needsFrame = ending.length > 0 && (watchesLayout || ending.some(showsOrHides) || !canSendEvents(ending));
  state.wasAwaited ||= needsFrame;
  for (const animation of animations) {
    if (timeLeft(animation) <= ms) animation.finish();
    else animation.currentTime = Number(animation.currentTime) + ms * animation.playbackRate;
  }
  return prepareEvents(needsFrame ? [] : ending);
}

/** The page must hear of an animation's start before time is skipped over it. */
export async function startAnimations(animations: Animation[], drawFrame: () => Promise<unknown>): Promise<void> {
  const { started } = known();
  const fresh = animations.filter((each) => isCss(each) && !started.has(each) && !isUnderWay(each));
  if (fresh.length) await (canSendEvents(fresh) ? prepareEvents(fresh)() : drawFrame());
  for (const animation of fresh) started.add(animation);
}

function prepareEvents(animations: Animation[]): () => Promise<void> {
  const events = animations.flatMap((each) => takeEvents(each).map((send) => ({ send, each })));
  return async () => {
    for (const { send, each } of events) {
      // The browser runs the callbacks of promises before each event.
      await undefined;
      const action = known().actions.get(each);
      if (action !== undefined) tell("resume", action);
      send();
    }
  };
}

/** An animation that has not been seen before belongs to `action`. */
export function lookAtAnimations(
  animations: Animation[],
  action: number,
  { scope, horizon, ownSince }: Question,
): { isAwaited: boolean; nextEnd: number; hasEnded: boolean } {
  const state = known();
  const isAwaited = (animation: Animation): boolean => {
    if (!state.actions.has(animation)) {
      state.actions.set(animation, action);
      const { target } = animation.effect as KeyframeEffect;
      if (target) state.targets.set(target, action);
    }
    const isOwn = (state.actions.get(animation) as number) >= ownSince;
    if (scope !== "soon")
      return (
        (isOwn && scope === "speech" ? untilEvent : timeLeft)(animation) <= horizon &&
        (isOwn || scope === "speech" || scope === "anything")
      );
    const changesOnlyPaint = ONLY_PAINT.test((animation as CSSTransition).transitionProperty ?? "");
    return isOwn && lengthOf(animation) <= horizon && !changesOnlyPaint;
  };
  const awaited = animations.filter(isAwaited).length > 0;
  const hasEnded = state.wasAwaited;
  state.wasAwaited = false;
  const nextEnd = animations.reduce(
    (soonest, each) =>
      Math.min(soonest, (scope === "speech" || Number.isFinite(timeLeft(each)) ? untilEvent : timeLeft)(each)),
    Number.POSITIVE_INFINITY,
  );
  return { isAwaited: awaited, nextEnd, hasEnded };
}

/** Call it when an awaited animation is left to end by itself. */
export function expectAnimationEnd(): void {
  known().wasAwaited = true;
}

/** Such an animation changes what a reader gets, with no event and no change to the DOM. */
export function showsOrHides({ effect }: Animation): boolean {
  const frames = effect instanceof KeyframeEffect ? effect.getKeyframes() : [];
  return frames.some((frame) =>
    ["visibility", "display", "content", "contentVisibility"].some((name) => name in frame),
  );
}
