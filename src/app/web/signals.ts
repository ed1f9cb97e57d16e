// Playwright closes its browsers on Ctrl+C and ends the process. A front that has reports to write takes that over.
import type { LaunchOptions } from "playwright";

let areTakenOver = false;

/** The caller must now close the browsers itself. */
export function takeOverSignals(): void {
  areTakenOver = true;
}

export function signalOptions(): LaunchOptions {
  return areTakenOver ? { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false } : {};
}
