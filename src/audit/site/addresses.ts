// Which addresses a crawl opens.
import type { SiteLink } from "../../app/web/injected/audit/site-links";
import { SIGNS_OUT } from "../signing-out";

const FILE =
  /\.(?:pdf|docx?|xlsx?|pptx?|od[tsp]|csv|txt|json|xml|rss|ics|zip|gz|tar|dmg|exe|png|jpe?g|gif|svg|webp|avif|ico|mp[34]|mov|webm|wav|ogg|css|js)$/i;
const DESTROYS = /[/=?&](?:delete|destroy|remove|unsubscribe|revoke|deactivate)(?:[/?&=.]|$)/i;

/** The same for addresses of one page. A fragment counts only where it is a route. */
export function pageAddress(address: string): string {
  const url = new URL(address);
  if (!/^#[/!]./.test(url.hash)) url.hash = "";
  for (const name of [...url.searchParams.keys()])
    if (/^(?:utm_|fbclid$|gclid$)/.test(name)) url.searchParams.delete(name);
  return url.href;
}

export function sameness(address: string): string {
  const url = new URL(pageAddress(address));
  url.searchParams.sort();
  return url.origin + url.pathname.replace(/\/(?:index\.html?)?$/, "") + url.search + url.hash;
}

export function pathOf(address: string): string {
  const { pathname, search, hash } = new URL(pageAddress(address));
  return pathname + search + hash;
}

export const isFile = (address: string): boolean => FILE.test(new URL(address).pathname);

/** Why a link must not be followed. */
export function dangerIn({ url, words, acts }: SiteLink): string | undefined {
  const path = pathOf(url);
  if (SIGNS_OUT.test(words) || SIGNS_OUT.test(path.replace(/(?<=\p{Ll})(?=\p{Lu})|%20/gu, " ")))
    return "It would sign out.";
  return acts || DESTROYS.test(path) ? "It is a download, or may change data." : undefined;
}
