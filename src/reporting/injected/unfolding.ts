// A large report keeps folded steps in noscript elements, which a browser that runs scripts passes over as text.
import { all, onClick } from "./page";

export function installUnfolding(): void {
  document.addEventListener("toggle", ({ target }) => build(target as Element), true);
  addEventListener("beforeprint", () => all(".scenario:not([hidden])").forEach(build));
  // For a pointer. The keyboard has the summary beside it.
  onClick(
    ".scenario > h3",
    (title) => getSelection()?.isCollapsed && title.nextElementSibling?.toggleAttribute("open"),
  );
}

export function unfold(scenario: Element): void {
  build(scenario);
  scenario.querySelector("details")?.setAttribute("open", "");
}

/** The scenario's steps, without putting them into the page. */
export function peekInto(scenario: Element): ParentNode[] {
  const kept = scenario.querySelector("noscript")?.textContent?.replace(/ src="[^"]*"/g, "");
  return kept ? [scenario, Object.assign(document.createElement("template"), { innerHTML: kept }).content] : [scenario];
}

function build(within: ParentNode): void {
  for (const kept of all("noscript", within)) kept.outerHTML = kept.textContent ?? "";
}
