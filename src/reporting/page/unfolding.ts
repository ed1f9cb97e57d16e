// Runs in the report.

/** A large report keeps folded steps in noscript elements, which a browser that runs scripts passes over as text. */
export function installUnfolding(): void {
  const build = (within: ParentNode): void => {
    for (const kept of within.querySelectorAll("noscript")) kept.outerHTML = kept.textContent ?? "";
  };
  document.addEventListener("toggle", ({ target }) => build(target as Element), true);
  addEventListener("beforeprint", () => {
    for (const scenario of document.querySelectorAll(".scenario:not([hidden])")) build(scenario);
  });
}
