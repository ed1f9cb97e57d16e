// The browser sends a CSS animation's events only when it next draws, and time cannot be skipped further until it
// has. Where that frame would do nothing else, they are sent at once from here, and the browser's are kept back.
// https://drafts.csswg.org/css-transitions-2/#event-dispatch and https://drafts.csswg.org/css-animations-2/#event-dispatch
import { lineage, native } from "./dom";
import { listen } from "./events";

const TRANSITION_EVENTS = ["transitionrun", "transitionstart", "transitionend"];
const ANIMATION_EVENTS = ["animationstart", "animationend"];
const EVENTS = [...TRANSITION_EVENTS, ...ANIMATION_EVENTS, "transitioncancel", "animationcancel"];

let isWatching = false;
/** The last event of each animation that has had some, but not its final one. */
const underWay = new Map<Animation, string>();
/** Those whose events have been sent from here since the last frame. */
const sent = new Set<Animation>();
/** Those whose start has been sent from here since the last frame. The browser may not know that they have begun. */
const begunHere = new Set<Animation>();
/** One that is played again starts from its end. */
const ended = new WeakSet<Animation>();
/** An event may pass both the window's listener and its target's. */
const noticed = new WeakSet<Event>();

function notice(event: Event): void {
  const { animation } = event as Event & { animation?: Animation };
  if (!event.isTrusted || !animation || noticed.has(event)) return;
  noticed.add(event);
  sendCancels();
  if (event.type.endsWith("end")) ended.add(animation);
  const had = underWay.get(animation) ?? "";
  const isRepeat = event.type === "transitionrun" ? !!had : event.type.endsWith("start") && had.endsWith("start");
  if (sent.has(animation) || isRepeat) event.stopImmediatePropagation();
  else if (/end|cancel/.test(event.type)) underWay.delete(animation);
  else underWay.set(animation, event.type);
}

/** Call it before the page's scripts run. Without it, or if events do not name their animation, the browser sends all. */
export function watchAnimationEvents(signal: AbortSignal): void {
  isWatching = "animation" in TransitionEvent.prototype;
  const stop = (): void => {
    isWatching = false;
  };
  listen("needs-trusted-animations", stop, signal);
  for (const type of EVENTS) addEventListener(type, notice, { capture: true, signal });
}

const targetOf = ({ effect }: Animation): Element | null => (effect as KeyframeEffect).target;

const hasInlineHandler = (element: Element): boolean =>
  native(element)
    .getAttributeNames()
    .some((name) => /^on(webkit)?(transition|animation)/.test(name));

function isPlain(animation: Animation): boolean {
  const { delay = 0, iterations } = animation.effect?.getComputedTiming() ?? {};
  return (
    (animation instanceof CSSTransition || animation instanceof CSSAnimation) &&
    delay >= 0 &&
    // The end of a round is left to the browser.
    (iterations === 1 || (!underWay.has(animation) && animation.playState === "running")) &&
    animation.playbackRate > 0 &&
    !animation.onfinish &&
    !(animation.effect as KeyframeEffect).pseudoElement &&
    // The events do not leave a shadow root.
    document.contains(targetOf(animation)) &&
    !lineage(targetOf(animation) as Element).some(hasInlineHandler)
  );
}

/** Whether all the events of the next frame are known, if these animations start or end now. */
export function canSendEvents(animations: Animation[]): boolean {
  if (!isWatching) return false;
  for (const animation of underWay.keys()) if (!document.contains(targetOf(animation))) underWay.delete(animation);
  return animations.every(isPlain) && [...underWay.keys()].every(({ playState }) => /running|paused/.test(playState));
}

const eventsOf = (animation: Animation): string[] =>
  animation instanceof CSSTransition ? TRANSITION_EVENTS : ANIMATION_EVENTS;

function send(animation: Animation, type: string): void {
  if (type.endsWith("end")) ended.add(animation);
  const elapsedTime = ended.has(animation) ? Number(animation.effect?.getComputedTiming().activeDuration) / 1000 : 0;
  const init = { bubbles: true, cancelable: true, elapsedTime, animation };
  const event =
    animation instanceof CSSTransition
      ? new TransitionEvent(type, { ...init, propertyName: animation.transitionProperty })
      : new AnimationEvent(type, { ...init, animationName: (animation as CSSAnimation).animationName });
  EventTarget.prototype.dispatchEvent.call(targetOf(animation), event);
}

export const isUnderWay = (animation: Animation): boolean => underWay.has(animation);

function sendCancels(): void {
  for (const animation of [...begunHere].filter((each) => each.playState === "idle" && underWay.delete(each))) {
    sent.add(animation);
    send(animation, animation instanceof CSSTransition ? "transitioncancel" : "animationcancel");
  }
}

/** A frame's callbacks run after its events. The browser never saw the end of one that has been played again since. */
function afterFrame(): void {
  sendCancels();
  const replayed = [...sent].filter(({ playState }) => playState === "running");
  for (const list of [sent, begunHere]) list.clear();
  for (const sendOne of replayed.flatMap(takeEvents)) sendOne();
}

/** Gives the events that an animation should have had by now and has not, as functions that send them. */
export function takeEvents(animation: Animation): (() => void)[] {
  const isOver = animation.playState === "finished";
  const isDelayed = Number(animation.currentTime) < (animation.effect?.getComputedTiming().delay ?? 0);
  const due = eventsOf(animation).slice(0, isOver ? undefined : isDelayed ? -2 : -1);
  const types = due.slice(eventsOf(animation).indexOf(underWay.get(animation) ?? "") + 1);
  if (!types.length) return [];
  if (!sent.size && !begunHere.size) requestAnimationFrame(afterFrame);
  (isOver ? sent : begunHere).add(animation);
  if (isOver) underWay.delete(animation);
  else underWay.set(animation, types.at(-1) as string);
  // The window would not hear of it if the page removed the element.
  for (const type of EVENTS) EventTarget.prototype.addEventListener.call(targetOf(animation), type, notice, true);
  return types.map((type) => () => send(animation, type));
}
