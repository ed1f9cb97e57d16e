// This bundle holds Guidepup's reader, so it is sent only once to each document. The rest goes through call.ts.
import { virtual } from "@guidepup/virtual-screen-reader/browser.js";
import { createAgent } from "./agent";
import { agents } from "./call";

export async function installAgent(key: string): Promise<void> {
  if (document.readyState === "loading") {
    await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve, { capture: true, once: true }));
  }
  if (!agents().has(key)) agents().set(key, createAgent(virtual));
}
