// A step's words, its speech and its failure.
import type { Announcement } from "../../speech/announcement";
import { describeLanguage } from "../../speech/language";
import { doubtsAbout, placeOf } from "../plain-text";
import { countOf, OUTCOME_WORDS, type Outcome, type Picture, type Scenario, type Step } from "../run";
import { type Content, html, type Markup, unseen } from "./markup";
import { adviceBox, problemBox } from "./problem";

/** Past this, a report would be slow to open. */
const PICTURE_BYTES = 24_000_000;
/** A longer walk would push its scenario's failure out of sight. */
const MOST_UNFOLDED = 40;
const LANGUAGE_TAG = /^[a-z]{2,3}(?:-[a-z\d]{1,8})*$/i;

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
  return html`<span class="words"><b>${keyword}</b> ${text}</span>`;
}

export function stepArgument({ docString, table }: Step): Content {
  const text = docString ?? table?.map((cells) => cells.join(" | ")).join("\n");
  return text !== undefined && html`<pre class="argument">${text}</pre>`;
}

export function stepResult(step: Step, scenario: Scenario, budget: PictureBudget): Content {
  const { speech, notes, problem, advice, pictures } = step;
  return [
    speech.length > 0 && speechList(speech),
    problem && problemBox(problem, placeOf(scenario, step)),
    advice.length > 0 && adviceBox(advice),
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
  return html`<li${doubtsAbout(announcement).length > 0 && html` class="doubted"`}><q dir="auto">${tagged}</q> <small>${manner}</small></li>`;
}

function figure(picture: Picture, budget: PictureBudget): Markup {
  const { caption, mediaType, base64 } = picture;
  if (!budget.allows(picture)) {
    return html`<p class="note">A picture is left out to keep this file quick to open. It is in cucumber.html: ${caption}</p>`;
  }
  return html`<figure><img alt="Screenshot of the page" loading="lazy" src="data:${mediaType};base64,${base64}"><figcaption><span>${caption}</span> <button type="button" class="enlarge">Enlarge${unseen(" the picture")}</button></figcaption></figure>`;
}
