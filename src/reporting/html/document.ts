// The whole of transcript.html. It needs no other file, and can be read without its script.
import { createHash } from "node:crypto";
import { VERSION } from "../../version";
import { compare, describeComparison, MARK_WORDS, MARKS } from "../comparing/comparison";
import { enhanceReport } from "../injected/report";
import { OUTCOME_WORDS, OUTCOMES, type Run, type Scenario, verdictOf } from "../run";
import { type Content, html, Markup } from "./markup";
import { changeList, filterFor, notices, runFacts, runsTable, tile } from "./overview";
import { comparisonCard, type Placing, scenarioCard } from "./scenario";
import { PictureBudget } from "./step";
import { STYLE } from "./style";

/** Later scenarios that need attention start folded. */
const MOST_OPEN = 25;
/** Up to this many scenarios, all steps are in the page, where the browser's own search finds them. */
const MOST_BUILT = 200;
const SCRIPT = `(${enhanceReport})();`;
/** These have a tile only when some scenario has them. */
const RARE_STATES = ["known", "now-untested", "otherwise"];

interface Entry {
  scenario: Scenario;
  id: string;
  /** It is listed under the first, and the status filter finds it by any. */
  states: [string, ...string[]];
  render(placing: Placing): Markup;
}

interface Page {
  headline: string;
  tone: string;
  overview: Content;
  /** Each state that an entry can have, with its words. */
  states: [string, string][];
  /** The states whose entries come first, each under its own heading. */
  leading: readonly string[];
  entries: Entry[];
}

export function renderReport(runs: Run[]): string {
  const [only] = runs;
  const page = only && runs.length === 1 ? singlePage(only) : comparisonPage(runs);
  const hash = createHash("sha256").update(SCRIPT).digest("base64");
  const tiles = page.states.map(([state, words]) => {
    const { length } = page.entries.filter(({ states }) => states.includes(state));
    return (length > 0 || !RARE_STATES.includes(state)) && tile(state, words, length);
  });
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<title>${page.headline} - Earshot report</title><style>${new Markup(STYLE)}</style></head><body>
<header class="${page.tone}"><p class="brand">${LOGO}Earshot report</p><h1>${page.headline}</h1>
<ul class="tally">${tiles}</ul>${notices(runs)}${page.overview}</header>
<main${page.entries.length > MOST_BUILT && html` class="large"`}>${page.entries.length > 0 ? [filters(page), sections(page)] : html`<p>No scenario ran.</p>`}</main>
<footer><p>Made by Earshot ${VERSION}. Speech is quoted as the reader gave it, with secrets masked.</p><p id="told" class="unseen" role="status"></p></footer>
<script>${new Markup(SCRIPT)}</script></body></html>
`.source;
}

const LOGO = html`<svg aria-hidden="true" viewBox="0 0 24 24"><path d="M4 10v4M9.3 6v12M14.7 3v18M20 9v6"/></svg>`;

function singlePage(run: Run): Page {
  const { text, outcome } = verdictOf(run);
  const ids = anchorsOf(run.scenarios);
  return {
    headline: text,
    tone: outcome,
    overview: runFacts(run),
    states: OUTCOMES.map((each) => [each, OUTCOME_WORDS[each]]),
    leading: ["failed", "untested", "known"],
    entries: run.scenarios.map((scenario, index) => ({
      scenario,
      id: ids[index] as string,
      states: [scenario.outcome],
      render: (placing) => scenarioCard(scenario, run, placing),
    })),
  };
}

function comparisonPage(runs: Run[]): Page {
  const comparisons = compare(runs);
  const ids = anchorsOf(comparisons.map(({ scenario }) => scenario));
  const has = (mark: string): boolean => comparisons.some(({ marks }) => marks.some((each) => each === mark));
  const isIncomplete = runs.some(({ problems }) => problems.length);
  return {
    headline: describeComparison(comparisons, runs),
    tone:
      ["now-fails", "never"].find(has) ??
      (isIncomplete ? "untested" : (["now-untested", "speech-changed", ...MARKS].find(has) ?? "same")),
    overview: [changeList(comparisons, ids), runsTable(runs)],
    states: MARKS.map((mark) => [mark, MARK_WORDS[mark]]),
    leading: MARKS.slice(0, -1),
    entries: comparisons.map((comparison, index) => ({
      scenario: comparison.scenario,
      id: ids[index] as string,
      states: comparison.marks,
      render: (placing) => comparisonCard(comparison, runs, placing),
    })),
  };
}

/** Scenarios of different runs, or rows whose cells are masked, may share a key. */
function anchorsOf(scenarios: Scenario[]): string[] {
  const seen = new Set<string>();
  return scenarios.map(({ key }, index) => (seen.size < seen.add(key).size ? `s-${key}` : `s-${key}-${index}`));
}

function filters({ states, entries }: Page): Markup {
  const tags = [...new Set(entries.flatMap(({ scenario }) => scenario.tags))].sort();
  const select = (name: string, label: string, options: [string, string][]): Markup =>
    html`<div><label for="${name}">${label}</label><select id="${name}"><option value="">All</option>${options.map(([value, words]) => html`<option value="${value}">${words}</option>`)}</select></div>`;
  const tagOptions = tags.map((tag): [string, string] => [tag, tag]);
  return html`<form role="search" aria-label="Scenarios" autocomplete="off" hidden><div class="wide"><label for="text">Search steps and speech</label><input id="text" type="search"></div>${select("status", "Status", states)}${tags.length > 0 && select("tag", "Tag", tagOptions)}<button type="reset">Clear filters</button><p id="shown" role="status"></p></form>`;
}

function sections({ states, leading, entries }: Page): Markup[] {
  const budget = new PictureBudget();
  const groups = new Map<string, { title: string; members: Entry[] }>(
    states.flatMap(([state, title]) => (leading.includes(state) ? [[state, { title, members: [] }]] : [])),
  );
  for (const entry of entries) {
    const key = leading.includes(entry.states[0]) ? entry.states[0] : `feature ${entry.scenario.uri}`;
    const group = groups.get(key) ?? { title: `Feature: ${entry.scenario.feature}`, members: [] };
    group.members.push(entry);
    groups.set(key, group);
  }
  let opened = 0;
  const anchored = new Set<string>();
  return [...groups].flatMap(([key, { title, members }]) => {
    const leads = leading.includes(key);
    const anchors = [...new Set(members.flatMap((entry) => entry.states))]
      .filter((state) => anchored.size < anchored.add(state).size)
      .map((state) => html`<span id="${filterFor(state)}"></span>`);
    const cards = members.map(({ render, id, states }) =>
      render({
        budget,
        id,
        states,
        isDeferred: entries.length > MOST_BUILT,
        namesFeature: leads,
        isOpen: leads && key !== "known" ? ++opened <= MOST_OPEN : entries.length === 1,
      }),
    );
    return members.length ? html`<section>${anchors}<h2>${title}</h2>\n${cards}</section>` : [];
  });
}
