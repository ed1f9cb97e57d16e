// A step's words, its speech and its failure.
import { describeCriterion, type Finding } from "../../audit/finding";
import type { Announcement } from "../../speech/announcement";
import { describeLanguage } from "../../speech/language";
import { doubtsAbout } from "../plain-text";
import { countOf, OUTCOME_WORDS, type Outcome, type Picture, type Step } from "../run";
import { type Content, html, type Markup } from "./markup";

/** Past this, a report would be slow to open. */
const PICTURE_BYTES = 24_000_000;
/** A longer walk would push its scenario's failure out of sight. */
const MOST_UNFOLDED = 40;
const LANGUAGE_TAG = /^[a-z]{2,3}(?:-[a-z\d]{1,8})*$/i;
const MATRIX_LINE = /^[\w-]+ [^,]+, \w+ \d+, \w+ [^,]+$/;

const PROBLEM_TITLES: Record<NonNullable<Step["problem"]>["kind"], string> = {
  "wrong speech": "Heard the wrong thing",
  "could not test": "Could not test: this says nothing about the page",
  "issue gone": "The known issue is gone",
  error: "The step threw an error",
};

/** How much room one report has left for pictures. */
export class PictureBudget {
  private left = PICTURE_BYTES;

  allows({ base64 }: Picture): boolean {
    this.left -= base64.length;
    return this.left >= 0;
  }
}

export function status(outcome: Outcome): Markup {
  return html`<span class="status ${outcome}">${OUTCOME_WORDS[outcome]}</span>`;
}

/** A pause after a status. It stays in the line, which a screen reader would otherwise read in three parts. */
export const PAUSE = html`<span class="pause">: </span>`;

export function stepWords({ keyword, text }: Step): Markup {
  return html`<b>${keyword}</b> ${text}`;
}

export function stepArgument({ docString, table }: Step): Content {
  const text = docString ?? table?.map((cells) => cells.join(" | ")).join("\n");
  return text !== undefined && html`<pre class="argument">${text}</pre>`;
}

export function stepResult({ speech, notes, problem, pictures }: Step, budget: PictureBudget): Content {
  return [
    speech.length > 0 && speechList(speech),
    problem &&
      html`<div class="problem"><p class="kind">${PROBLEM_TITLES[problem.kind]}</p>${explanation(problem)}</div>`,
    [...new Set(notes)].map((note) => html`<p class="note">${note}</p>`),
    pictures.length > 0 && html`<div class="pictures">${pictures.map((picture) => figure(picture, budget))}</div>`,
  ];
}

function speechList(speech: Announcement[]): Markup {
  const list = html`<ol class="speech" aria-label="Speech">${speech.map(utterance)}</ol>`;
  if (speech.length <= MOST_UNFOLDED) return list;
  return html`<details><summary>${countOf(speech.length, "announcement")}</summary>${list}</details>`;
}

function utterance(announcement: Announcement): Markup {
  const { text, passages, cause, politeness } = announcement;
  const isVerbatim = passages?.map((passage) => passage.text).join("") === text;
  const parts = passages && isVerbatim ? passages : [{ text, language: "" }];
  const tagged = parts.map(({ text: words, language }) =>
    LANGUAGE_TAG.test(language) ? html`<span lang="${language}">${words}</span>` : words,
  );
  const foreign = parts.map(({ language }) => language).filter((tag) => LANGUAGE_TAG.test(tag) && !/^en\b/i.test(tag));
  const manner = [cause, politeness, ...new Set(foreign.map(describeLanguage)), ...doubtsAbout(announcement)]
    .filter(Boolean)
    .join(", ");
  return html`<li><q dir="auto">${tagged}</q> <small>${manner}</small></li>`;
}

/** Our messages say what was expected, then what was heard, then why, and end with the matrix. */
function explanation({ kind, message, findings }: NonNullable<Step["problem"]>): Content {
  if (kind === "error") return html`<pre>${message}</pre>`;
  if (kind !== "wrong speech") return html`<p class="lines">${message.replace(/^Could not test: /, "")}</p>`;
  const [first = "", ...rest] = message
    .split("\n")
    .filter((line, index, all) => index < all.length - 1 || !MATRIX_LINE.test(line));
  if (findings.length) {
    const notes = rest.filter((line) => !/^\d+\. /.test(line)).map((line) => html`<p>${line}</p>`);
    return [html`<p>${first}</p>`, findingsTable(findings), notes];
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

function findingsTable(findings: Finding[]): Markup {
  const columns = ["Problem", "Heard", "Place", "Criterion"];
  const rows = findings.map(({ problem, heard, place, criterion }) => {
    const cells = [
      problem,
      heard ? html`<q>${heard}</q>` : "Nothing",
      html`<code>${place}</code>`,
      describeCriterion(criterion),
    ];
    return html`<tr>${cells.map((cell, index) => html`<td>${cellLabel(columns[index] ?? "")}${cell}</td>`)}</tr>`;
  });
  return html`<table class="stacks findings"><caption>Findings</caption>${tableHead(columns)}<tbody>${rows}</tbody></table>`;
}

export function tableHead(columns: string[]): Markup {
  return html`<thead><tr>${columns.map((column) => html`<th scope="col">${column}</th>`)}</tr></thead>`;
}

/** Shown when a narrow window stacks a table's cells. A screen reader has the column's header instead. */
export function cellLabel(column: string): Markup {
  return html`<span class="column" aria-hidden="true">${column}</span>`;
}

function figure(picture: Picture, budget: PictureBudget): Markup {
  const { caption, mediaType, base64 } = picture;
  if (!budget.allows(picture)) {
    return html`<p class="note">A picture is left out to keep this file quick to open. It is in cucumber.html: ${caption}</p>`;
  }
  return html`<figure><img alt="Screenshot of the page" loading="lazy" src="data:${mediaType};base64,${base64}"><figcaption>${caption}</figcaption></figure>`;
}
