// Wraps the browser's functions in proxies, which still print as native code. What a browser lacks is left out.

/** `around` may change `args` before it makes the `call`. */
export type Around = (call: () => unknown, self: unknown, args: unknown[]) => unknown;
type Members = Record<string, ((...args: unknown[]) => unknown) | undefined>;

export const { apply } = Reflect;
const { construct } = Reflect;
const NativeProxy = Proxy;
const { create, defineProperty, getOwnPropertyDescriptor } = Object;

/** A handler with no prototype, so that what a page adds to `Object.prototype` is not taken for a trap. */
function proxy<Target extends object>(target: Target, trap: "apply" | "construct", around: Around): Target {
  const handler: ProxyHandler<never> = create(null);
  if (trap === "apply") handler.apply = (original, self, args) => around(() => apply(original, self, args), self, args);
  else
    handler.construct = (original, args, kind) => around(() => construct(original, args, kind), kind, args) as object;
  return new NativeProxy(target, handler as ProxyHandler<Target>);
}

export function prototypeOf(name: string): object | undefined {
  return (globalThis as unknown as Members)[name]?.prototype;
}

export function wrapMethod(owner: object | undefined, name: PropertyKey, around: Around): void {
  const members = owner as Members | undefined;
  const method = members?.[name as string];
  if (members && typeof method === "function") members[name as string] = proxy(method, "apply", around);
}

export function wrapAccessor(owner: object | undefined, name: string, part: "get" | "set", around: Around): void {
  const descriptor = owner && getOwnPropertyDescriptor(owner, name);
  const accessor = descriptor?.[part];
  if (owner && accessor) defineProperty(owner, name, { ...descriptor, [part]: proxy(accessor, "apply", around) });
}

export function wrapConstructor(name: string, around: Around): void {
  const globals = globalThis as unknown as Members;
  const original = globals[name];
  if (!original) return;
  globals[name] = proxy(original, "construct", around);
  original.prototype.constructor = globals[name];
}
