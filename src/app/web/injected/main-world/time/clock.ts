// The page's two clocks. The one that scripts read is real time plus what was skipped. The one that timers go by also
// stands still while a reader listens, so that listening takes none of the page's time.
import { listen } from "../../events";
import { apply, construct, max, realNow } from "../natives";
import { prototypeOf, wrapAccessor, wrapConstructor, wrapMethod } from "../wrapping";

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
}
