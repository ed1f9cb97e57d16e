// Runs the full audit on every page of a corpus, and prints each finding and then the counts.
//   npm run false-alarms -- govuk [pattern]
//   npm run false-alarms -- path/to/aria-practices [pattern]
//   npm run false-alarms -- path/to/any/folder/of/pages [pattern]
import { audit } from "../../src/audit/audit";
import { explainError } from "../../src/errors";
import { stopHosts } from "../../src/readers/hosts";
import { govukFrontend, pagesIn } from "./corpora";
import { onPage } from "./site";

async function main([source = "govuk", pattern = ""]: string[]): Promise<void> {
  const { baseUrl, paths } = await (source === "govuk" ? govukFrontend() : pagesIn(source));
  const counts: Record<string, number> = {};
  const tally = (what: string, more = 1): void => {
    counts[what] = (counts[what] ?? 0) + more;
  };
  for (const path of paths.filter((each) => new RegExp(pattern).test(each))) {
    tally("pages");
    const start = Date.now();
    try {
      const { findings, advice, notJudged } = await onPage(baseUrl, path, (visit) => audit(visit, { audit: "full" }));
      for (const { rule, problem, heard, place, steps = [] } of findings) {
        console.log([path, rule, problem.replaceAll(baseUrl, "/"), heard, place, steps.join("; ")].join("\t"));
        tally(rule);
      }
      for (const { item, reason } of notJudged) console.error(`${path}: not judged: ${item}. ${reason}`);
      console.error(
        `${path}: ${Date.now() - start} ms. Advice: ${[...new Set(advice.map(({ rule }) => rule))].join(" ")}`,
      );
      tally("findings", findings.length);
      tally("advice", advice.length);
      tally("controls not judged", notJudged.length);
    } catch (error) {
      console.log([path, "could not test", explainError(error)].join("\t"));
      tally("could not test");
    }
  }
  console.log(JSON.stringify(counts, undefined, 2));
}

main(process.argv.slice(2)).finally(stopHosts);
