// From a command's flags and arguments to a visit on a page.
import { statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { Response } from "playwright";
import { type AppServer, startAppServer } from "../app/web/app-server";
import { projectProfile, settingsIn } from "../cucumber/project";
import { CouldNotTest } from "../errors";
import { stopHosts } from "../readers/hosts";
import { secretsIn } from "../settings/access";
import { overrideSettings } from "../settings/overrides";
import type { Settings } from "../settings/settings";
import { Secrets } from "../speech/secrets";
import { resolveAddress } from "../visit/address";
import { maskedError } from "../visit/output";
import { Visit } from "../visit/visit";
import { warn } from "./output";

export type Flags = Record<string, unknown> & { json?: boolean; site?: string };

const HAS_SCHEME = /^(?:[a-z][a-z\d+.-]+:\/\/|about:|data:)/i;
const LOCAL_HOST = /^(?:localhost|[\d.]{7,}|\[::1\]|[\w.-]+(?=:\d))(?::\d+)?(?:[/?#]|$)/i;
const PUBLIC_HOST = /^(?:[a-z\d-]+\.)+(?!(?:x?html?|php|svg)\b)[a-z]{2,}(?:[/?#]|$)/i;

let app: Promise<AppServer> | undefined;

/** The project's own settings apply, so that a command hears what a run would. */
export async function settingsFor(flags: Flags): Promise<Settings> {
  const settings = overrideSettings(settingsIn(await projectProfile()), flags);
  return flags.site ? withoutBase(settings) : settings;
}

/** Runs a command's work, and leaves nothing running. */
export async function cleaningUp<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } finally {
    await Promise.all([stopHosts(), app?.then(({ stop }) => stop()).catch(() => {})]);
  }
}

/**
 * `work` is given the address to open. A local file is served from its folder, or if it must be found again by a
 * feature, is given as a file: address.
 */
export async function visiting<Result>(
  given: string,
  base: Settings,
  work: (visit: Visit, address: string) => Promise<Result>,
  isForFeature = false,
): Promise<Result> {
  const { address, settings, folder } = locate(given, base, isForFeature);
  const secrets = new Secrets();
  for (const secret of secretsIn(settings)) secrets.add(secret);
  let visit: Visit | undefined;
  try {
    const { serverCommand, baseUrl } = settings;
    const { origin } = new URL(await resolveAddress(settings, address));
    if (serverCommand && baseUrl && origin === new URL(baseUrl).origin) {
      app ??= startAppServer(serverCommand, baseUrl);
      await app;
    }
    visit = await Visit.start(settings);
    const { page } = visit.reader.tabs;
    const check = (response: Response): void => warnIfMissing(response, origin, folder);
    page.on("response", check);
    return await work(visit, address).finally(() => page.off("response", check));
  } catch (error) {
    throw maskedError(error, visit?.secrets ?? secrets);
  } finally {
    await visit?.close();
  }
}

function locate(
  given: string,
  settings: Settings,
  isForFeature: boolean,
): { address: string; settings: Settings; folder?: string } {
  if (HAS_SCHEME.test(given)) return { address: given, settings };
  const file = [given, join(given, "index.html")].find(isFile);
  if (file) {
    const isInSite = !!settings.site && !settings.baseUrl && isInside(settings.site, file);
    const site = isInSite ? (settings.site as string) : dirname(resolve(file));
    const path = relative(site, file).split(sep).join("/");
    // The server cannot find a name that has # or ? in it.
    if ((isForFeature && !isInSite) || /[#?]/.test(path)) return { address: pathToFileURL(file).href, settings };
    return { address: encodeURI(`/${path}`), settings: { ...withoutBase(settings), site }, folder: site };
  }
  if (LOCAL_HOST.test(given)) return { address: `http://${given}`, settings };
  if (PUBLIC_HOST.test(given)) return { address: `https://${given}`, settings };
  if (settings.baseUrl || settings.site) return { address: given, settings };
  throw new CouldNotTest(`There is no file ${given}. Give a file, a whole address, or a path and --base-url.`);
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function isInside(folder: string, file: string): boolean {
  const path = relative(folder, file);
  return !isAbsolute(path) && path.split(sep)[0] !== "..";
}

function withoutBase(settings: Settings): Settings {
  return { ...settings, baseUrl: undefined, serverCommand: undefined, httpCredentials: undefined, headers: undefined };
}

/** A page without its styles or scripts may say something else. */
function warnIfMissing(response: Response, origin: string, folder: string | undefined): void {
  if (!folder || response.status() !== 404) return;
  const url = new URL(response.url());
  if (url.origin !== origin || !["stylesheet", "script"].includes(response.request().resourceType())) return;
  warn(`The page asked for ${url.pathname}, which is not in ${folder}. Name the site's top folder with --site.`);
}
