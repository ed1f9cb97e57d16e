export const AUDIT_STYLE = `
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1b1f27; --soft: #4a5160; --line: #d5d9e1; --accent: #4030b8; --red: #9c1621; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #111318; --card: #1a1d25; --ink: #e9ebf0; --soft: #b4bac7; --line: #3a4050; --accent: #b5abff; --red: #ff9ca0; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 68rem; padding: 1.5rem 1rem 4rem; background: var(--page); color: var(--ink); font: 1rem/1.5 system-ui, "Segoe UI", Roboto, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.75rem; line-height: 1.25; }
h2 { margin: 2.5rem 0 0.5rem; padding-top: 1rem; border-top: 2px solid var(--line); }
h3 { margin: 1.75rem 0 0.5rem; }
h4 { margin: 0 0 0.75rem; font-size: 1.0625rem; }
a { color: var(--accent); }
li { padding-block: 0.125rem; }
code { font: 0.875rem/1.5 ui-monospace, Menlo, Consolas, monospace; }
nav ul { display: flex; flex-wrap: wrap; gap: 0.25rem 1.5rem; padding: 0; list-style: none; }
.soft, dt { color: var(--soft); }
.lead { font-size: 1.1875rem; }
table { width: 100%; border-collapse: collapse; background: var(--card); }
caption { padding-block: 0.5rem; font-weight: 600; text-align: start; }
th, td { padding: 0.5rem; border: 1px solid var(--line); text-align: start; }
thead th { overflow-wrap: normal; }
tbody th { font-weight: 400; }
.card { margin-block: 0.75rem; padding: 1rem; border: 1px solid var(--line); border-radius: 0.5rem; background: var(--card); break-inside: avoid; }
.body { display: flex; flex-wrap: wrap; gap: 1rem; align-items: start; }
dl { flex: 1 1 24rem; display: grid; grid-template-columns: 6.5rem 1fr; gap: 0.25rem 0.75rem; margin: 0; }
dd, dd ol { margin: 0; }
dd ol { padding-left: 1.25rem; }
.status { padding: 0 0.5rem; border: 1px solid; border-radius: 1rem; font-size: 0.875rem; white-space: nowrap; }
.new { color: var(--red); }
.picture { position: relative; max-width: min(100%, 26rem); border: 1px solid var(--line); }
.picture img { display: block; max-width: 100%; height: auto; }
.picture span { position: absolute; border: 3px solid #d60078; box-shadow: 0 0 0 1px #fff, inset 0 0 0 1px #fff; }
@media (max-width: 30rem) { dl { grid-template-columns: 1fr; } }
`;
