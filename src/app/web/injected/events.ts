// The page's own world and the isolated one talk through events on `performance`, which needs no global and no DOM.
// What is used here is taken before the page's scripts can replace it.

const { CustomEvent, FocusEvent } = globalThis;
const { parse, stringify } = JSON;
const { setPrototypeOf } = Object;
const bus = performance;
const dispatch = bus.dispatchEvent.bind(bus);
const addListener = bus.addEventListener.bind(bus);
const removeListener = bus.removeEventListener.bind(bus);

/** Gives false if a listener cancelled it. Only a text or a number can cross between worlds as `detail`. */
export function tell(type: string, detail?: string | number): boolean {
  return dispatch(new CustomEvent(`earshot:${type}`, { detail, cancelable: true }));
}

/** `relatedTarget` is the one way to hand a node from one world to another. */
export function handOver(type: string, node: unknown): void {
  dispatch(new FocusEvent(`earshot:${type}`, { relatedTarget: node as Node }));
}

export function listen(type: string, listener: (event: CustomEvent & FocusEvent) => void, signal?: AbortSignal): void {
  addListener(`earshot:${type}`, listener as EventListener, { signal });
}

/** Gives what the other world answers, or nothing if it has no script for the question. */
export function ask<Answer>(type: string, question: object = {}): Answer | undefined {
  let given: Answer | undefined;
  const receive = (event: Event): void => {
    given = parse((event as CustomEvent).detail);
  };
  addListener(`earshot:${type}-answer`, receive);
  tell(type, stringify(question));
  removeListener(`earshot:${type}-answer`, receive);
  return given;
}

/** `respond` gives a new, flat object. It loses its prototype, where a page may have put `toJSON`. */
export function answer<Question>(type: string, respond: (question: Question) => object): void {
  listen(type, ({ detail }) => tell(`${type}-answer`, stringify(setPrototypeOf(respond(parse(detail)), null))));
}

/** A script may be added to a document twice: for the context, and for the page that was open already. */
export function isFirstInstall(script: string): boolean {
  if (!tell(`has-${script}`)) return false;
  listen(`has-${script}`, (event) => event.preventDefault());
  return true;
}
