import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Site } from "../app/web/serve";
import { CouldNotTest } from "../errors";
import type { Settings } from "../settings/settings";

const sites = new Map<string, Promise<Site>>();

/** Loaded only when there is a folder to serve. */
const serve = (): typeof import("../app/web/serve") => require("../app/web/serve");

/** The base URL with a closing slash. Without one, the `site` folder is served for the life of the process. */
export async function baseUrlOf({ baseUrl, site }: Settings): Promise<URL | undefined> {
  if (baseUrl) {
    const base = new URL(baseUrl);
    base.pathname = base.pathname.replace(/\/*$/, "/");
    return base;
  }
  if (!site) return undefined;
  const served = sites.get(site) ?? serve().serveFolder(site);
  sites.set(site, served);
  return new URL((await served).url);
}

/** A path stays under the base URL's own path, with or without its leading slash. */
export async function resolveAddress(settings: Settings, pathOrUrl: string): Promise<string> {
  const address = pathOrUrl.trim();
  if (/^(?:(?:https?|file):\/\/|about:blank$|data:)/i.test(address)) {
    if (URL.canParse(address)) return new URL(address).href;
    throw new CouldNotTest(`"${address}" is not a valid address. Check it for typing slips.`);
  }
  const base = await baseUrlOf(settings);
  const path = address.replace(/^\/+/, "");
  // In a served folder, "C#.html" may be a file's own name.
  const isFile = /[#?%]/.test(path) && !settings.baseUrl && settings.site && existsSync(join(settings.site, path));
  if (base) return new URL(`./${isFile ? path.replace(/[#?%]/g, encodeURIComponent) : path}`, base).href;
  throw new CouldNotTest(
    `"${address}" is a path, but there is no base URL. Set EARSHOT_BASE_URL or the baseUrl option, or give a whole address.`,
  );
}
