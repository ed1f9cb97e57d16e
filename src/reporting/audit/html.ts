// An audit's report for a client: one file, with no script and nothing to fetch.

import { remarksOn } from "../../audit/check";
import { describeException } from "../../audit/exceptions";
import type { OutlinedPicture } from "../../audit/outlined-picture";
import type { PageResult, SiteFinding, SiteResult } from "../../audit/site/result";
import { groupBy } from "../../group-by";
import { READERS } from "../../readers/catalogue";
import { describeMatrix } from "../../readers/matrix";
import { type Content, html, Markup } from "../html/markup";
import { countOf } from "../run";
import { AUDIT_STYLE } from "./style";

type Pictures = Map<string, OutlinedPicture>;

const MOST_PAGES_SHOWN = 5;

const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const list = (items: Content[]): Content =>
  items.length > 0 && html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;
const dateOf = (date: string): string => new Date(date).toLocaleDateString("en-GB", { dateStyle: "long" });

function byCriterion(findings: SiteFinding[]): SiteFinding[][] {
  const numberOf = (each: SiteFinding | undefined): string => each?.criterion.number ?? "";
  return [...groupBy(findings, numberOf).values()].sort(([a], [b]) =>
    numberOf(a).localeCompare(numberOf(b), "en", { numeric: true }),
  );
}

function figure({ item }: SiteFinding, { jpeg, width, height, outline }: OutlinedPicture): Markup {
  const [left, top] = [Math.max(0, outline.x - 4), Math.max(0, outline.y - 4)];
  const [right, bottom] = [
    Math.min(width, outline.x + outline.width + 4),
    Math.min(height, outline.y + outline.height + 4),
  ];
  const share = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(2)}%`;
  const box = `left:${share(left, width)};top:${share(top, height)};width:${share(right - left, width)};height:${share(bottom - top, height)}`;
  return html`<div class="picture"><img src="data:image/jpeg;base64,${jpeg.toString("base64")}" width="${width}" height="${height}" loading="lazy" alt="The part of the page around ${item}, which is outlined"><span style="${box}"></span></div>`;
}

function card(finding: SiteFinding, label: string, pictures: Pictures): Markup {
  const { id, problem, heard, isSpeechUnknown, place, steps, hurts, remedy, rule, pages, status } = finding;
  const picture = pictures.get(id);
  const where =
    pages.length > MOST_PAGES_SHOWN
      ? html`<details><summary>${pages.length} pages with ${label.toLowerCase()}</summary>${list(pages)}</details>`
      : pages.join(", ");
  const facts: [string, Content][] = [
    ["Heard", !isSpeechUnknown && (heard ? html`<q>${heard}</q>` : "Nothing")],
    ["Steps", steps && html`<ol>${steps.map((step) => html`<li>${step}</li>`)}</ol>`],
    ["Who is hurt", hurts],
    ["Remedy", remedy],
    [pages.length > 1 ? "Pages" : "Page", where],
    ["Place", html`<code>${place}</code>`],
    ["Rule", html`<code>${rule}</code>`],
  ];
  return html`<div class="card" id="f-${id}"><h4>${label}. ${problem} ${status && html`<span class="status ${status === "new" ? "new" : ""}">${capital(status)}</span>`}</h4>
<div class="body"><dl>${facts.map(([term, fact]) => fact && html`<dt>${term}</dt><dd>${fact}</dd>`)}</dl>${picture && figure(finding, picture)}</div></div>`;
}

function criteriaSections(
  findings: SiteFinding[],
  labels: Map<string, string>,
  pictures: Pictures,
  prefix: string,
): Content {
  return byCriterion(findings).map((group) => {
    const { criterion, level } = group[0] as SiteFinding;
    return html`<h3 id="${prefix}-${criterion.number}">${criterion.number} ${criterion.name}, level ${level}</h3>${group.map((each) => card(each, labels.get(each.id) ?? "", pictures))}`;
  });
}

function summaryTable(findings: SiteFinding[]): Content {
  const rows = byCriterion(findings).map((group) => {
    const { criterion, level } = group[0] as SiteFinding;
    const pages = new Set(group.flatMap((each) => each.pages)).size;
    return html`<tr><th scope="row"><a href="#c-${criterion.number}">${criterion.number} ${criterion.name}</a></th><td>${level}</td><td>${group.length}</td><td>${pages}</td></tr>`;
  });
  const head = ["WCAG 2.2 criterion", "Level", "Findings", "Pages"].map(
    (column) => html`<th scope="col">${column}</th>`,
  );
  return (
    rows.length > 0 &&
    html`<table><caption>Findings by criterion</caption><thead><tr>${head}</tr></thead><tbody>${rows}</tbody></table>`
  );
}

function pageSection(page: PageResult, labels: Map<string, string>): Markup {
  const links = [...page.findings, ...page.advice].map(
    ({ id, problem }) => html`<a href="#f-${id}">${labels.get(id)}</a>. ${problem}`,
  );
  const counts = `${countOf(page.findings.length, "finding")}, and ${countOf(page.advice.length, "piece")} of advice`;
  return html`<h3>${page.page}</h3><p>${capital(page.outcome)}${page.error ? `. ${page.error}` : `, with ${counts}.`}</p>${list(links)}`;
}

function notTested({ notTested, pages, scope }: SiteResult): Markup {
  const untested = [
    ...pages.flatMap(({ page, error }) => (error ? `${page}: ${error}` : [])),
    ...notTested.pages.map(({ page, reason }) => `${page} was not opened. ${reason}`),
    ...(notTested.pagesPastLimit
      ? [`${countOf(notTested.pagesPastLimit, "more page")} came after the limit on pages.`]
      : []),
    ...(scope ? [`On each page, only ${scope} was audited.`] : []),
  ];
  const remarks = groupBy(
    pages.flatMap((page) => remarksOn(page).map((remark) => ({ remark, page: page.page }))),
    ({ remark }) => remark,
  );
  const isSimulated = pages.some(({ matrix }) => matrix && READERS[matrix.reader].simulated);
  const where = (some: { page: string }[]): string =>
    some.length > MOST_PAGES_SHOWN ? countOf(some.length, "page") : some.map(({ page }) => page).join(", ");
  return html`<h2 id="not-tested">What was not tested</h2>
