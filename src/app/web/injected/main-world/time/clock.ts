// The page's two clocks. The one that scripts read is real time plus what was skipped. The one that timers go by also
// stands still while a reader listens, so that listening takes none of the page's time.
import { listen } from "../../events";
import { apply, construct, createWeakMap, max, realNow } from "../natives";
import { type Around, prototypeOf, wrapAccessor, wrapConstructor, wrapMethod } from "../wrapping";

let skipped = 0;
/** What earlier documents of this tab skipped. The date must not go back at a page load. */
let carried = 0;
let stood = 0;
let stoppedAt = 0;
let stops = 0;

export const skippedTime = (): number => skipped;
export const dateLead = (): number => carried + skipped;
export const timerNow = (): number => (stops ? stoppedAt : realNow()) + skipped - stood;

export function skipTime(ms: number): void {
  skipped += ms;
}

export function stopClock(): void {
  if (!stops++) stoppedAt = realNow();
}

export function startClock(): void {
  if (!--stops) stood += realNow() - stoppedAt;
}

export const isClockStopped = (): boolean => stops > 0;

/** Libraries compare these with one another, such as an event's time with `performance.now()`, so all move together. */
export function showSkippedTime(): void {
  const NativeDate = Date;
  const { round } = Math;
  const { now } = Date;
  const { toString: dateText } = Date.prototype;
  const dateNow = (): number => now() + round(dateLead());
  const later = (read: () => unknown): unknown => {
    const time = read();
    return typeof time === "number" ? time + skipped : time;
  };

  listen("carry-time", ({ detail }) => {
    carried = max(carried, detail);
  });
  wrapMethod(Date, "now", dateNow);
  wrapMethod(window, "Date", () => apply(dateText, construct(NativeDate, [dateNow()]), []));
  wrapConstructor("Date", (create, _, args) => {
    if (!args.length) args[0] = dateNow();
    return create();
  });
  wrapMethod(Performance.prototype, "now", later);
  wrapAccessor(Event.prototype, "timeStamp", "get", later);
  wrapAccessor(prototypeOf("AnimationTimeline"), "currentTime", "get", later);
  wrapAccessor(Animation.prototype, "startTime", "get", later);
  wrapAccessor(Animation.prototype, "startTime", "set", (write, _, args) => {
    if (typeof args[0] === "number") args[0] -= skipped;
    return write();
  });
  shiftCalendars(dateNow);
  shiftMarks(() => realNow() + skipped);
}

/** These read the date without asking `Date`. */
function shiftCalendars(dateNow: () => number): void {
  const withDate: Around = (call, _, args) => {
    if (args[0] === undefined) args[0] = dateNow();
    return call();
  };
  const formats = createWeakMap<unknown>();
  wrapMethod(Intl.DateTimeFormat.prototype, "formatToParts", withDate);
  wrapAccessor(Intl.DateTimeFormat.prototype, "format", "get", (read, formatter) => {
    if (formats.get(formatter)) return formats.get(formatter);
    const own = { format: read() };
    wrapMethod(own, "format", withDate);
    formats.set(formatter, own.format);
    return own.format;
  });
  type Moment = { add(span: object): Moment; toPlainDate(): unknown };
  const now = (globalThis as { Temporal?: { Now: { plainDateTimeISO(zone?: unknown): Moment } } }).Temporal?.Now;
  const { round } = Math;
  for (const name of ["instant", "zonedDateTimeISO", "plainDateTimeISO", "plainTimeISO"])
    wrapMethod(now, name, (call) => (call() as Moment).add({ milliseconds: round(dateLead()) }));
  wrapMethod(now, "plainDateISO", (_, __, args) => now?.plainDateTimeISO(args[0]).toPlainDate());
}

/** https://w3c.github.io/user-timing/#extensions-performance-interface */
function shiftMarks(now: () => number): void {
  wrapMethod(Performance.prototype, "mark", (call, _, args) => {
    if (skipped && args.length) args[1] = { startTime: now(), ...(args[1] as object) };
    return call();
  });
  wrapMethod(Performance.prototype, "measure", (call, _, args) => {
    const given = (typeof args[1] === "string" ? { start: args[1] } : args[1]) as PerformanceMeasureOptions | undefined;
    const endsNow = args[2] === undefined && given?.end === undefined && given?.duration === undefined;
    if (skipped && args.length && endsNow) args[1] = { ...given, end: now() };
    return call();
  });
}
