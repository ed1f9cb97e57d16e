// Each status sets --tone and --wash for everything inside it. Its shape and its words say it too, never colour alone.
export const STYLE = String.raw`
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --card: #fff; --ink: #1b1f27; --soft: #535b6a; --line: #dcdfe6; --edge: #7d8594; --quiet: #eef0f4;
  --accent: #4a3ac4; --accent-wash: #f1effd;
  --red: #b3202c; --red-wash: #fdf0f0; --amber: #855200; --amber-wash: #fdf4e1; --green: #17693a; --green-wash: #e8f6ed;
  --mono: ui-monospace, "Cascadia Mono", Menlo, Consolas, monospace;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #111318; --card: #1a1d25; --ink: #e9ebf0; --soft: #a7aebd; --line: #313643; --edge: #7f8797; --quiet: #252934;
    --accent: #b5abff; --accent-wash: #252340;
    --red: #ff9ca0; --red-wash: #33202a; --amber: #f0c064; --amber-wash: #30291b; --green: #74d69b; --green-wash: #182d24;
  }
}
.failed, .now-fails, .never { --tone: var(--red); --wash: var(--red-wash); --sign: "\2715"; }
.untested, .now-untested, .speech-changed, .otherwise { --tone: var(--amber); --wash: var(--amber-wash); --sign: "!"; }
.known { --tone: var(--accent); --wash: var(--accent-wash); --sign: "\2691"; }
.passed, .now-passes, .same { --tone: var(--green); --wash: var(--green-wash); --sign: "\2713"; }
.skipped, .missing, .none { --tone: var(--soft); --wash: var(--quiet); --sign: "\2013"; }
.speech-changed, .otherwise { --sign: "\2260"; }
.same { --sign: "="; }

* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0; background: var(--page); color: var(--ink); font: 1rem/1.5 system-ui, "Segoe UI", Roboto, sans-serif; overflow-wrap: anywhere; }
header, main, footer { padding-inline: max(1rem, 50% - 35rem); }
h1, h2, h3, p, ol, ul, dl, dd, pre, figure { margin: 0; padding: 0; }
pre, code { font: 0.8125rem/1.5 var(--mono); }
pre, .lines, .note { white-space: pre-wrap; }
a { color: var(--accent); }
:focus-visible { outline: 3px solid var(--accent); outline-offset: 2px; }
.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }

header { padding-block: 1.5rem; background: var(--card); border-top: 5px solid var(--tone); border-bottom: 1px solid var(--line); }
.brand { display: flex; align-items: center; gap: 0.5rem; color: var(--accent); font-weight: 700; }
.brand svg { width: 1.375rem; stroke: currentColor; stroke-width: 2.75; stroke-linecap: round; }
h1 { margin: 0.375rem 0 1rem; font-size: clamp(1.5rem, 4vw, 2.125rem); line-height: 1.2; letter-spacing: -0.015em; }
.tally { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(10.5rem, 100%), 1fr)); gap: 0.625rem; list-style: ""; }
.tally li > * { display: block; height: 100%; padding: 0.5rem 0.75rem; border: 2px solid transparent; border-radius: 0.5rem; background: var(--wash); color: var(--tone); font-size: 0.875rem; }
.tally a { text-decoration: none; }
.tally a span { text-decoration: underline; }
.tally a:is(:hover, [aria-current]) { border-color: var(--tone); }
.tally b { padding-right: 0.125rem; font-size: 1.625rem; line-height: 1.2; }
.facts { display: flex; flex-wrap: wrap; gap: 0.25rem 1.5rem; margin-top: 1rem; color: var(--soft); font-size: 0.875rem; list-style: ""; }
.facts b { color: var(--ink); font-weight: 500; }
.notice { margin-top: 0.875rem; padding: 0.5rem 0.875rem; border-left: 4px solid var(--accent); border-radius: 0.25rem; background: var(--accent-wash); font-size: 0.9375rem; }
.notice.untested { border-color: var(--tone); background: var(--wash); }
.changes { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 0.5rem 1.25rem; font-size: 0.9375rem; }
.changes ul { list-style: ""; }
.changes li + li { margin-top: 0.25rem; }
footer { padding-block: 2rem; color: var(--soft); font-size: 0.875rem; }

main { padding-top: 0.625rem; }
form { display: flex; flex-wrap: wrap; gap: 0.375rem 1rem; padding-block: 0.625rem 0.25rem; background: var(--page); }
@media screen and (min-width: 44.01rem) and (min-height: 40rem) {
  form { position: sticky; top: 0; z-index: 1; }
  main :is(section, section *) { scroll-margin-block: 9rem 2rem; }
}
form div { display: flex; flex: 1 1 11rem; align-items: center; gap: 0.5rem; min-width: 0; }
form .wide { flex: 4 1 26rem; }
label { flex: none; max-width: 45%; font-size: 0.875rem; font-weight: 600; }
input, select, button { border: 1px solid var(--edge); border-radius: 0.375rem; background: var(--card); color: inherit; font: inherit; }
button { padding: 0.1875rem 0.625rem; color: var(--accent); font-size: 0.8125rem; font-weight: 600; cursor: pointer; }
input, select { flex: 1; min-width: 0; height: 2.5rem; padding: 0 0.625rem; }
#shown { flex-basis: 100%; color: var(--soft); font-size: 0.875rem; }
h2 { margin: 1.25rem 0 0.625rem; font-size: 1.1875rem; }

.scenario { position: relative; margin-bottom: 0.5rem; padding: 0.625rem 1rem; border: 1px solid var(--line); border-left: 4px solid var(--tone); border-radius: 0.5rem; background: var(--card); }
@media screen { .large .scenario { content-visibility: auto; contain-intrinsic-size: auto 1.5rem; } }
.pause { font-size: 0; }
h3 .status { margin-right: 0.75rem; }
h3 { padding-right: 6rem; font-size: 1rem; font-weight: 600; }
.scripted h3 { cursor: pointer; }
.scripted h3:hover .name { text-decoration: underline; }
.hit { border-radius: 2px; outline: 2px solid var(--amber); outline-offset: 1px; background: var(--amber-wash); }
.scenario > details > summary { position: absolute; top: 0.5rem; right: 0.75rem; }
summary { width: fit-content; padding: 0.1875rem 0.375rem; border-radius: 0.375rem; color: var(--accent); font-size: 0.875rem; cursor: pointer; }
summary:hover, button:hover { background: var(--accent-wash); }
.status { color: var(--tone); font-size: 0.8125rem; font-weight: 700; white-space: nowrap; }
.status::before { content: var(--sign) / ""; display: inline-block; width: 1.25em; }
h3 .status, th .status { padding: 0.125rem 0.625rem; border-radius: 1rem; background: var(--wash); }
.mark, .where, .note { color: var(--soft); font-size: 0.875rem; font-weight: 400; }
.mark { margin-left: 0.25rem; }
.top, .tools { display: flex; flex-wrap: wrap; align-items: center; gap: 0.375rem 0.75rem; }
.top { justify-content: space-between; margin-block: 0.5rem; }
.permalink { padding: 0.1875rem; font-size: 0.8125rem; }
.problem .where { margin-top: 0.375rem; }
.tag { margin-left: 0.25rem; padding: 0.0625rem 0.4375rem; border-radius: 0.25rem; background: var(--quiet); }
body:not(.speaks) .speak, body:not(.scripted) button { display: none; }
.speak::before { content: "\25B6\FE0E" / ""; margin-right: 0.375rem; font-size: 0.75em; }
button.playing { background: var(--accent); color: var(--card); }
.playing::before { content: "\25A0" / ""; }

.steps { margin-top: 0.25rem; list-style: ""; }
.steps > li { padding: 0.4375rem 0; border-top: 1px solid var(--line); }
.steps > li > :not(.step) { margin: 0.375rem 0 0.125rem 8.25rem; }
.step { padding-left: 8.25rem; text-indent: -8.25rem; }
.step .status { display: inline-block; width: 8.25rem; text-indent: 0; }
.skipped > .step { color: var(--soft); }
.argument { padding: 0.375rem 0.625rem; border-radius: 0.375rem; background: var(--quiet); font-weight: 400; }
.speech { border-left: 3px solid var(--accent); border-radius: 0 0.375rem 0.375rem 0; background: var(--accent-wash); list-style: ""; font-size: 0.9375rem; }
.speech li { display: flex; flex-wrap: wrap; align-items: baseline; column-gap: 1rem; padding: 0.1875rem 0.625rem; }
.speech q { white-space: pre-wrap; }
q { quotes: none; }
.speech small { margin-left: auto; color: var(--soft); font-size: 0.75rem; }
.doubted small { color: var(--amber); font-weight: 700; }
.spoken { outline: 2px solid var(--accent); outline-offset: 2px; border-radius: 2px; }
.problem { padding: 0.75rem 0.875rem; border-radius: 0.5rem; background: var(--wash); font-size: 0.9375rem; }
.kind { margin-bottom: 0.25rem; color: var(--tone); font-weight: 700; }
.problem dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 0.25rem 1rem; }
.problem dt { font-weight: 700; }
.pictures { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(15rem, 100%), 1fr)); gap: 0.75rem; padding-top: 0.25rem; }
img { display: block; max-width: min(100%, 44rem); border: 1px solid var(--line); border-radius: 0.5rem; }
.scripted figure img { cursor: zoom-in; }
dialog { max-width: calc(100vw - 1rem); max-height: calc(100vh - 1rem); padding: 0.5rem; border: 1px solid var(--edge); border-radius: 0.5rem; background: var(--card); cursor: zoom-out; }
dialog::backdrop { background: #000b; }
dialog button { position: sticky; top: 0; left: 0; margin-bottom: 0.5rem; }
dialog img { max-width: none; }
figcaption { margin-top: 0.25rem; color: var(--soft); font-size: 0.8125rem; }

table { width: 100%; margin-top: 0.5rem; border-collapse: collapse; font-size: 0.875rem; }
caption { font-weight: 700; text-align: left; }
th, td { padding: 0.4375rem 0.625rem; border-top: 1px solid var(--line); text-align: left; vertical-align: top; }
thead th { border-top: 0; color: var(--soft); }
.column { display: none; color: var(--soft); font-size: 0.75rem; font-weight: 700; }
.findings { table-layout: fixed; border-radius: 0.375rem; background: var(--card); }
.findings th:first-child { width: 40%; }
.findings :is(p, pre) { margin-top: 0.25rem; }
.findings b { font-weight: 600; }
.fitted { container-type: inline-size; }
@container (max-width: 50rem) {
  .findings, .findings :is(tbody, tr), .findings td:not(:first-child) .column { display: block; }
  .findings thead { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
  .findings tr { padding-block: 0.5rem; }
  .findings tr + tr { border-top: 1px solid var(--line); }
  .findings td { display: grid; grid-template-columns: 4.5rem minmax(0, 1fr); align-items: baseline; padding-block: 0.125rem; border: 0; }
  .findings td:first-child { display: block; }
}
.runs { margin-top: 1rem; }
.runs :is(td, thead) { overflow-wrap: normal; }
.runs caption { color: var(--soft); font-weight: 400; }
.runs tbody th { min-width: 6rem; }
.count { margin-right: 0.5rem; font-weight: 700; white-space: nowrap; }
.count .status::before { content: none; }
.sides { table-layout: fixed; }
.sides thead th { color: var(--ink); }
.sides tbody th { font-weight: 400; }
.sides tr:is(.now-fails, .now-untested, .now-passes, .speech-changed, .otherwise) > th { box-shadow: inset 3px 0 var(--tone); }
.sides :is(td, th) > :is(ol, ul, div, p, pre) { margin: 0.25rem 0; }
.sides > thead th:first-child { width: 24%; }
.sides :is(.speech, .problem) { font-size: inherit; }
.sides .problem dl { display: block; }
.remarks { padding: 0.25rem 0.625rem; border-left: 3px solid var(--amber); border-radius: 0 0.375rem 0.375rem 0; background: var(--amber-wash); font-weight: 600; list-style: ""; }

@media (max-width: 60rem) {
  .steps > li > :not(.step) { margin-left: 0; }
}
@media (max-width: 44rem) {
  .scenario { padding-inline: 0.625rem; }
  h3, .step { padding: 0; text-indent: 0; }
  :is(h3, .step) .status { display: block; width: fit-content; }
  .pause { display: block; }
  .tally { gap: 0.375rem; }
  .tally li > * { padding-block: 0.125rem; }
  .problem dl, .changes { display: block; }
  .stacks, .stacks > :is(caption, tbody), .stacks > * > tr, .stacks > * > tr > *, .stacks > * > tr > * > .column { display: block; }
  .stacks > thead { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
  .stacks > * > tr { padding: 0.375rem 0; border-top: 1px solid var(--line); }
  .stacks > * > tr > * { padding-block: 0.1875rem; border: 0; }
}
@media print {
  body { background: none; font-size: 10pt; }
  form, summary, .tools, button { display: none; }
  details::details-content { display: block; content-visibility: visible; }
  h2, h3 { break-after: avoid; }
  figure, tr, .problem { break-inside: avoid; }
}
`;
