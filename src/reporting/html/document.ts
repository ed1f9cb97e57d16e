// The whole of transcript.html. It needs no other file, and its script only adds the filters and the speak buttons.
import { createHash } from "node:crypto";
import { READERS } from "../../readers/catalogue";
import type { Matrix } from "../../readers/matrix";
import { VERSION } from "../../version";
import { compare, DIFFERENCE_WORDS, DIFFERENCES, describeComparison } from "../comparison";
import { installFilters } from "../page/filters";
import { installSpeaking } from "../page/speaking";
import { installUnfolding } from "../page/unfolding";
import { needsAttention, OUTCOME_WORDS, OUTCOMES, type Run, type Scenario, verdictOf, withOutcome } from "../run";
import { type Content, html, Markup } from "./markup";
import { comparisonCard, type Placing, scenarioCard } from "./scenario";
import { cellLabel, PictureBudget, status, tableHead } from "./step";
import { STYLE } from "./style";

/** Later scenarios that need attention start folded. */
const MOST_OPEN = 25;
/** Up to this many scenarios, all steps are in the page, where the browser's own search finds them. */
const MOST_BUILT = 200;
const SCRIPT = `(${installFilters})();(${installSpeaking})();(${installUnfolding})();`;

interface Entry {
  scenario: Scenario;
  state: string;
  render(placing: Placing): Markup;
}

interface Page {
  headline: string;
  tone: string;
  facts: Content;
  /** Each state that an entry can have, with its words. */
  states: [string, string][];
  /** The states whose entries come first, each under its own heading. */
  leading: string[];
  entries: Entry[];
}

