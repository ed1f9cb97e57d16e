// The address holds the filters and the scenario that is linked to: "#s-1a2b&status=failed&text=saved". The form and
// the list both follow it, so they agree after Back too. A fragment is safe to change where a query may be signed.
import { all, onClick } from "./page";
import { holds, showHits, toPattern } from "./search";
import { unfold } from "./unfolding";

type Field = HTMLInputElement | HTMLSelectElement;

/** The pause keeps a screen reader from saying the count at every key. */
const TYPING_MS = 200;

export function installFilters(): void {
  const form = document.querySelector("form");
  const shown = document.getElementById("shown");
  if (!form || !shown) return;
  const [fields, scenarios] = [all<Field>("input, select", form), all(".scenario")];
  const chosen = (id: string): string => fields.find((field) => field.id === id)?.value ?? "";
  let timer: number | undefined;

  /** Gives the first hit of the search. */
  const apply = (): HTMLElement | undefined => {
    clearTimeout(timer);
    const [status, tag, pattern] = [chosen("status"), chosen("tag"), toPattern(chosen("text"))];
    for (const scenario of scenarios) {
      const has = (list: string | undefined, value: string): boolean => !value || !!list?.split(" ").includes(value);
      const fits = has(scenario.dataset.status, status) && has(scenario.dataset.tags, tag);
      scenario.hidden = !fits || (!!pattern && !holds(scenario, pattern));
    }
    for (const section of all("section")) section.hidden = !section.querySelector(".scenario:not([hidden])");
    for (const tile of all(".tally a"))
      tile.ariaCurrent = tile.getAttribute("href") === `#status=${status}` ? "true" : null;
    const listed = scenarios.filter(({ hidden }) => !hidden);
    const count = `Showing ${listed.length} of ${scenarios.length} ${scenarios.length === 1 ? "scenario" : "scenarios"}`;
    if (shown.textContent !== count && (shown.textContent || fields.some(({ value }) => value)))
      shown.textContent = count;
    return showHits(listed, pattern);
  };

  const filtersAsText = (): string =>
    String(new URLSearchParams(fields.flatMap(({ id, value }) => (value ? [[id, value]] : []))));

  const followForm = (): HTMLElement | undefined => {
    const hit = apply();
    history.replaceState(null, "", filtersAsText() ? `#${filtersAsText()}` : location.href.split("#")[0]);
    return hit;
  };

  const followAddress = (): void => {
    const given = new URLSearchParams(location.hash.slice(1));
    for (const field of fields) {
      field.value = given.get(field.id) ?? "";
      // A select has no value when it lacks the option.
      field.value ||= "";
    }
    const hit = apply();
    const linked = scenarios.find(({ id }) => given.has(id));
    if (linked) unfold(linked);
    const place =
      linked?.querySelector("h3") ?? hit ?? (chosen("status") ? all("section:not([hidden]) > h2")[0] : undefined);
    if (place) goTo(place);
  };

  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      const hit = followForm();
      // In a small window the form would scroll away from the person who is typing in it.
      if (getComputedStyle(form).position === "sticky") hit?.scrollIntoView({ block: "nearest" });
    }, TYPING_MS);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const hit = followForm();
    if (hit) goTo(hit);
  });
  form.addEventListener("reset", () => setTimeout(followForm));
  // Following a scenario's own link should not change the list around it.
  onClick(".permalink", (link) => {
    link.setAttribute("href", [`#${link.closest(".scenario")?.id}`, filtersAsText()].filter(Boolean).join("&"));
  });
  addEventListener("hashchange", followAddress);
  addEventListener("pageshow", ({ persisted }) => persisted || followAddress());
  form.hidden = false;
}

function goTo(element: HTMLElement): void {
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block: element.matches("h2, h3") ? "start" : "center" });
}
