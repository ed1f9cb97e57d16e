// Puts Guidepup's browser bundle and our page code together as one script. The browser is given it directly, so a
// content security policy does not apply.
import { readFileSync } from "node:fs";
import type { Virtual } from "@guidepup/virtual-screen-reader";
import { createAgent, type Parts } from "../../app/web/injected/guidepup/agent";
import { createCursor } from "../../app/web/injected/guidepup/cursor";
import { createExposure } from "../../app/web/injected/guidepup/exposure";
import { createLens } from "../../app/web/injected/guidepup/lens";
import { createListener } from "../../app/web/injected/guidepup/listener";
import { createVoice } from "../../app/web/injected/guidepup/voice";
import { startTabbingAt } from "../../app/web/injected/start-tabbing";
import { CouldNotTest } from "../../errors";
import { MASK } from "../../speech/secrets";

const PARTS: Parts = { createCursor, createExposure, createLens, createListener, createVoice, startTabbingAt };
const EXPORTS = /export\s*\{[^}]*?([\w$]+) as virtual\b[^}]*\};?/;

/** The agent is kept under `Symbol.for(name)`, and reports to the binding of that name. */
function install(name: string, mask: string, load: () => Virtual, create: typeof createAgent, parts: Parts): void {
  const start = (): void => {
    if (Symbol.for(name) in window) return;
    const agent = create(parts, load(), mask, (heard) => Reflect.get(window, name)(heard));
    Object.defineProperty(window, Symbol.for(name), { value: agent, configurable: true });
  };
  if (window !== top) return;
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", start, { capture: true, once: true });
  else start();
}

let bundle: string | undefined;

export function agentSource(name: string): string {
  bundle ??= readFileSync(require.resolve("@guidepup/virtual-screen-reader/browser.js"), "utf8");
  if (!EXPORTS.test(bundle)) {
    throw new CouldNotTest("This version of @guidepup/virtual-screen-reader cannot be injected. Install version 0.33.");
  }
  const load = `() => { "use strict"; ${bundle.replace(EXPORTS, "return $1;").replace(/\/\/# sourceMappingURL=\S+\s*$/, "")}\n}`;
  const parts = Object.entries(PARTS).map(([key, part]) => `${key}: ${part}`);
  return `(${install})(${JSON.stringify(name)}, "${MASK}", ${load}, ${createAgent}, { ${parts.join(", ")} })`;
}
