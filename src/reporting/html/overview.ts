// The top of a report: the counts, what the runs were, and what changed between them.
import { READERS } from "../../readers/catalogue";
import type { Matrix } from "../../readers/matrix";
import { CHANGES, type Comparison, describeChange, MARK_WORDS } from "../comparing/comparison";
import { OUTCOMES, type Run, withOutcome } from "../run";
import { type Content, cellLabel, html, type Markup, tableHead } from "./markup";
import { status } from "./step";

const MOST_LISTED = 5;

/** The address that sets the status filter. It is the id of the status's section too, for a page without scripts. */
export function filterFor(state: string): string {
  return `status=${state}`;
}

export function tile(state: string, words: string, count: number): Markup {
  const content = html`<b>${count.toLocaleString("en")}</b> <span>${words}</span>`;
  return html`<li class="${count ? state : "none"}">${count ? html`<a href="#${filterFor(state)}">${content}</a>` : html`<span>${content}</span>`}</li>`;
}

export function runFacts(run: Run): Markup {
  const facts = Object.entries(factsOf(run)).filter(([, value]) => value);
  return html`<ul class="facts">${facts.map(([term, value]) => html`<li>${term}: <b>${value}</b></li>`)}</ul>`;
}

export function runsTable(runs: Run[]): Markup {
  const columns = ["Reader", "Browser", "System", "Started"] as const;
  const rows = runs.map((run) => {
    const counts = OUTCOMES.flatMap((outcome) => {
      const { length } = withOutcome(run.scenarios, outcome);
      return length ? html`<span class="count">${length.toLocaleString("en")} ${status(outcome)}</span> ` : [];
    });
    const facts = columns.map((column) => html`<td>${cellLabel(column)}${factsOf(run)[column] || "Not known"}</td>`);
    return html`<tr><th scope="row">${run.label}</th><td>${counts}</td>${facts}</tr>`;
  });
  return html`<table class="stacks runs"><caption>The runs. “Now” is what came after ${runs[0]?.label}.</caption>${tableHead(["Run", "Scenarios", ...columns])}<tbody>${rows}</tbody></table>`;
}

/** `ids` are the anchors of the comparisons. */
export function changeList(comparisons: Comparison[], ids: string[]): Content {
  const lists = CHANGES.flatMap((mark) => {
    const members = [...comparisons.entries()].filter(([, { marks }]) => marks[0] === mark);
    const items = members
      .slice(0, MOST_LISTED)
      .map(([at, each]) => html`<li><a href="#${ids[at]}">${each.scenario.name}</a>: ${describeChange(each)}</li>`);
    const rest =
      members.length > MOST_LISTED &&
      html`<li><a href="#${filterFor(mark)}">All ${members.length} under “${MARK_WORDS[mark]}”</a></li>`;
    return members.length
      ? html`<dt class="${mark}"><span class="status">${MARK_WORDS[mark]}</span></dt><dd><ul>${items}${rest}</ul></dd>`
      : [];
  });
  return lists.length > 0 && html`<h2>What changed</h2><dl class="changes">${lists}</dl>`;
}

export function notices(runs: Run[]): Content {
  return runs.map(({ label, problems, standIns }) => {
    const prefix = runs.length > 1 && html`<b>${label}:</b> `;
    return [
      problems.map((problem) => html`<p class="notice lines untested">${prefix}${problem}</p>`),
      standIns.map((standIn) => html`<p class="notice">${prefix}${standIn}</p>`),
    ];
  });
}

function factsOf({ matrices, started, finished, shard }: Run): Record<string, string> {
  const list = (describe: (matrix: Matrix) => string): string => [...new Set(matrices.map(describe))].join("; ");
  const seconds = started && finished ? (finished - started) / 1000 : undefined;
  return {
    Shard: shard ? `${shard.index} of ${shard.total}` : "",
    Reader: list(
      ({ reader, readerVersion }) => `${reader} ${readerVersion}${READERS[reader]?.simulated ? " (simulated)" : ""}`,
    ),
    Browser: list(({ browser, browserVersion }) => `${browser} ${browserVersion}`),
    System: list(({ os }) => os),
    Started: started ? `${new Date(started).toISOString().slice(0, 16).replace("T", " ")} UTC` : "",
    Took: seconds === undefined ? "" : seconds < 120 ? `${seconds.toFixed(1)} s` : `${Math.round(seconds / 60)} min`,
  };
}
