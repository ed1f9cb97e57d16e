import { closest, native, parentOf } from "../dom";
import { attribute, elementAt, namedBy, textOf } from "./elements";

export function addressOf(id: number): string | undefined {
  const element = elementAt(id);
  const href = (closest(element, "[href]") ?? element.querySelector("[href]"))?.getAttribute("href");
  return typeof href === "string" ? (URL.parse(href, element.baseURI)?.href ?? href) : undefined;
}

/** The words that a reader can give with a link: https://www.w3.org/TR/WCAG22/#dfn-programmatically-determined-link-context */
export function contextOf(id: number): string {
  const link = elementAt(id);
  const isInline = (each: Element): boolean => /^(?:inline|contents)/.test(getComputedStyle(each).display);
  let block = parentOf(link);
  while (block && isInline(block)) block = parentOf(block);
  // The page's own box is no context, but a card's is, and so is the rest of the sentence in either.
  const isPage = !!block && native(block).matches("body,main,[role=main],nav,header,footer");
  const own = [...(native(block)?.childNodes ?? [])].filter(
    (node) =>
      !(node instanceof Element) ||
      (!native(node).matches("a[href],button,[role=button],script,style") && (!isPage || isInline(node))),
  );
  const outer = closest(link, "li,dd,tr,[role=listitem],[role=row],article,figure");
  const around = outer ? textOf(outer).replace(textOf(link), "") : "";
  const told = [...namedBy(link, "aria-describedby").map(textOf), attribute(link, "title")];
  return [...own.filter((node) => !(node instanceof Comment)).map(textOf), around, ...told].join(" ");
}
