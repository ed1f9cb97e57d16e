// Scores the full audit beside axe-core on the 142 barriers of alphagov/accessibility-tool-audit.
//   npm run barriers -- path/to/accessibility-tool-audit [pattern]
// A report counts only if its rule is one that names the page's own barrier: see barrier-rules.ts.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { audit } from "../../src/audit/audit";
import { explainError } from "../../src/errors";
import { stopHosts } from "../../src/readers/hosts";
import { BARRIER_RULES } from "./barrier-rules";
import { onPage, serveOffline } from "./site";

/** A barrier of a whole page is shown on a page of its own, which the example links to. */
function pathOf(category: string, title: string, example: string): string {
  const [, own] = /<a href="(example-pages\/[^"]+)">Example page/.exec(example) ?? [];
  const slug = `${category}-${title}`
    .toLowerCase()
    .replace(/[^a-z0-9\- ]/, "")
    .replace("/", " ")
    .replace(":", "-")
    .replace(/\s+/g, "-")
    .replace(/-+/g, "-");
  return own ?? `tests/${slug}.html`;
}

/** As it comes, with its default rules. What it leaves for review counts, as our advice does. */
async function axeAlone(page): Promise<string[]> {
  await page.evaluate(readFileSync(require.resolve("axe-core/axe.min.js"), "utf8"));
  const { violations, incomplete } = await page.evaluate("axe.run({ iframes: false, preload: false })");
  return [...violations, ...incomplete].map(({ id }) => id);
}

async function main([checkout, pattern = ""]: string[]): Promise<void> {
  if (!checkout) throw new Error("Give the path of a checkout of alphagov/accessibility-tool-audit.");
  const baseUrl = await serveOffline(checkout);
  const barriers = Object.entries(JSON.parse(readFileSync(join(checkout, "tests.json"), "utf8"))).flatMap(
    ([category, tests]) =>
      Object.entries(tests).map(([title, { example }]) => ({ title, path: pathOf(category, title, example) })),
  );
  const score = { barriers: 0, earshot: 0, "earshot, as findings": 0, "axe-core": 0 };
  for (const { title, path } of barriers.filter((each) => new RegExp(pattern, "i").test(each.title))) {
    const wanted = BARRIER_RULES.flatMap(([titles, rules]) => (titles.test(title) ? rules.split(" ") : []));
    score.barriers++;
    try {
      const axe = await onPage(baseUrl, path, (visit) => axeAlone(visit.page));
      const { findings, advice } = await onPage(baseUrl, path, (visit) => audit(visit, { audit: "full" }));
      const [found, advised] = [findings, advice].map((list) => list.some(({ rule }) => wanted.includes(rule)));
      const byAxe = axe.some((rule) => wanted.includes(rule));
      score.earshot += Number(found || advised);
      score["earshot, as findings"] += Number(found);
      score["axe-core"] += Number(byAxe);
      const all = [...findings.map(({ rule }) => rule), ...advice.map(({ rule }) => `(${rule})`)];
      console.log(
        [
          found ? "finding" : advised ? "advice" : "missed",
          byAxe ? "axe-core" : "-",
          title,
          [...new Set(all)].join(" "),
        ].join("\t"),
      );
    } catch (error) {
      console.log(["could not test", "-", title, explainError(error)].join("\t"));
    }
  }
  console.log(JSON.stringify(score, undefined, 2));
}

main(process.argv.slice(2)).finally(stopHosts);