export function renderReport(runs: Run[]): string {
  const [only] = runs;
  const page = only && runs.length === 1 ? singlePage(only) : comparisonPage(runs);
  const hash = createHash("sha256").update(SCRIPT).digest("base64");
  const tally = page.states.map(([state, words]) => {
    const count = page.entries.filter((entry) => entry.state === state).length;
    return html`<li class="${count ? state : "none"}"><b>${count.toLocaleString("en")}</b> ${words}</li>`;
  });
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<title>${page.headline} - Earshot report</title><style>${new Markup(STYLE)}</style></head><body>
<header class="${page.tone}"><p class="brand">${LOGO}Earshot report</p><h1>${page.headline}</h1>
<ul class="tally">${tally}</ul>${page.facts}${notices(runs)}</header>
<main${page.entries.length > MOST_BUILT && html` class="large"`}>${page.entries.length > 0 ? [filters(page), sections(page)] : html`<p>No scenario ran.</p>`}</main>
<footer><p>Made by Earshot ${VERSION}. Speech is quoted as the reader gave it, with secrets masked.</p></footer>
<script>${new Markup(SCRIPT)}</script></body></html>
`.source;
}

const LOGO = html`<svg aria-hidden="true" viewBox="0 0 24 24"><path d="M4 10v4M9.3 6v12M14.7 3v18M20 9v6"/></svg>`;

function singlePage(run: Run): Page {
  const { text, outcome } = verdictOf(run);
  const facts = Object.entries(factsOf(run)).filter(([, value]) => value);
  return {
    headline: text,
    tone: outcome,
    facts: html`<ul class="facts">${facts.map(([term, value]) => html`<li>${term}: <b>${value}</b></li>`)}</ul>`,
    states: OUTCOMES.map((each) => [each, OUTCOME_WORDS[each]]),
    leading: OUTCOMES.filter((each) => needsAttention({ outcome: each }) || each === "known"),
    entries: run.scenarios.map((scenario) => ({
      scenario,
      state: scenario.outcome,
      render: (placing) => scenarioCard(scenario, placing),
    })),
  };
}

function comparisonPage(runs: Run[]): Page {
  const comparisons = compare(runs);
  const labels = runs.map(({ label }) => label);
  const columns = ["Reader", "Browser", "System", "Started"] as const;
  const rows = runs.map((run) => {
    const counts = OUTCOMES.flatMap((outcome) => {
      const { length } = withOutcome(run.scenarios, outcome);
      return length ? html`<span class="count">${length.toLocaleString("en")} ${status(outcome)}</span> ` : [];
    });
    const facts = columns.map((column) => html`<td>${cellLabel(column)}${factsOf(run)[column] || "Not known"}</td>`);
    return html`<tr><th scope="row">${run.label}</th><td>${counts}</td>${facts}</tr>`;
  });
  const isTroubled = (state: string, { outcome }: Scenario): boolean => state === "same" && needsAttention({ outcome });
  const entries = comparisons.map(
    (comparison): Entry => ({
      scenario: comparison.scenario,
      state: isTroubled(comparison.difference, comparison.scenario) ? "failed" : comparison.difference,
      render: (placing) => comparisonCard(comparison, labels, placing),
    }),
  );
  const states = DIFFERENCES.map((each): [string, string] => [each, DIFFERENCE_WORDS[each]]).toSpliced(-1, 0, [
    "failed",
    "Passed in no run",
  ]);
  return {
    headline: describeComparison(comparisons),
    tone: states.find(([state]) => entries.some((entry) => entry.state === state))?.[0] ?? "same",
    facts: html`<table class="stacks runs"><caption class="unseen">The runs</caption>${tableHead(["Run", "Scenarios", ...columns])}<tbody>${rows}</tbody></table>`,
    states,
    leading: states.slice(0, -1).map(([state]) => state),
    entries,
  };
}

function factsOf({
  matrices,
  started,
  finished,
}: Run): Record<"Reader" | "Browser" | "System" | "Started" | "Took", string> {
  const list = (describe: (matrix: Matrix) => string): string => [...new Set(matrices.map(describe))].join("; ");
  const seconds = started && finished ? (finished - started) / 1000 : undefined;
  return {
    Reader: list(
      ({ reader, readerVersion }) => `${reader} ${readerVersion}${READERS[reader]?.simulated ? " (simulated)" : ""}`,
    ),
    Browser: list(({ browser, browserVersion }) => `${browser} ${browserVersion}`),
    System: list(({ os }) => os),
    Started: started ? `${new Date(started).toISOString().slice(0, 16).replace("T", " ")} UTC` : "",
    Took: seconds === undefined ? "" : seconds < 120 ? `${seconds.toFixed(1)} s` : `${Math.round(seconds / 60)} min`,
  };
}

function notices(runs: Run[]): Content {
  return runs.map(({ label, problems, standIns }) => {
    const prefix = runs.length > 1 && html`<b>${label}:</b> `;
    return [
      problems.map((problem) => html`<p class="notice lines untested">${prefix}${problem}</p>`),
      standIns.map((standIn) => html`<p class="notice">${prefix}${standIn}</p>`),
    ];
  });
}

function filters({ states, entries }: Page): Markup {
  const tags = [...new Set(entries.flatMap(({ scenario }) => scenario.tags))].sort();
  const select = (name: string, label: string, options: [string, string][]): Markup =>
    html`<div><label for="${name}">${label}</label><select id="${name}"><option value="">All</option>${options.map(([value, words]) => html`<option value="${value}">${words}</option>`)}</select></div>`;
  return html`<form role="search" aria-label="Scenarios" hidden><div class="wide"><label for="text">Search steps and speech</label><input id="text" type="search"></div>${select("status", "Status", states)}${
    tags.length > 0 &&
    select(
      "tag",
      "Tag",
      tags.map((tag) => [tag, tag]),
    )
  }<p id="shown" role="status"></p></form>`;
}

function sections({ states, leading, entries }: Page): Markup[] {
  const budget = new PictureBudget();
  const groups = new Map<string, { title: string; members: Entry[] }>(
    states.flatMap(([state, title]) => (leading.includes(state) ? [[state, { title, members: [] }]] : [])),
  );
  for (const entry of entries) {
    const key = leading.includes(entry.state) ? entry.state : `feature ${entry.scenario.uri}`;
    const group = groups.get(key) ?? { title: `Feature: ${entry.scenario.feature}`, members: [] };
    group.members.push(entry);
    groups.set(key, group);
  }
  let opened = 0;
  return [...groups].flatMap(([key, { title, members }]) => {
    const leads = leading.includes(key);
    const cards = members.map(({ render, state }) =>
      render({
        budget,
        state,
        isDeferred: entries.length > MOST_BUILT,
        namesFeature: leads,
        isOpen: leads ? ++opened <= MOST_OPEN : entries.length === 1,
      }),
    );
    return members.length ? html`<section><h2>${title}</h2>\n${cards}</section>` : [];
  });
}
