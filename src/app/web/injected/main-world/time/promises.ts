// Every promise that the browser gives out is outstanding work until it settles.
import { apply, NativePromise, NEVER, whenSettled } from "../natives";
import { type Around, prototypeOf, wrapMethod } from "../wrapping";
import { currentCause, enter, follow } from "./causes";
import { openUnknownChannel } from "./channels";
import type { Job } from "./jobs";
import { arrive, startJob } from "./scheduler";
import survey from "./survey.json";

/** These are followed elsewhere, or settle only on what the page's own scripts do. */
const LEFT_OUT = /^(Window\.fetch|Scheduler\.postTask|CustomElementRegistry\.|Observable\.|AsyncDisposableStack\.)/;
const BODY = /^(Response\.|ReadableStream\w*\.(read|pipeTo))/;
/** The survey cannot call these without effect. */
const STATIC = {
  WebAssembly: "compile compileStreaming instantiate instantiateStreaming",
  Notification: "requestPermission",
};
const ROUNDS = 20;

const { EventTarget: NativeTarget, Node: NativeNode } = window;

/** Gives a promise that settles like the browser's, in the job's turn. */
export function followPromise(job: Job, promise: unknown, onArrival?: (job: Job) => void): Promise<unknown> {
  return new NativePromise((resolve, reject) => {
    const settleBy = (settle: (outcome: unknown) => void) => (outcome: unknown) => {
      const run = (): void => {
        if (outcome instanceof NativeTarget && !(outcome instanceof NativeNode)) openUnknownChannel(outcome);
        settle(outcome);
      };
      onArrival?.(job);
      if (arrive(job, () => run)) run();
    };
    whenSettled(promise, settleBy(resolve), settleBy(reject));
  });
}

/** The pieces of a body are not rounds of a loop, however many there are. */
function following(name: string, isBody: boolean): Around {
  return (call) => {
    const result = call();
    if (!(result instanceof NativePromise)) return result;
    const job = startJob(isBody ? "request" : "operation", follow(currentCause(), name, 0, isBody ? NEVER : ROUNDS));
    if (isBody && !job.cause.isPoll) job.address = "";
    return followPromise(job, result);
  };
}

function followTask(call: () => unknown, _: unknown, args: unknown[]): unknown {
  const callback = args[0];
  const delay = ((args[1] as { delay?: number } | undefined)?.delay ?? 0) | 0;
  const job = startJob("operation", follow(currentCause(), `task ${delay}`, delay, ROUNDS));
  if (typeof callback === "function") {
    args[0] = (): unknown => {
      enter(job.cause);
      return apply(callback, undefined, []);
    };
  }
  return followPromise(job, call());
}

export function followPromises(): void {
  const wrapAll = (owner: object | undefined, ownerName: string, names: string): void => {
    for (const name of names.split(" ")) {
      const path = `${ownerName}.${name}`;
      if (!LEFT_OUT.test(path)) wrapMethod(owner, name, following(path, BODY.test(path)));
    }
  };
  for (const [name, methods] of Object.entries(survey.promises)) {
    wrapAll(name === "Window" ? window : prototypeOf(name), name, methods);
  }
  for (const [name, methods] of Object.entries(STATIC)) wrapAll(Reflect.get(window, name), name, methods);
  wrapMethod(prototypeOf("Scheduler"), "postTask", followTask);
  wrapMethod(Atomics, "waitAsync", (call) => {
    const result = call() as { async: boolean; value: unknown };
    if (result.async) result.value = following("waitAsync", false)(() => result.value, undefined, []);
    return result;
  });
  // `for await` reads a body through an iterator that has no interface of its own.
  if (Symbol.asyncIterator in ReadableStream.prototype) {
    const iterator = (new ReadableStream() as unknown as AsyncIterable<unknown>)[Symbol.asyncIterator]();
    wrapMethod(Object.getPrototypeOf(iterator), "next", following("ReadableStream.next", true));
  }
}
