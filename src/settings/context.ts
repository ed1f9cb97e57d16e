// Turns the settings into the options of a browser context.
import { readFileSync } from "node:fs";
import type { BrowserContextOptions } from "playwright";
import { CouldNotTest } from "../errors";
import type { Settings } from "./settings";

/** Has only what was set, so that a driver's own defaults stand. */
export function contextOptionsFor(settings: Settings): BrowserContextOptions {
  const { baseUrl, httpCredentials, storageState, locale, viewport, colorScheme } = settings;
  const options: BrowserContextOptions = {
    locale,
    viewport,
    colorScheme,
    reducedMotion: settings.reducedMotion ? "reduce" : undefined,
    ignoreHTTPSErrors: settings.ignoreHttpsErrors || undefined,
    storageState: storageState && readSignIn(storageState),
    // Without an origin, Playwright gives the credentials to any site that asks.
    httpCredentials: httpCredentials && baseUrl ? { ...httpCredentials, origin: new URL(baseUrl).origin } : undefined,
  };
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}

/** Read for each visit, since a hook may write it after the run has started. */
function readSignIn(path: string): BrowserContextOptions["storageState"] {
  const remedy = `Save one with "npx earshot sign-in <url> --out ${path}", or correct the storageState option.`;
  let state: { cookies?: unknown; origins?: unknown } | undefined;
  try {
    state = JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    // A syntax error would quote the file, which holds session cookies.
    if (!(error instanceof SyntaxError)) throw new CouldNotTest(`The sign-in state ${path} cannot be read. ${remedy}`);
  }
  if (Array.isArray(state?.cookies) || Array.isArray(state?.origins))
    return state as BrowserContextOptions["storageState"];
  throw new CouldNotTest(`${path} is not a sign-in state: that is JSON with "cookies" and "origins". ${remedy}`);
}
