// One scenario: alone, or in several runs side by side.
import { type Comparison, MARK_WORDS, type Mark, type StepRow } from "../comparing/comparison";
import { describeForTicket } from "../plain-text";
import { countOf, OUTCOME_WORDS, type Run, type Scenario, type Step } from "../run";
import { type Content, cellLabel, html, type Markup, tableHead, unseen } from "./markup";
import { PAUSE, type PictureBudget, status, stepArgument, stepResult, stepWords } from "./step";

const MOST_REMARKS = 12;

export interface Placing {
  id: string;
  /** What the status filter knows it by. */
  states: string[];
  isOpen: boolean;
  /** Its steps are built only when it is unfolded. */
  isDeferred: boolean;
  /** It is not under its feature's heading. */
  namesFeature: boolean;
  budget: PictureBudget;
}

export function scenarioCard(scenario: Scenario, run: Run, placing: Placing): Markup {
  const { steps, outcome, attempt, knownIssue } = scenario;
  const items = steps.map(
    (step) =>
      html`<li class="${step.outcome}"><p class="step">${status(step.outcome)}${PAUSE}${stepWords(step)}</p>${stepArgument(step)}${stepResult(step, scenario, placing.budget)}</li>`,
  );
  const advice = steps.flatMap((step) => step.advice).length;
  const asides = [...(knownIssue?.tickets ?? []), attempt > 1 && `on attempt ${attempt}`, advice > 0 && "with advice"];
  const body = html`<ol class="steps">${items}</ol>`;
  return card(scenario, { mark: status(outcome), asides, tools: buttons(scenario, run), body }, placing);
}

export function comparisonCard({ scenario, sides, rows, marks }: Comparison, runs: Run[], placing: Placing): Markup {
  const labels = runs.map(({ label }) => label);
  const verdicts = runs.map((run, column) => {
    const side = sides[column];
    const content = side ? [status(side.outcome), html`<p class="tools">${buttons(side, run, column)}</p>`] : ABSENT;
    return html`<td>${cellLabel(run.label)}${content}</td>`;
  });
  const body = html`<table class="stacks sides"><caption class="unseen">Steps in each run</caption>${tableHead(["Step", ...labels])}<tbody><tr><th scope="row">Whole scenario</th>${verdicts}</tr>${rows.map((row) => stepRow(row, sides, labels, placing.budget))}</tbody></table>`;
  const [first, ...others] = marks;
  const asides =
    first === "same" ? [`${OUTCOME_WORDS[scenario.outcome]} in every run`] : others.map((each) => MARK_WORDS[each]);
  return card(scenario, { mark: markWords(first), asides, body }, placing);
}

const ABSENT = html`<span class="note">Not in this run</span>`;

interface Parts {
  mark: Markup;
  /** They follow the name. */
  asides: (string | false)[];
  tools?: Content;
  body: Markup;
}

function card(scenario: Scenario, { mark, asides, tools, body }: Parts, placing: Placing): Markup {
  const { name, feature, uri, line, tags, steps } = scenario;
  const { id, states, isOpen, isDeferred, namesFeature } = placing;
  const title = html`${mark}${PAUSE}<span><span class="name">${name}</span>${asides.map((aside) => aside && html` <span class="mark">(${aside})</span>`)}</span>`;
  const where = html`<p class="where">${namesFeature && `${feature}, `}${uri}:${line}${tags.map(tagMark)}</p>`;
  const link = html`<a class="permalink" href="#${id}" aria-label="Link to ${name}">Link</a>`;
  const content = html`<div class="top">${where}<p class="tools">${link}${tools}</p></div>${body}`;
  return html`<div class="scenario ${states[0]}" id="${id}" data-status="${states.join(" ")}" data-tags="${tags.join(" ")}"><h3>${title}</h3><details${isOpen && " open"}><summary>${countOf(steps.filter((step) => !step.isHook).length, "step")}${unseen(` of ${name}`)}</summary>${isDeferred && !isOpen ? html`<noscript>${content}</noscript>` : content}</details></div>\n`;
}

function tagMark(tag: string): Markup {
  const ticket = /^@known-issue:(https?:\/\/.+)$/i.exec(tag)?.[1];
  return ticket
    ? html` <a class="tag" href="${ticket}" rel="noreferrer">${tag}</a>`
    : html` <span class="tag">${tag}</span>`;
}

/** `column` is the run's place in a comparison. */
function buttons(scenario: Scenario, run: Run, column?: number): Content {
  const of = unseen(` of ${scenario.name}${column === undefined ? "" : ` in ${run.label}`}`);
  return [
    scenario.steps.some(({ speech }) => speech.length) &&
      html` <button type="button" class="speak" data-run="${column}"><span>Speak transcript</span>${of}</button>`,
    scenario.steps.some(({ problem }) => problem) &&
      html` <button type="button" class="copy" data-text="${describeForTicket(scenario, run)}"><span>Copy failure</span>${of}</button>`,
  ];
}

function markWords(mark: Mark): Markup {
  return html`<span class="status ${mark}">${MARK_WORDS[mark]}</span>`;
}

function stepRow(row: StepRow, scenarios: Comparison["sides"], labels: string[], budget: PictureBudget): Markup {
  const { step, sides, mark, remarks } = row;
  const cell = (side: Step | undefined, run: number): Markup => {
    const [scenario, all = []] = [scenarios[run], remarks[run]];
    const listed =
      all.length > MOST_REMARKS ? [...all.slice(0, MOST_REMARKS), `And ${all.length - MOST_REMARKS} more.`] : all;
    const lacks =
      listed.length > 0 && html`<ul class="remarks">${listed.map((remark) => html`<li>${remark}</li>`)}</ul>`;
    const content =
      side && scenario ? [status(side.outcome), lacks, stepResult(side, scenario, budget)] : [ABSENT, lacks];
    return html`<td data-run="${run}" class="${side?.outcome}">${cellLabel(labels[run] ?? "")}${content}</td>`;
  };
  return html`<tr class="${mark}"><th scope="row">${mark !== "same" && html`<p>${markWords(mark)}</p>`}${stepWords(step)}${stepArgument(step)}</th>${sides.map(cell)}</tr>`;
}
