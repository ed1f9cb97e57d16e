import { childrenOf, matches, native, tagOf } from "../dom";

/** The text that is not hidden from a reader, with a space around each block. It leaves out what fits `except`. */
export function textOf(node: Node, except?: string): string {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
  const { display, visibility } = getComputedStyle(node);
  if (display === "none" || visibility === "hidden" || matches(node, "[aria-hidden=true], [inert]")) return "";
  // What a reader says in place of the content.
  const label = matches(node, "a, button, img, [role=img]") && (native(node).ariaLabel || node.getAttribute("alt"));
  const children = childrenOf(node).filter((child) => !(except && child instanceof Element && matches(child, except)));
  const text = label ? ` ${label} ` : children.map((child) => textOf(child, except)).join("");
  return display === "inline" && tagOf(node) !== "br" ? text : ` ${text} `;
}
