import { findAll } from "../dom";
import { attribute, textOf } from "./elements";

export interface SiteLink {
  url: string;
  /** Its text and labels. */
  words: string;
  /** It is marked as doing something other than showing a page. */
  acts: boolean;
}

/** Every link, also those in a closed menu. Nothing when the document is no web page. */
export function siteLinks(): SiteLink[] | undefined {
  if (!/html/.test(document.contentType)) return undefined;
  return findAll("a[href],area[href]").map((link) => ({
    url: URL.parse(attribute(link, "href"), link.baseURI)?.href ?? "",
    words: [link, ...link.querySelectorAll("[alt],[aria-label]")]
      .flatMap((each) => ["aria-label", "title", "alt"].map((name) => attribute(each, name)))
      .concat(textOf(link))
      .join(" "),
    acts: link.matches("[download],[data-method],[data-turbo-method],[data-confirm],[data-turbo-confirm]"),
  }));
}
