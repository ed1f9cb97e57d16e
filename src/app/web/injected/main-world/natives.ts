// The browser's own functions, taken before the page's scripts can replace them. Code in the page's world uses no
// global and no method of an array or a map once the page has started: a page may have its own `Event` or `Map`.

export const { apply, construct } = Reflect;
export const { assign, create } = Object;
export const { max, min } = Math;
export const NEVER = Number.POSITIVE_INFINITY;
export const { Promise: NativePromise, MessageChannel: NativeChannel, document: page } = window;

export const realNow = performance.now.bind(performance);
export const realTimeout: (run: () => void, ms?: number) => number = window.setTimeout.bind(window);
export const clearRealTimeout: (id: number | undefined) => void = window.clearTimeout.bind(window);
export const realFrame = window.requestAnimationFrame.bind(window);
export const microtask = window.queueMicrotask.bind(window);

const { then } = Promise.prototype;
const { addEventListener, dispatchEvent } = EventTarget.prototype;
const { initEvent, stopImmediatePropagation } = Event.prototype;
const { get, set } = WeakMap.prototype;
const NativeWeakMap = WeakMap;

export function whenSettled(
  promise: unknown,
  resolve: (value: unknown) => void,
  reject: (reason: unknown) => void,
): void {
  apply(then, promise, [resolve, reject]);
}

/** It comes before the page's listeners on a node, and on anything else if it is added before them. */
export function listenFirst(target: unknown, types: string[], listener: (event: Event) => void): void {
  for (let index = 0; index < types.length; index++) apply(addEventListener, target, [types[index], listener, true]);
}

/** Keeps an event from the page's listeners. The function that it gives dispatches it to them. */
export function postpone(event: Event): () => void {
  const { target } = event;
  apply(stopImmediatePropagation, event, []);
  return () => {
    // Chromium keeps the event stopped unless its target is a node.
    apply(initEvent, event, [event.type, event.bubbles, event.cancelable]);
    apply(dispatchEvent, target, [event]);
  };
}

export function createWeakMap<Value>(): {
  get(key: unknown): Value | undefined;
  set(key: unknown, value: Value): void;
} {
  return assign(new NativeWeakMap(), { get, set }) as never;
}

/** Gives a way to ask for `run` as a task of its own, without the delay that browsers add to nested timers. */
export function createTaskPoster(run: () => void): () => void {
  const { port1, port2 } = new NativeChannel();
  const post = port2.postMessage.bind(port2);
  let isPosted = false;
  port1.onmessage = () => {
    isPosted = false;
    run();
  };
  return () => {
    // The closure keeps the receiving port from being collected.
    if (!isPosted && port1) post(0);
    isPosted = true;
  };
}
