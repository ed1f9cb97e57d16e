import { macOSActivateId } from "@guidepup/guidepup";
import { runAppleScript } from "@guidepup/guidepup/lib/macOS/runAppleScript";
import type { WebApplication } from "../../../app/application";

/** Playwright's own builds, which nobody uses for anything else. */
const BUNDLES: Record<string, string> = { firefox: "org.mozilla.nightlyunofficial", webkit: "org.webkit.Playwright" };

export function raiseProcess(id: number): Promise<unknown> {
  return runAppleScript(
    `tell application "System Events" to set frontmost of (first process whose unix id is ${id}) to true`,
  );
}

/** A browser is raised by its process where that is known, because someone may have the same program open. */
export async function raiseBrowser(app: WebApplication): Promise<void> {
  const id = await app.processId();
  await (id ? raiseProcess(id) : macOSActivateId(BUNDLES[app.engine] ?? ""));
  await app.bringToFront();
}
