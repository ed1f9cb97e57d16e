// Playwright has an isolated world in every document, but no public way to evaluate there. So its own side of a
// frame is told to send our page code, and nothing else, to that world. A remote Playwright server has no such
// side in this process, and runs the code in the page's own world.
import type { ElementHandle, Page } from "playwright";
import { itself } from "../injected/dom";

type Evaluate = (...args: unknown[]) => unknown;

/** How scripts/bundle-injected.js begins a function that is not under `injected/main-world`. */
const OPENING = "function earshotIsolated(";
const redirected = new WeakSet<object>();

/** From now on, `evaluate` and `evaluateHandle` run a function from `injected/` in the isolated world. */
export function isolateInjectedCode(page: Page): void {
  const { _connection: connection } = page as unknown as { _connection: { toImpl?(client: unknown): object } };
  const frame = connection.toImpl?.(page.mainFrame());
  const methods: Record<string, Evaluate> | undefined = frame && Object.getPrototypeOf(frame);
  if (!methods || redirected.has(methods)) return;
  redirected.add(methods);
  for (const name of ["evaluateExpression", "evaluateExpressionHandle"]) {
    const original = methods[name] as Evaluate;
    methods[name] = function (progress, expression, options, ...rest) {
      if (!String(expression).startsWith(OPENING)) return original.call(this, progress, expression, options, ...rest);
      const result = original.call(this, progress, expression, { ...(options as object), world: "utility" }, ...rest);
      return name === "evaluateExpression" ? result : (result as Promise<object>).then(leaveOutPreviews);
    };
  }
}

/**
 * Playwright describes each new element handle for its debugging tools, and loads 300 KB of script into the document to
 * do so, which takes longer than a step. Handles in the isolated world, which no team's code holds, go without.
 */
function leaveOutPreviews(handle: object): object {
  const methods: Record<string, Evaluate | undefined> = Object.getPrototypeOf(handle);
  const preview = methods._initializePreview;
  if (!preview || redirected.has(methods)) return handle;
  redirected.add(methods);
  methods._initializePreview = async function (this: { _context: { world: string } }) {
    if (this._context.world !== "utility") await preview.call(this);
  };
  return handle;
}

/** A handle evaluates in the world that it came from. This gives one for the isolated world. */
export async function isolateHandle(element: ElementHandle<Element>): Promise<ElementHandle<Element> | undefined> {
  return (await (await element.ownerFrame())?.evaluateHandle(itself, element))?.asElement() ?? undefined;
}
