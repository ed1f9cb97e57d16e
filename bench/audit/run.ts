// Audits every page of a corpus, and prints each finding and then the counts.
//   npm run false-alarms -- govuk [pattern]
//   npm run false-alarms -- path/to/aria-practices [pattern]
import { audit } from "../../src/audit/audit";
import { explainError } from "../../src/errors";
import { stopHosts } from "../../src/readers/hosts";
import { ariaPractices, govukFrontend } from "./corpora";
import { onPage } from "./site";

async function main([source = "govuk", pattern = ""]: string[]): Promise<void> {
  const { baseUrl, paths } = await (source === "govuk" ? govukFrontend() : ariaPractices(source));
  const counts: Record<string, number> = {};
  const tally = (what: string): void => {
    counts[what] = (counts[what] ?? 0) + 1;
  };
  for (const path of paths.filter((each) => new RegExp(pattern).test(each))) {
    tally("pages");
    console.error(path);
    try {
      const { findings } = await onPage(baseUrl, path, audit);
      if (!findings.length) tally("pages with no finding");
      for (const { check, problem, heard, place } of findings) {
        console.log([path, check, problem.replaceAll(baseUrl, "/"), heard, place].join("\t"));
        tally(check);
      }
    } catch (error) {
      console.log([path, "could not test", explainError(error)].join("\t"));
      tally("could not test");
    }
  }
  console.log(JSON.stringify(counts, undefined, 2));
}

main(process.argv.slice(2)).finally(stopHosts);
