// Runs in the report.

export function installFilters(): void {
  const form = document.querySelector("form");
  const shown = document.getElementById("shown");
  if (!form || !shown) return;
  const scenarios = Array.from(document.querySelectorAll<HTMLElement>(".scenario"));
  const fold = (text: string): string => text.normalize("NFKC").toLowerCase();
  const chosen = (id: string): string => form.querySelector<HTMLInputElement>(`#${id}`)?.value ?? "";
  const textOf = (scenario: Element): string => {
    const kept = scenario.querySelector("noscript")?.textContent;
    if (!kept) return scenario.textContent ?? "";
    const decoder = Object.assign(document.createElement("template"), { innerHTML: kept.replace(/<[^>]*>/g, "") });
    return `${scenario.querySelector("h3")?.textContent} ${decoder.content.textContent}`;
  };
  let texts: string[] | undefined;
  let timer: number | undefined;

  const apply = (): void => {
    const [status, tag, words] = [chosen("status"), chosen("tag"), fold(chosen("text")).split(/\s+/)];
    texts ??= scenarios.map((scenario) => fold(textOf(scenario)));
    for (const [index, scenario] of scenarios.entries()) {
      const fits =
        (!status || scenario.dataset.status === status) &&
        (!tag || scenario.dataset.tags?.split(" ").includes(tag)) &&
        words.every((word) => texts?.[index]?.includes(word));
      scenario.hidden = !fits;
    }
    for (const section of document.querySelectorAll("section")) {
      section.hidden = !section.querySelector(".scenario:not([hidden])");
    }
    const count = scenarios.filter((scenario) => !scenario.hidden).length;
    shown.textContent = `Showing ${count} of ${scenarios.length} ${scenarios.length === 1 ? "scenario" : "scenarios"}`;
  };

  // The pause keeps a screen reader from saying the count at every key.
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = window.setTimeout(apply, 200);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.hidden = false;
}
