// Finds a phrase within one step, announcement or message, and opens its scenario there.
import { all } from "./page";
import { peekInto, unfold } from "./unfolding";

const SEARCHED =
  ".name, .where, .words, .argument, .speech q, .note, .lines, .problem > pre, .findings td > div, .remarks li";
const MOST_OPENED = 25;

const texts = new WeakMap<Element, string>();
let opened: HTMLDetailsElement[] = [];

function fold(text: string | null): string {
  return (text ?? "")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[“”]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/[\s,]+/g, " ")
    .trim();
}

/** The last word may be half typed, but "1 tool" is not in "21 tools". */
export function toPattern(query: string): RegExp | undefined {
  const source = fold(query).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return source ? new RegExp(`${/^\d/.test(source) ? "(?<!\\d\\.?)" : ""}${source}`) : undefined;
}

export function holds(scenario: Element, pattern: RegExp): boolean {
  if (!texts.has(scenario)) {
    const parts = peekInto(scenario).flatMap((part) => all(SEARCHED, part));
    texts.set(scenario, parts.map(({ textContent }) => fold(textContent)).join("\n"));
  }
  return pattern.test(texts.get(scenario) ?? "");
}

/** Marks the hits, in place of the last search's, and gives the first. */
export function showHits(scenarios: Element[], pattern: RegExp | undefined): HTMLElement | undefined {
  for (const hit of all(".hit")) hit.classList.remove("hit");
  for (const details of opened) details.open = false;
  opened = [];
  if (!pattern) return undefined;
  const hits = scenarios.slice(0, MOST_OPENED).flatMap((scenario) => {
    const folded = (): HTMLDetailsElement[] => all<HTMLDetailsElement>("details:not([open])", scenario);
    if (folded()[0]?.parentNode === scenario) opened.push(folded()[0] as HTMLDetailsElement);
    unfold(scenario);
    const found = all(SEARCHED, scenario).filter(({ textContent }) => pattern.test(fold(textContent)));
    opened.push(...folded().filter((details) => found.some((hit) => details.contains(hit))));
    return found;
  });
  for (const details of opened) details.open = true;
  for (const hit of hits) hit.classList.add("hit");
  return hits[0];
}
