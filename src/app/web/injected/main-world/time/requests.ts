// Requests that scripts make. Node sees the others, such as an image's.
import { apply, create, createWeakMap, listenFirst, NativePromise, NEVER, postpone, realNow } from "../natives";
import { wrapConstructor, wrapMethod } from "../wrapping";
import { currentCause, enter, follow } from "./causes";
import { skippedTime, timerNow } from "./clock";
import type { Job } from "./jobs";
import { followPromise } from "./promises";
import { arrive, endJob, leftToPass, runAt, stall, startJob } from "./scheduler";
import { lastContact, noteContact } from "./server";

/** Requests to one path with other queries or bodies, as to a GraphQL server, are a poll only after this many. */
const ROUNDS_ON_PATH = 4;

/** A time or a random number, which is added only so that no cache answers. */
const CACHE_BUSTER = /\d{10,}/g;

const { exec, [Symbol.replace]: replace } = RegExp.prototype;
const { isView } = ArrayBuffer;
const NativeRequest = Request;
const timingsOf = performance.getEntriesByName.bind(performance);
const madeByLoops: Record<string, number> = create(null);
let skippedAtRequest = 0;

function startRequest(method: unknown, address: string, body: unknown): Job {
  const path = `${method} ${(apply(exec, /^[^?#]*/, [address]) as string[])[0]}`;
  const content = typeof body === "string" ? body : isView(body) ? body.byteLength : "";
  const exact = apply(replace, CACHE_BUSTER, [`${method} ${address} with ${content}`, ""]);
  const parent = currentCause();
  // The rounds of an interval do not follow from one another's requests.
  const counts = parent.isRepeating ? madeByLoops : parent.counts;
  const rounds = counts[exact] ?? 0;
  const isRegular = (counts[path] ?? 0) >= ROUNDS_ON_PATH && (method === "GET" || !parent.isRepeating);
  const cause = follow(follow(parent, path, 0, NEVER), exact, 0, NEVER);
  cause.isPoll ||= rounds > 0 || isRegular;
  cause.isRepeating ||= cause.isPoll;
  if (cause.isRepeating) {
    madeByLoops[exact] = rounds + 1;
    madeByLoops[path] = (counts[path] ?? 0) + 1;
  }
  const job = startJob("request", cause);
  // A second try may be all that there is.
  job.address = rounds > 1 || isRegular ? undefined : address;
  return job;
}

/**
 * Time that the page skipped has not passed for the server. A request that may be asking how far the server has
 * got waits until it has, with the page's clock stopped.
 */
function atServersPace(job: Job, send: () => void): boolean {
  const { action, isPoll } = job.cause;
  const owed = (isPoll || lastContact() === action) && !leftToPass() ? skippedTime() - skippedAtRequest : 0;
  skippedAtRequest = skippedTime();
  if (!isPoll) noteContact(action);
  if (owed < 1) return false;
  stall(owed, () => {
    job.realStart = realNow();
    send();
  });
  return true;
}

/** A poll's answer goes to the latest action that gave the server something to tell. */
function creditAnswer(job: Job): void {
  if (job.cause.isPoll && lastContact() > job.cause.action) job.cause = { ...job.cause, action: lastContact() };
}

function followFetch(call: () => unknown, _: unknown, args: unknown[]): unknown {
  const request = args[0] instanceof NativeRequest ? args[0] : undefined;
  const options = args[1] as RequestInit | undefined;
  const address = request?.url ?? (typeof args[0] === "string" ? args[0] : ((args[0] as URL)?.href ?? ""));
  const job = startRequest(options?.method ?? request?.method ?? "GET", address, options?.body);
  const answered = new NativePromise((resolve) => atServersPace(job, () => resolve(call())) || resolve(call()));
  return followPromise(job, answered, creditAnswer);
}

interface Exchange {
  method: unknown;
  address: string;
  isAsync: boolean;
  job?: Job;
  /** When its last events are due, if they have to wait. */
  due?: number;
}

const exchanges = createWeakMap<Exchange>();
const XHR_EVENTS = ["readystatechange", "progress", "load", "error", "timeout", "abort", "loadend"];

/** Only the events of a finished request can wait: a listener reads the request's state, not the event's. */
function onRequestEvent(event: Event): void {
  const request = event.target as XMLHttpRequest;
  const exchange = exchanges.get(request);
  const job = exchange?.job;
  if (!event.isTrusted || !exchange || !job) return;
  if (request.readyState !== 4) enter(job.cause);
  else if (exchange.due !== undefined) runAt(startJob("operation", job.cause), exchange.due, postpone(event));
  else if (job.isListed) finishExchange(exchange, job, event);
}

function finishExchange(exchange: Exchange, job: Job, event: Event): void {
  const timings = timingsOf((event.target as XMLHttpRequest).responseURL) as PerformanceResourceTiming[];
  const end = timings[timings.length - 1]?.responseEnd ?? 0;
  creditAnswer(job);
  if (!arrive(job, () => postpone(event), end > job.realStart ? end : undefined)) exchange.due = job.due;
}

function dropExchange(request: unknown): void {
  const exchange = exchanges.get(request);
  if (exchange?.job && exchange.job.due > timerNow() && !exchange.due) endJob(exchange.job);
  if (exchange) exchange.job = exchange.due = undefined;
}

export function followRequests(): void {
  const { prototype } = XMLHttpRequest;
  wrapMethod(window, "fetch", followFetch);
  wrapConstructor("XMLHttpRequest", (construct) => {
    const request = construct();
    listenFirst(request, XHR_EVENTS, onRequestEvent);
    return request;
  });
  wrapMethod(prototype, "open", (call, request, args) => {
    dropExchange(request);
    const result = call();
    exchanges.set(request, { method: args[0], address: `${args[1]}`, isAsync: args.length < 3 || !!args[2] });
    return result;
  });
  wrapMethod(prototype, "abort", (call, request) => {
    dropExchange(request);
    return call();
  });
  wrapMethod(prototype, "send", (call, request, args) => {
    const exchange = exchanges.get(request);
    if (!exchange?.isAsync || exchange.job || (request as XMLHttpRequest).readyState !== 1) return call();
    const job = startRequest(exchange.method, exchange.address, args[0]);
    const send = (): void => {
      if (!job.isListed) return;
      try {
        call();
      } catch (error) {
        dropExchange(request);
        throw error;
      }
    };
    exchange.job = job;
    return atServersPace(job, send) ? undefined : send();
  });
  wrapMethod(Navigator.prototype, "sendBeacon", (call) => {
    noteContact(currentCause().action);
    return call();
  });
}
