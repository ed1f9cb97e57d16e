// The browser's older ways of finishing work later, by an event or a callback. These cannot be made to wait: a
// database's transaction, say, is open only while its event is being dispatched.
import { apply, createWeakMap, listenFirst, max, realFrame, realNow, realTimeout, whenSettled } from "../natives";
import { prototypeOf, wrapAccessor, wrapConstructor, wrapMethod } from "../wrapping";
import { currentCause, enter, follow } from "./causes";
import { timerNow } from "./clock";
import { endJob, startJob } from "./scheduler";

const ROUNDS = 20;
/** A step through the history or to another page that has not begun by then has come to nothing. */
const NAVIGATION_MS = 500;
/** For a scroll whose end is not reported. */
const SCROLL_MS = 300;

let hasLayoutObserver = false;
export const watchesLayout = (): boolean => hasLayoutObserver;

let scrollingUntil = 0;
export const isScrolling = (): boolean => realNow() < scrollingUntil;

/** A cookie expires in real time, so none is skipped while one is about to. */
const SHORT_COOKIE_MS = 10_000;
let cookieExpiresAt = 0;
export const hasExpiringCookie = (): boolean => realNow() < cookieExpiresAt;

function watchCookies(): void {
  const { parse, now } = Date;
  const { exec } = RegExp.prototype;
  wrapAccessor(Document.prototype, "cookie", "set", (write, _, args) => {
    const attribute = (pattern: RegExp): string => apply(exec, pattern, [args[0]])?.[1] ?? "";
    const life = +attribute(/;\s*max-age=(\d+)/i) * 1000 || parse(attribute(/;\s*expires=([^;]+)/i)) - now();
    if (life > 0 && life < SHORT_COOKIE_MS) cookieExpiresAt = max(cookieExpiresAt, realNow() + life);
    return write();
  });
}

interface Operation {
  /** Call it as a task begins that the operation causes. */
  resume(): void;
  end(): void;
}

function start(name: string): Operation {
  const job = startJob("operation", follow(currentCause(), name, 0, ROUNDS));
  return { resume: () => enter(job.cause), end: () => endJob(job) };
}

/** `watch` is given what the call gave, or else what it was called on. */
function followCalls(owner: string, names: string, watch: (operation: Operation, subject: unknown) => void): void {
  for (const name of names.split(" ")) {
    wrapMethod(prototypeOf(owner), name, (call, self) => {
      const result = call();
      watch(start(name), result ?? self);
      return result;
    });
  }
}

function untilEvent(during: string[], last: string[]): (operation: Operation, target: unknown) => void {
  return ({ resume, end }, target) => {
    let isOver = false;
    listenFirst(target, during, () => isOver || resume());
    listenFirst(target, last, () => {
      if (!isOver) resume();
      isOver = true;
      end();
    });
  };
}

/** The first `count` arguments are callbacks, of which one is called. */
function followCallbacks(owner: string, name: string, count: number): void {
  wrapMethod(prototypeOf(owner), name, (call, _, args) => {
    let operation: Operation | undefined;
    for (let index = 0; index < count; index++) {
      const callback = args[index];
      if (typeof callback !== "function" && !index) return call();
      args[index] = (...given: unknown[]): unknown => {
        operation?.resume();
        operation?.end();
        return typeof callback === "function" ? apply(callback, undefined, given) : undefined;
      };
    }
    const result = call();
    operation = start(name);
    return result;
  });
}

function followObservers(name: string): void {
  wrapConstructor(name, (create, _, args) => {
    const callback = args[0];
    if (typeof callback !== "function") return create();
    args[0] = function (this: unknown, ...given: unknown[]): unknown {
      enter(currentCause());
      return apply(callback, this, given);
    };
    return create();
  });
}

export function followOperations(): void {
  followCalls("IDBFactory", "open deleteDatabase", untilEvent(["upgradeneeded"], ["success", "error", "blocked"]));
  followCalls("IDBDatabase", "transaction", untilEvent(["success", "error"], ["complete", "abort"]));
  const reads = createWeakMap<Operation>();
  followCalls("FileReader", "readAsText readAsDataURL readAsArrayBuffer readAsBinaryString", (read, reader) =>
    reads.set(reader, read),
  );
  wrapConstructor("FileReader", (create) => {
    const reader = create();
    listenFirst(reader, ["progress", "load", "error", "abort"], ({ type }) => {
      reads.get(reader)?.resume();
      if (type !== "progress") reads.get(reader)?.end();
    });
    return reader;
  });
  followCalls("Document", "startViewTransition", ({ end }, transition) =>
    whenSettled((transition as ViewTransition).ready, end, end),
  );
  // An animation is waited for from the isolated world, but only here is its cause known.
  wrapMethod(Element.prototype, "animate", (call) => {
    const animation = call() as Animation;
    const cause = follow(currentCause(), "animation", 0, ROUNDS);
    const resume = (): void => enter({ ...cause, time: timerNow() });
    whenSettled(animation.finished, resume, () => {});
    listenFirst(animation, ["finish"], resume);
    return animation;
  });
  followCallbacks("HTMLCanvasElement", "toBlob", 1);
  followCallbacks("DataTransferItem", "getAsString", 1);
  followCallbacks("Geolocation", "getCurrentPosition", 2);
  followCallbacks("Geolocation", "watchPosition", 2);

  listenFirst(window, ["scroll", "scrollend"], ({ type }) => {
    scrollingUntil = type === "scroll" ? realNow() + SCROLL_MS : 0;
  });

  watchCookies();

  let isFrameAwaited = false;
  for (const name of ["IntersectionObserver", "ResizeObserver"]) {
    wrapMethod(prototypeOf(name), "observe", (call) => {
      hasLayoutObserver = true;
      if (isFrameAwaited) return call();
      const { end } = start("observe");
      const finish = (): void => {
        isFrameAwaited = false;
        end();
      };
      isFrameAwaited = true;
      realFrame(() => realTimeout(finish));
      // A frame that is out of sight is never drawn.
      realTimeout(end, NAVIGATION_MS);
      return call();
    });
  }
  for (const name of ["IntersectionObserver", "ResizeObserver", "PerformanceObserver"]) followObservers(name);

  // Between a click on a link and its request, nothing else shows that the page is about to go.
  let navigating: Operation | undefined;
  const arrived = (): void => navigating?.end();
  const leave = (operation: Operation): void => {
    arrived();
    navigating = operation;
    realTimeout(operation.end, NAVIGATION_MS);
  };
  followCalls("History", "back forward go", leave);
  listenFirst(window, ["popstate"], arrived);
  if (!window.navigation) return;
  listenFirst(window.navigation, ["navigatesuccess", "navigateerror"], arrived);
  listenFirst(window.navigation, ["navigate"], (event) => {
    const { destination, downloadRequest } = event as NavigateEvent;
    if (!destination.sameDocument && downloadRequest === null) leave(start("navigate"));
  });
}
