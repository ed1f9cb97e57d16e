// Runs in the page's own world before its scripts, and keeps account of the work that they schedule.
// It is sent as source text, so it uses nothing from outside itself. It adds no global and no DOM: others
// talk to it through events on `performance`. It avoids methods that the page could replace later.

import type { createGate } from "./gate";
import type { Job, Series } from "./jobs";

type Callable = (...args: never[]) => unknown;
type Call = (original: Callable, self: unknown, args: unknown[]) => unknown;

export function installProbe(makeGate: typeof createGate): void {
  const bus = performance;
  const { apply } = Reflect;
  const { create } = Object;
  const { CustomEvent, Promise: NativePromise, setTimeout, requestAnimationFrame } = window;
  const { then } = Promise.prototype;
  const sourceOf = Function.prototype.toString;
  const now = bus.now.bind(bus);
  const listen = bus.addEventListener.bind(bus) as (type: string, listener: (event: CustomEvent) => void) => void;
  const dispatch = bus.dispatchEvent.bind(bus);
  const tell = (type: string): boolean => dispatch(new CustomEvent(`earshot:${type}`, { cancelable: true }));
  if (!tell("probe")) return;
  listen("earshot:probe", (event) => event.preventDefault());

  const [FRAME_MS, OUTCOME_MS] = [16, 1200];
  const jobs: Record<string, Job> = create(null);
  let allSeries: Record<string, Series> = create(null);
  let scheduled = 0;
  let running: Job | undefined;
  const { passGate, holdsBack, reportIfDrained } = makeGate(jobs, () => scheduled, listen, tell);

  function wrap(owner: object | undefined, name: string, call: Call): void {
    const methods = owner as Record<string, Callable> | undefined;
    // A proxy still prints as native code.
    if (methods?.[name]) methods[name] = new Proxy(methods[name], { apply: call });
  }

  function createJob(kind: Job["kind"], delay: number, signature: string): Job {
    const key = `${kind} ${delay} ${signature}`;
    allSeries[key] ??= { runs: 0, recurring: kind === "interval", ambient: false };
    const series = allSeries[key];
    const byUser = !running && /^(key|click|input|change|submit|focus)/.test(window.event?.type ?? "");
    if (running?.series === series) series.recurring = true;
    const ambient = !byUser && (running ? running.ambient : series.ambient);
    return { order: ++scheduled, kind, delay, due: now() + delay, series, ambient };
  }

  function fire(id: string, job: Job, callback: Callable, args: ArrayLike<unknown>): void {
    if (jobs[id] !== job) return;
    if (job.kind === "interval") job.due = now() + job.delay;
    else delete jobs[id];
    if (++job.series.runs > 1 && job.kind !== "frame") job.series.recurring = true;
    running = job;
    try {
      apply(callback, window, args);
    } finally {
      running = undefined;
      tell("ran");
      reportIfDrained();
    }
  }

  function trackTimers(name: string, kind: Job["kind"], prefix: string): void {
    wrap(window, name, (original, self, args) => {
      const callback = args[0] as Callable;
      if (typeof callback !== "function") {
        // Code in a string cannot be wrapped, so an empty timer stands in for it.
        if (kind === "timer") window.setTimeout(() => {}, args[1] as number);
        return apply(original, self, args);
      }
      const delay = typeof args[1] === "object" ? 0 : +(args[1] as number) || 0;
      const job = createJob(kind, delay, apply(sourceOf, callback, []));
      const tracked = (...given: unknown[]): void => {
        if (kind !== "frame") passGate(job, () => fire(id, job, callback, given));
        else if (holdsBack(job)) requestAnimationFrame(tracked);
        else fire(id, job, callback, given);
      };
      args[0] = tracked;
      const handle = apply(original, self, args);
      const id = prefix + handle;
      jobs[id] = job;
      return handle;
    });
  }

  function trackCancelling(name: string, prefix: string): void {
    wrap(window, name, (original, self, args) => {
      delete jobs[prefix + args[0]];
      reportIfDrained();
      return apply(original, self, args);
    });
  }

  function trackResponses(owner: object | undefined, name: string): void {
    wrap(owner, name, (original, self, args) => {
      const outcome = apply(original, self, args);
      const job = createJob("response", 0, typeof args[0] === "string" ? args[0] : name);
      const id = `response${job.order}`;
      jobs[id] = job;
      return new NativePromise((resolve, reject) => {
        const settle = (finish: Callable) => (value: unknown) => passGate(job, () => fire(id, job, finish, [value]));
        apply(then, outcome, [settle(resolve), settle(reject)]);
      });
    });
  }

  trackTimers("setTimeout", "timer", "timer");
  trackTimers("setInterval", "interval", "timer");
  trackTimers("requestAnimationFrame", "frame", "frame");
  trackTimers("requestIdleCallback", "idle", "idle");
  trackCancelling("cancelIdleCallback", "idle");
  trackCancelling("clearTimeout", "timer");
  trackCancelling("clearInterval", "timer");
  trackCancelling("cancelAnimationFrame", "frame");
  trackResponses(window, "fetch");
  trackResponses(window.scheduler && Object.getPrototypeOf(window.scheduler), "postTask");
  for (const name of ["text", "json", "blob", "arrayBuffer", "formData"]) trackResponses(Response.prototype, name);
  trackResponses(ReadableStreamDefaultReader.prototype, "read");
  trackResponses(window.navigator.clipboard && Clipboard.prototype, "writeText");

  /** Counts a call as work until `awaitEnd` says that its outcome has come. */
  function trackUntil(
    owner: object | undefined,
    name: string,
    delay: number,
    awaitEnd: (end: () => void, self: unknown, result: unknown) => void,
  ): void {
    wrap(owner, name, (original, self, args) => {
      const result = apply(original, self, args);
      const job = createJob("timer", delay, name);
      const id = `outcome${job.order}`;
      const end = (): boolean => delete jobs[id];
      jobs[id] = job;
      setTimeout(end, OUTCOME_MS);
      awaitEnd(end, self, result);
      return result;
    });
  }

  const atNextFrame = (end: () => void): number => requestAnimationFrame(() => setTimeout(end));
  const atReply = (end: () => void, peer: unknown): void =>
    (peer as EventTarget).addEventListener("message", end, { once: true });
  trackUntil(IntersectionObserver.prototype, "observe", FRAME_MS, atNextFrame);
  trackUntil(ResizeObserver.prototype, "observe", FRAME_MS, atNextFrame);
  trackUntil(Document.prototype, "startViewTransition", FRAME_MS, (end, _, transition) =>
    (transition as ViewTransition).ready.then(end, end),
  );
  const at =
    (...types: string[]) =>
    (end: () => void, _: unknown, result: unknown): void => {
      for (let index = 0; index < types.length; index++)
        (result as EventTarget).addEventListener(types[index] as string, end);
    };
  trackUntil(IDBFactory.prototype, "open", FRAME_MS, at("success", "error"));
  trackUntil(IDBDatabase.prototype, "transaction", FRAME_MS, at("complete", "abort"));
  // Not every message has a reply, so only a load or a verdict waits for one.
  trackUntil(WebSocket.prototype, "send", OUTCOME_MS, atReply);
  trackUntil(Worker.prototype, "postMessage", OUTCOME_MS, atReply);

  // Between a click on a link and its request, nothing else shows that the page is about to go.
  window.navigation?.addEventListener("navigate", (event) => {
    if (event.destination.sameDocument || event.downloadRequest !== null) return;
    const end = (): boolean => delete jobs.leaving;
    jobs.leaving = createJob("response", 0, "leaving");
    window.navigation.addEventListener("navigatesuccess", end, { once: true });
    window.navigation.addEventListener("navigateerror", end, { once: true });
    setTimeout(end, 500);
  });

  // `detail` is the horizon in milliseconds, negative when repeating work does not count. Cancelled means busy.
  listen("earshot:busy", (event) => {
    const patient = event.detail > 0;
    const horizon = patient ? event.detail : -event.detail;
    for (const id in jobs) {
      const { ambient, kind, delay, due, series } = jobs[id] as Job;
      // A frame that is out of sight is never drawn.
      if (ambient || (kind === "frame" && now() - due > OUTCOME_MS)) continue;
      const enough = kind === "frame" ? 30 : delay > 250 ? 1 : 5;
      const repeats = series.recurring && (series.runs >= enough || (kind === "interval" && delay > 250));
      // Going by a timer's delay, not by what is left of it, keeps the answer free of the machine's speed.
      if (patient ? due - now() <= horizon : delay <= horizon && (kind === "response" || !repeats)) {
        event.preventDefault();
      }
    }
  });

  // An action begins: whatever repeats or still hangs is the page's own business from here on.
  listen("earshot:action", () => {
    const pending: Record<string, Series> = create(null);
    for (const key in allSeries) (allSeries[key] as Series).ambient = false;
    for (const id in jobs) {
      const job = jobs[id] as Job;
      job.ambient ||= job.series.recurring || job.kind === "response";
      job.series.ambient ||= job.ambient;
    }
    for (const key in allSeries) if (allSeries[key]?.ambient) pending[key] = allSeries[key];
    allSeries = pending;
  });
}