<p>An audit by a program cannot show that a site meets WCAG. It tests a part of each criterion that it cites, and cannot judge whether words are true or clear.</p>
${isSimulated && html`<p>What was heard comes from a simulated screen reader. Real ones word it differently, and may say more or less.</p>`}
${untested.length > 0 && html`<h3>Pages</h3>${list(untested)}`}
${remarks.size > 0 && html`<h3>Controls, exceptions and notes</h3>${list([...remarks].map(([remark, some]) => `${remark} (${where(some)})`))}`}
<h3>Criteria of levels A and AA that no rule tested</h3>${list(notTested.criteria.map(({ number, name }) => `${number} ${name}`))}`;
}

export function auditHtml(result: SiteResult, pictures: Pictures): string {
  const { findings, advice, pages, earlier, unusedExceptions } = result;
  const numbered = (some: SiteFinding[], word: string): [string, string][] =>
    byCriterion(some)
      .flat()
      .map(({ id }, at) => [id, `${word} ${at + 1}`]);
  const labels = new Map([
    ...numbered(advice, "Advice"),
    ...numbered(findings, "Finding"),
    ...numbered(earlier?.findings ?? [], "Earlier finding"),
  ]);
  const count = (status: string): number =>
    [...findings, ...(earlier?.findings ?? [])].filter((each) => each.status === status).length;
  const matrix = pages.find((page) => page.matrix)?.matrix;
  const others = pages.length > 1 ? ` and ${countOf(pages.length - 1, "more page")}` : "";
  const title = `Accessibility audit of ${pages[0]?.page ?? "no pages"}${others}`;
  const passed = pages.filter(({ outcome }) => outcome === "passed").length;
  const parts = [
    ["findings", "Findings"],
    ...(earlier ? [["earlier", "Earlier findings"]] : []),
    ["advice", "Advice"],
    ["pages", "By page"],
    ["not-tested", "What was not tested"],
  ];
  return html`<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="content-security-policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${title}</title><style>${new Markup(AUDIT_STYLE)}</style>
<header><h1>${title}</h1><p class="soft">${dateOf(result.date)}. Earshot ${result.earshot}${matrix && `, with ${describeMatrix(matrix)}`}.</p>
<nav aria-label="Contents">${list(parts.map(([id, name]) => html`<a href="#${id}">${name}</a>`))}</nav></header>
<main><h2>Summary</h2>
<p class="lead">${passed} of ${countOf(pages.length, "page")} passed. ${capital(countOf(findings.length, "finding"))}, and ${countOf(advice.length, "piece")} of advice.</p>
${earlier && html`<p>Since ${dateOf(earlier.date)}: ${count("new")} new, ${count("still open")} still open, ${count("mended")} mended, ${count("not checked again")} not checked again.</p>`}
${unusedExceptions.map((each) => html`<p>The exception to ${describeException(each)} matches nothing.</p>`)}
${summaryTable(findings)}
<h2 id="findings">Findings</h2><p>${findings.length ? "Each breaks WCAG 2.2 at level A or AA. A fault that several pages share is listed once." : "There are none."}</p>
${criteriaSections(findings, labels, pictures, "c")}
${earlier && html`<h2 id="earlier">Earlier findings</h2><p>${earlier.findings.length ? "These were not found this time." : "None has gone."}</p>${criteriaSections(earlier.findings, labels, pictures, "e")}`}
<h2 id="advice">Advice</h2><p>${advice.length ? "Each is of level AAA, is good practice, or needs a person to judge it. Advice fails no page." : "There is none."}</p>
${criteriaSections(advice, labels, pictures, "a")}
<h2 id="pages">By page</h2>${pages.map((page) => pageSection(page, labels))}
${notTested(result)}</main></html>
`.source;
}
