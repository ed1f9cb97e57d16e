export interface Survey {
  /** By interface, the methods that give a promise. */
  promises: Record<string, string>;
  /** The things that send events and that a script can construct. */
  eventTargets: string;
}

const isFunction = (value: unknown): value is (() => unknown) & { prototype?: object } => typeof value === "function";

/**
 * Asks the browser for every way in which it can call a script later. A method that gives a promise rejects a wrong
 * `this` where any other throws, and neither does anything. https://webidl.spec.whatwg.org/#dfn-create-operation-function
 */
export function surveyBrowser(): Survey {
  const givesPromise = (method: unknown): boolean => {
    try {
      const result = isFunction(method) && Reflect.apply(method, 1, []);
      return result instanceof Promise && !!result.catch(() => {});
    } catch {
      return false;
    }
  };
  const isConstructible = (kind: () => unknown): boolean => {
    try {
      return !!kind();
    } catch (error) {
      return !/illegal/i.test((error as Error).message);
    }
  };
  const methodsOf = (owner: object, names: string[]): string =>
    names
      .filter((name) => givesPromise(Object.getOwnPropertyDescriptor(owner, name)?.value))
      .sort()
      .join(" ");

  const interfaces = Object.getOwnPropertyNames(window)
    .sort()
    .map((name) => [name, Reflect.get(window, name)] as const)
    .filter(([name, kind]) => isFunction(kind) && Reflect.get(kind.prototype ?? {}, Symbol.toStringTag) === name);
  const promises = [
    ...interfaces.map(([name, { prototype }]) => [name, methodsOf(prototype, Object.keys(prototype))]),
    ["Window", methodsOf(window, Object.keys(window))],
  ];
  const senders = interfaces.filter(
    ([, kind]) => kind.prototype instanceof EventTarget && !(kind.prototype instanceof Node) && isConstructible(kind),
  );
  return {
    promises: Object.fromEntries(promises.filter(([, methods]) => methods)),
    eventTargets: senders.map(([name]) => name).join(" "),
  };
}
