// Answers the isolated world's questions about outstanding work, and skips time when it is told to.
import { answer, listen } from "../../events";
import type { OwnWorldOutlook, Question } from "../../outlook";
import { max, NEVER, page, realNow } from "../natives";
import { beginAction, countOneOffRuns, latestAction } from "./causes";
import { actionOf, type Channel, findChannel } from "./channels";
import { dateLead, isClockStopped, skipTime, timerNow } from "./clock";
import { findJob, firstJob, type Job } from "./jobs";
import { hasExpiringCookie, isScrolling, watchesLayout } from "./operations";
import { leftToPass, passTime, plan, runAt } from "./scheduler";
import { lastContact } from "./server";
import { FRAME_MS, usesPlaywrightsClock } from "./timers";

/** A frame that is out of sight is never drawn. */
const UNDRAWN_MS = 1200;
/** Not every message has a reply. A load waits this long for a first one, and a verdict to the end. */
const REPLY_MS = 1200;
/** Frames after this many are an animation, which need not wait for the screen. The first let styles take effect. */
const DRAWN_FRAMES = 3;

let wasOpenAlready = false;
let loadedBy: number | undefined;
let drawnAfter = -1;
let lastDrift = 0;

const isAnimation = ({ kind, cause }: Job): boolean => kind === "frame" && (cause.counts.frame ?? 0) > DRAWN_FRAMES;
const isDormant = ({ kind, realStart }: Job): boolean => kind === "frame" && realNow() - realStart > UNDRAWN_MS;

function look({ ownSince, scope, horizon }: Question): OwnWorldOutlook {
  const now = timerNow();
  const isOwn = (action: number): boolean => action >= 0 && (action || (loadedBy ?? 0)) >= ownSince;
  const hasToldServer = isOwn(lastContact());
  const isInTime = (job: Job): boolean => job.kind !== "timer" || job.due - now <= horizon;
  const setsOffEarlierTimer =
    scope === "focus" &&
    !!findJob((job) => job.kind === "timer" && !job.cause.isRepeating && !isOwn(job.cause.action) && isInTime(job));

  function awaitsJob(job: Job): boolean {
    const { action, lag, isRepeating, isPoll } = job.cause;
    if (isDormant(job)) return false;
    if (scope === "soon") return isOwn(action) && !isRepeating && lag <= horizon;
    if (!isInTime(job)) return false;
    if (isOwn(action) || scope === "anything") return true;
    if (scope === "own") return false;
    if (isPoll) return hasToldServer;
    return scope === "speech" || (isRepeating && !setsOffEarlierTimer);
  }

  function awaitsChannel(channel: Channel): boolean {
    if (scope === "anything") return true;
    if (scope !== "soon")
      return isOwn(actionOf(channel)) || (scope === "speech" && (channel.peer !== "server" || actionOf(channel) > 0));
    const { askedAt, cause } = channel;
    return isOwn(cause.action) && horizon > REPLY_MS && askedAt !== undefined && realNow() - askedAt < REPLY_MS;
  }

  const unfollowed = usesPlaywrightsClock()
    ? "Playwright's clock"
    : wasOpenAlready
      ? "opened before the reader"
      : undefined;
  const isWaiting = (job: Job): boolean => job.kind !== "timer" && !isAnimation(job) && !isDormant(job);
  const runsInRealTime = (channel: Channel): boolean => channel.peer !== "unknown" || isOwn(actionOf(channel));
  const frame = findJob(isAnimation);
  const nextDue = frame && (firstJob()?.due ?? NEVER) - now > FRAME_MS ? FRAME_MS : (firstJob()?.due ?? NEVER) - now;
  const connecting = findChannel((channel) => channel.connecting !== undefined && isOwn(channel.cause.action));
  return {
    isAwaited:
      !!(findJob(awaitsJob) ?? findChannel(awaitsChannel)) ||
      (!!unfollowed && scope !== "soon" && scope !== "own") ||
      leftToPass() > 0,
    canSkip:
      !unfollowed && !isClockStopped() && !hasExpiringCookie() && !findJob(isWaiting) && !findChannel(runsInRealTime),
    nextDue: nextDue === NEVER ? undefined : max(0, nextDue),
    drift: 0,
    skipped: dateLead(),
    openRequest:
      findJob((job) => job.address !== undefined && job.due === NEVER && isOwn(job.cause.action))?.address ??
      connecting?.connecting,
    leftToPass: leftToPass(),
    unfollowed,
    action: latestAction() || (loadedBy ?? 0),
    isUndrawn: drawnAfter !== countOneOffRuns() || isScrolling(),
    watchesLayout: watchesLayout(),
    isOpaque: !!unfollowed || !!findChannel(({ peer }) => peer === "unknown"),
  };
}

function skip(ms: number): void {
  skipTime(ms);
  const isUnplanned = (job: Job): boolean => job.due === NEVER && isAnimation(job);
  for (let frame = findJob(isUnplanned); frame?.run && ms >= FRAME_MS; frame = findJob(isUnplanned)) {
    runAt(frame, timerNow(), frame.run);
  }
  plan();
}

function adoptAll(): void {
  findJob((job) => {
    job.cause = { ...job.cause, action: latestAction(), isPushed: false };
    return false;
  });
  findChannel((channel) => {
    channel.cause = { ...channel.cause, action: latestAction() };
    return false;
  });
}

export function answerQuestions(): void {
  wasOpenAlready = page.readyState !== "loading" && page.scripts.length > 0;
  answer("outlook", (question: Question) => {
    loadedBy ??= question.action;
    // The tab was in the background, and now goes on from what was done in another.
    if ((latestAction() || loadedBy) < question.action) {
      beginAction(question.action);
      adoptAll();
    }
    return look(question);
  });
  answer("drift", () => {
    const drift = timerNow() - realNow() - lastDrift;
    lastDrift += drift;
    return { drift };
  });
  listen("skip", ({ detail }) => skip(detail));
  listen("pass", ({ detail }) => {
    // What the page does while time passes is that step's doing.
    adoptAll();
    passTime(detail);
  });
  listen("begin", ({ detail }) => beginAction(detail));
  listen("drawing", () => {
    drawnAfter = countOneOffRuns();
  });
}
