// Times `earshot audit` beside Playwright with axe-core, as whole processes, in turns: npm run audit-times -- [rounds] [page.html ...]
// Processor time is that of the process and of its browser.
import { execFile } from "node:child_process";
import { basename, dirname, join } from "node:path";
import { findBrowser } from "../../src/app/web/find";
import { resolveSettings } from "../../src/settings/settings";
import { serveOffline } from "./site";

const ROOT = join(__dirname, "..", "..");
const BROWSER = findBrowser(resolveSettings())?.executablePath ?? "";
const page = (body: string): string =>
  `<!doctype html><html lang="en"><title>Timing</title><main><h1>Timing</h1>${body}</main>`;

/** Links, buttons and fields, under headings. */
function stops(count: number): string {
  const part = (n: number): string =>
    `<h2>Tool ${n}</h2><p>Members can borrow <a href="/tool/${n}">tool ${n}</a> for a week, or read <a href="/guide/${n}">guide ${n}</a>.</p>
    <p><label>Days for tool ${n} <input></label> <button>Borrow tool ${n}</button></p>`;
  return Array.from({ length: count / 4 }, (_, n) => part(n)).join("");
}

const TIMER = `<script>addEventListener("focusin", () => setTimeout(() => {}, 300))</script>`;
const GRID = `<div id="grid" style="height:500px"></div><script src="/ag-grid-community.min.js"></script><script>
  agGrid.createGrid(grid, {
    columnDefs: ["tool", "shelf", "member", "days", "fee"].map((field) => ({ field })),
    rowData: Array.from({ length: 200 }, (_, n) => ({ tool: "Tool " + n, shelf: "S" + (n % 9), member: "M" + n, days: n % 14, fee: n })),
  })</script>`;
const PAGES = new Map([
  ["200-stops", page(stops(200))],
  ["800-stops", page(stops(800))],
  ["200-stops-with-timers", page(stops(200) + TIMER)],
  ["ag-grid-200-rows", page(GRID)],
]);

const PLAIN = `(async () => {
  const browser = await require("playwright").chromium.launch({ executablePath: process.argv[2] || undefined });
  const page = await browser.newPage();
  await page.goto(process.argv[1]);
  await page.evaluate(require("node:fs").readFileSync(require.resolve("axe-core/axe.min.js"), "utf8"));
  await page.evaluate("axe.run()");
  await browser.close();
})()`;

/** Seconds on the clock, and on the processors. The shell's `times` counts every descendant that was waited for. */
function time(args: string[]): Promise<[number, number]> {
  const start = performance.now();
  return new Promise((resolve, reject) =>
    execFile(
      "sh",
      ["-c", '"$@" >/dev/null; code=$?; times; test $code -lt 2', "sh", process.execPath, ...args],
      { cwd: ROOT },
      (error, out) => {
        const [user = 0, system = 0] = [...out.matchAll(/(\d+)m([\d.]+)s/g)]
          .slice(-2)
          .map(([, m, s]) => 60 * Number(m) + Number(s));
        if (error) reject(error);
        else resolve([(performance.now() - start) / 1000, user + system]);
      },
    ),
  );
}

const median = (all: number[]): number => all.toSorted((a, b) => a - b)[all.length >> 1] ?? 0;

async function main([rounds = "3", ...wanted]: string[]): Promise<void> {
  const own = await serveOffline(join(ROOT, "node_modules/ag-grid-community/dist"), PAGES);
  for (const name of wanted.length ? wanted : PAGES.keys()) {
    const url = PAGES.has(name) ? own + name : (await serveOffline(dirname(name))) + basename(name);
    const [ours, plain] = [[], []] as [number, number][][];
    for (let round = 0; round < Number(rounds); round++) {
      plain.push(await time(["-e", PLAIN, url, BROWSER]));
      ours.push(await time([join(ROOT, "dist/src/cli/main.js"), "audit", url]));
    }
    const figures = [0, 1].map((kind) => {
      const [a, b] = [ours, plain].map((runs) => median(runs.map((run) => run[kind])));
      return `${a.toFixed(2)} s against ${b.toFixed(2)} s, ${(a / b).toFixed(1)} times`;
    });
    console.log(`${basename(name)}: ${figures[0]}. Processor time: ${figures[1]}.`);
  }
}

main(process.argv.slice(2));
