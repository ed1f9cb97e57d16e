// A step's failure, and an audit's findings and advice.
import { describeCriterion } from "../../audit/finding";
import type { SavedFinding } from "../record";
import { countOf, type Problem } from "../run";
import { type Content, cellLabel, html, type Markup, tableHead } from "./markup";

const MATRIX_LINE = /^[\w-]+ [^,]+, \w+ \d+, \w+ [^,]+$/;

const TITLES: Record<Problem["kind"], string> = {
  "wrong speech": "Not as expected",
  "could not test": "Could not test: this says nothing about the page",
  "issue gone": "The known issue is gone",
  error: "The step threw an error",
};

/** For wrong speech. The first that fits its message is taken. */
const SPEECH_TITLES: [RegExp, string][] = [
  [/^Expected (?:to find|to reach) /, "Did not find it"],
  [/^Expected focus /, "Focus was in the wrong place"],
  [/^Expected (?:not to hear|to hear nothing) /, "Heard what should not be said"],
  [/^Heard nothing/m, "Heard nothing"],
  [/^(?:Heard |Lines marked )/m, "Heard the wrong thing"],
];

/** `place` is the step's own file and line. */
export function problemBox(problem: Problem, place: string): Markup {
  return html`<div class="problem"><p class="kind">${titleOf(problem)}</p>${explanation(problem)}<p class="where">At ${place}</p></div>`;
}

export function adviceBox(advice: SavedFinding[]): Markup {
  return html`<details class="advice"><summary>${countOf(advice.length, "piece")} of advice, which fails nothing</summary>${findingsTable("Advice", advice)}</details>`;
}

function titleOf({ kind, message, findings }: Problem): string {
  if (findings.length) return `Found ${countOf(findings.length, "fault")}`;
  return (kind === "wrong speech" && SPEECH_TITLES.find(([sign]) => sign.test(message))?.[1]) || TITLES[kind];
}

/** Our messages say what was expected, then what was heard, then why, and end with the matrix. */
function explanation({ kind, message, findings }: Problem): Content {
  if (kind === "error") return html`<pre>${message}</pre>`;
  if (kind !== "wrong speech") return html`<p class="lines">${message.replace(/^Could not test: /, "")}</p>`;
  const [first = "", ...rest] = message
    .split("\n")
    .filter((line, index, all) => index < all.length - 1 || !MATRIX_LINE.test(line));
  if (findings.length) {
    const notes = rest.filter((line) => !/^\d+\. /.test(line)).map((line) => html`<p class="lines">${line}</p>`);
    return [html`<p class="lines">${first}</p>`, findingsTable("Findings", findings), notes];
  }
  const isHeard = (line: string): boolean => /^(?:Heard |The nearest |It announced |Lines marked |[-+ ] )/.test(line);
  const sections = {
    [first.startsWith("Expected ") ? "Expected" : "Problem"]: [
      first.replace(/^Expected (.)/, (_, letter) => letter.toUpperCase()),
    ],
    Heard: rest.filter(isHeard).map((line) => line.replace(/^Heard (?=")/, "").replace(/^Heard nothing/, "Nothing")),
    Why: rest.filter((line) => !isHeard(line)),
  };
  const entries = Object.entries(sections).filter(([, lines]) => lines.length);
  return html`<dl>${entries.map(([term, lines]) => html`<dt>${term}</dt><dd class="lines">${lines.join("\n")}</dd>`)}</dl>`;
}

function findingsTable(caption: string, findings: SavedFinding[]): Markup {
  const columns = ["Problem", "Heard", "Place", "Criterion"];
  const rows = findings.map(({ problem, heard, isSpeechUnknown, place, criterion, level, rule, remedy, steps }) => {
    const cells = [
      [
        html`<b>${problem}</b>`,
        remedy && html`<p>To fix it: ${remedy}</p>`,
        !!steps?.length && html`<p>To hear it:</p><pre>${steps.join("\n")}</pre>`,
      ],
      heard ? html`<q>${heard}</q>` : isSpeechUnknown ? "Not known" : "Nothing",
      html`<code>${place}</code>`,
      [describeCriterion(criterion), level && ` (${level})`, rule && html`<p>Rule: <code>${rule}</code></p>`],
    ];
    return html`<tr>${cells.map((cell, index) => html`<td>${cellLabel(columns[index] ?? "")}<div>${cell}</div></td>`)}</tr>`;
  });
  return html`<div class="fitted"><table class="findings"><caption class="unseen">${caption}</caption>${tableHead(columns)}<tbody>${rows}</tbody></table></div>`;
}
