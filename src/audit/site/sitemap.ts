// Reads the addresses in a sitemap: https://www.sitemaps.org/protocol.html
import { gunzipSync } from "node:zlib";
import { parser } from "sax";
import { CouldNotTest } from "../../errors";
import { LIMITS } from "../../limits";
import type { Visit } from "../../visit/visit";

/** The protocol's own limit. */
const MOST_BYTES = 50 * 2 ** 20;
const MOST_SITEMAPS = 100;

export const isSitemap = (address: string): boolean => /\.xml(?:\.gz)?(?:\?|$)/i.test(address);

export function parseSitemap(xml: string): { pages: string[]; sitemaps: string[] } {
  const found = { url: [] as string[], sitemap: [] as string[] };
  const reader = parser(true, { xmlns: false });
  const open: string[] = [];
  let text = "";
  reader.onerror = (error) => {
    throw error;
  };
  reader.onopentag = ({ name }) => {
    open.push(name);
    text = "";
  };
  reader.ontext = reader.oncdata = (part) => {
    text += part;
  };
  reader.onclosetag = () => {
    const [name, parent] = [open.pop(), open.at(-1)];
    if (name === "loc" && (parent === "url" || parent === "sitemap")) found[parent].push(text.trim());
  };
  reader.write(xml.trim()).close();
  return { pages: found.url, sitemaps: found.sitemap };
}

/** Follows an index to the sitemaps on its own origin, until it has `enough` addresses. It has the visit's sign-in. */
export async function readSitemap({ reader, settings }: Visit, address: string, enough: number): Promise<string[]> {
  const { origin } = new URL(address);
  const headers = settings.baseUrl && new URL(settings.baseUrl).origin === origin ? settings.headers : undefined;
  const [pages, sitemaps] = [[] as string[][], new Set([address])];
  for (const url of sitemaps) {
    try {
      // Headers would follow a redirect to another site.
      const options = { headers, maxRedirects: headers ? 0 : 5, timeout: LIMITS.navigationMs, failOnStatusCode: true };
      const body = await (await reader.tabs.lend().request.get(url, options)).body();
      const xml = body[0] === 0x1f ? gunzipSync(body, { maxOutputLength: MOST_BYTES }) : body;
      const found = parseSitemap(new TextDecoder().decode(xml));
      pages.push(found.pages.filter((page) => URL.canParse(page)));
      for (const each of found.sitemaps)
        if (URL.parse(each)?.origin === origin && sitemaps.size < MOST_SITEMAPS) sitemaps.add(each);
    } catch (cause) {
      throw new CouldNotTest(`The sitemap ${url} cannot be read. Check that it is there, and is well-formed XML.`, {
        cause,
      });
    }
    if (pages.flat().length > enough) break;
  }
  return pages.flat();
}
