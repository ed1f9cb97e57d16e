// Knows which action a running script goes back to. Scheduled work takes along the cause of the script that asked for
// it, and the cause holds until that task's promises have settled, so it survives `await` and shared helpers.
import { answer, listen, tell } from "../../events";
import type { Origin } from "../../outlook";
import { assign, create, createTaskPoster, listenFirst, page } from "../natives";
import { timerNow } from "./clock";

export interface Cause extends Pick<Origin, "action" | "time" | "input" | "isLoading"> {
  /** The delays of the timers that led here. Unlike elapsed time, it is the same on every machine. */
  lag: number;
  /** It is part of a loop, such as a clock or an animation. */
  isRepeating: boolean;
  /** That loop asks a server. */
  isPoll: boolean;
  /** A server sent it unasked. */
  isPushed: boolean;
  /** How often each kind of job has come up on the way here. */
  counts: Record<string, number>;
  kinds: number;
}

/** A loop has few kinds of job. More would only cost time to copy. */
const MOST_KINDS = 24;
const INPUT = ["keydown", "keypress", "keyup", "beforeinput", "pointerdown", "pointerup", "click"];

let inputs = 0;

function freshCause(action: number, time: number, isLoading = false): Cause {
  const flags = { isLoading, isRepeating: false, isPoll: false, isPushed: false };
  return { action, time, input: inputs++, lag: 0, ...flags, counts: create(null), kinds: 0 };
}

const LOADING = freshCause(0, 0, true);
let action = 0;
let isParsed = false;
let isLoaded = false;
let running: Cause | undefined;
let latest = LOADING;
let oneOffRuns = 0;
let isEndPosted = false;

function endTask(): void {
  running = undefined;
  isEndPosted = false;
}

const postTask = window.scheduler?.postTask.bind(window.scheduler);
const postEnd = postTask ? () => postTask(endTask, { priority: "user-blocking" }) : createTaskPoster(endTask);

export const latestAction = (): number => action;
export const countOneOffRuns = (): number => oneOffRuns;

/** A task that nothing is known of is taken to follow from the last one that was not part of a loop. */
export function currentCause(): Cause {
  if (running) return running;
  if (!isParsed || (!isLoaded && page.currentScript)) return LOADING;
  return { ...latest, isLoading: false, time: action ? timerNow() : latest.time };
}

/** Call it as a task of the page's begins. */
export function enter(cause: Cause): void {
  running = cause;
  if (!cause.isRepeating && !cause.isPushed) {
    latest = cause;
    oneOffRuns++;
  }
  if (!isEndPosted) postEnd();
  isEndPosted = true;
  tell("ran");
}

export function enterAction(): void {
  enter(freshCause(action, timerNow()));
}

/** The cause of a job that `parent` asks for. It is part of a loop once its `kind` has come up `enough` times before. */
export function follow(parent: Cause, kind: string, delay: number, enough: number): Cause {
  const before = parent.counts[kind] ?? 0;
  const isFull = !before && parent.kinds >= MOST_KINDS;
  const counts = assign(create(null), isFull ? undefined : parent.counts);
  counts[kind] = before + 1;
  return {
    ...parent,
    time: parent.time + delay,
    lag: parent.lag + delay,
    isLoading: false,
    isRepeating: parent.isRepeating || before >= enough,
    counts,
    kinds: isFull ? 1 : parent.kinds + (before ? 0 : 1),
  };
}

export function beginAction(number: number): void {
  action = number;
  running = undefined;
  latest = freshCause(number, timerNow());
}

export function watchCauses(): void {
  isParsed = page.readyState !== "loading";
  isLoaded = page.readyState === "complete";
  listenFirst(window, INPUT, (event) => event.isTrusted && enterAction());
  listenFirst(window, ["DOMContentLoaded", "load"], ({ isTrusted, target, type }) => {
    if (!isTrusted || target !== page) return;
    isParsed = true;
    isLoaded ||= type === "load";
    enter(LOADING);
  });
  listenFirst(window, ["scroll", "scrollend", "resize", "message", "storage", "popstate", "hashchange", "toggle"], () =>
    enter(currentCause()),
  );
  listen("act", () => enterAction());
  listen("resume", ({ detail }) => enter({ ...currentCause(), action: detail }));
  answer("origin", (): Origin => {
    const cause = currentCause();
    const isStanding = cause.isPushed || (cause.isRepeating && !cause.action);
    return {
      action: cause.action,
      time: cause.time,
      input: cause.input,
      isLoading: cause.isLoading,
      isStanding,
      latest: action,
    };
  });
}
