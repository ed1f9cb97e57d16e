// One scenario: alone, or in several runs side by side.
import { type Comparison, DIFFERENCE_WORDS, type Difference, type StepRow } from "../comparison";
import { countOf, OUTCOME_WORDS, type Scenario, type Step } from "../run";
import { type Content, html, type Markup, unseen } from "./markup";
import { cellLabel, PAUSE, type PictureBudget, status, stepArgument, stepResult, stepWords, tableHead } from "./step";

const MOST_EXTRAS = 12;

export interface Placing {
  /** What the status filter knows it by. */
  state: string;
  isOpen: boolean;
  /** Its steps are built only when it is unfolded. */
  isDeferred: boolean;
  /** It is not under its feature's heading. */
  namesFeature: boolean;
  budget: PictureBudget;
}

export function scenarioCard(scenario: Scenario, placing: Placing): Markup {
  const steps = scenario.steps.map(
    (step) =>
      html`<li class="${step.outcome}"><p class="step">${status(step.outcome)}${PAUSE}${stepWords(step)}</p>${stepArgument(step)}${stepResult(step, placing.budget)}</li>`,
  );
  const body = html`${speakButton(scenario)}<ol class="steps">${steps}</ol>`;
  const attempt = scenario.attempt > 1 && html` <span class="mark">on attempt ${scenario.attempt}</span>`;
  return card(
    scenario,
    html`${status(scenario.outcome)}${PAUSE}<span>${scenario.name}${attempt}</span>`,
    body,
    placing,
  );
}

export function comparisonCard(
  { scenario, sides, rows, difference }: Comparison,
  labels: string[],
  placing: Placing,
): Markup {
  const verdicts = sides.map(
    (side, run) =>
      html`<td>${cellLabel(labels[run] ?? "")}${side ? [status(side.outcome), speakButton(side, labels[run], run)] : "Not in this run"}</td>`,
  );
  const body = html`<table class="stacks sides"><caption class="unseen">Steps in each run</caption>${tableHead(["Step", ...labels])}<tbody><tr><th scope="row">Whole scenario</th>${verdicts}</tr>${rows.map((row) => stepRow(row, labels, placing.budget))}</tbody></table>`;
  const shared =
    difference === "same" && html` <span class="mark">${OUTCOME_WORDS[scenario.outcome]} in every run</span>`;
  return card(
    scenario,
    html`${differenceMark(difference)}${PAUSE}<span>${scenario.name}${shared}</span>`,
    body,
    placing,
  );
}

function card(
  scenario: Scenario,
  title: Markup,
  body: Markup,
  { state, isOpen, isDeferred, namesFeature }: Placing,
): Markup {
  const { name, feature, uri, line, tags, steps } = scenario;
  const where = html`<p class="where">${namesFeature && `${feature}, `}${uri}:${line}${tags.map((tag) => html` <span class="tag">${tag}</span>`)}</p>`;
  return html`<div class="scenario ${state}" data-status="${state}" data-tags="${tags.join(" ")}"><h3>${title}</h3><details${isOpen && " open"}><summary>${countOf(steps.filter((step) => !step.isHook).length, "step")}${unseen(` of ${name}`)}</summary>${isDeferred && !isOpen ? html`<noscript>${where}${body}</noscript>` : [where, body]}</details></div>\n`;
}

function speakButton({ name, steps }: Scenario, label?: string, run?: number): Content {
  if (!steps.some(({ speech }) => speech.length)) return false;
  return html`<button type="button" class="speak" aria-pressed="false" data-run="${run}">Speak transcript${unseen(` of ${name}${label ? ` in ${label}` : ""}`)}</button>`;
}

function differenceMark(difference: Difference): Markup {
  return html`<span class="status ${difference}">${DIFFERENCE_WORDS[difference]}</span>`;
}

function stepRow({ step, sides, difference, extras }: StepRow, labels: string[], budget: PictureBudget): Markup {
  const cell = (side: Step | undefined, run: number): Markup => {
    const extra = extras[run] ?? [];
    const listed =
      extra.slice(0, MOST_EXTRAS).join(", ") +
      (extra.length > MOST_EXTRAS ? ` and ${extra.length - MOST_EXTRAS} more` : "");
    const content = side
      ? [
          status(side.outcome),
          stepResult(side, budget),
          listed && html`<p class="extra"><b>Not said in every run:</b> ${listed}</p>`,
        ]
      : html`<span class="note">Not in this run</span>`;
    return html`<td data-run="${run}" class="${side?.outcome}">${cellLabel(labels[run] ?? "")}${content}</td>`;
  };
  const mark = difference !== "same" && html`<p>${differenceMark(difference)}</p>`;
  return html`<tr class="${difference}"><th scope="row">${mark}${stepWords(step)}${stepArgument(step)}</th>${sides.map(cell)}</tr>`;
}
