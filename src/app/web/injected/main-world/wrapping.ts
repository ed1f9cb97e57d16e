// Wraps the browser's functions in proxies, which still print as native code.

export const { apply, construct } = Reflect;
const { Proxy: NativeProxy } = globalThis;

/** `around` may change `args` before it makes the `call`. A method that this browser lacks is left out. */
export function wrapMethod(
  owner: object | undefined,
  name: string,
  around: (call: () => unknown, self: unknown, args: unknown[]) => unknown,
): void {
  const methods = owner as Record<string, (...args: unknown[]) => unknown> | undefined;
  if (!methods?.[name]) return;
  methods[name] = new NativeProxy(methods[name], {
    apply: (original, self, args) => around(() => apply(original, self, args), self, args),
  });
}
