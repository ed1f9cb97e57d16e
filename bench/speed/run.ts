// npm run bench -- [application] [side-by-side] [scaling] [tabbing] [soak] [flake] [journeys] [--rounds 3] [--page <a long HTML file>]...
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { stopHosts } from "../../src/readers/hosts";
import { materialRoutes } from "../../test/components/applications";
import { serve } from "../../test/support/server";
import { govukFrontend } from "../audit/corpora";
import { measureFlakes, repeatJourneys } from "./flake";
import { measureScaling } from "./scaling";
import { soak } from "./soak";
import { median, timeRun } from "./stacks";
import { measureTabbing } from "./tabbing";
import {
  applicationFeature,
  deployed,
  govukFeature,
  ISOLATING,
  mixedFeature,
  routes,
  shopPage,
  walkFeature,
} from "./workload";

/** A saved page's own scripts, styles and images are left out, so nothing is asked of the network. */
const OFFLINE = "default-src 'none'; style-src 'unsafe-inline'; script-src blob:";

async function sideBySide(title: string, feature: string, baseUrl: string, rounds: number): Promise<void> {
  const [plain, earshot]: number[][] = [[], []];
  for (let round = 0; round < rounds; round++) {
    plain.push(await timeRun("plain", feature, baseUrl));
    earshot.push(await timeRun("earshot", feature, baseUrl));
  }
  const seconds = (times: number[]): string => `${(median(times) / 1000).toFixed(2)} s`;
  console.log(
    `${title}: plain ${seconds(plain)}, Earshot ${seconds(earshot)}, ${(median(plain) / median(earshot)).toFixed(2)}x`,
  );
}

async function main(): Promise<void> {
  const options = {
    rounds: { type: "string", default: "3" },
    page: { type: "string", multiple: true, default: [] },
  } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const parts = positionals.length ? positionals : ["application", "side-by-side", "scaling"];
  const rounds = Number(values.rounds);
  const site = await serve({ ...routes(), "/long": shopPage(330) });
  console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.version}, medians of ${rounds}`);

  const live = await serve(deployed({ ...routes(), ...materialRoutes() }));
  if (parts.includes("application")) {
    await sideBySide("120 scenarios on Material UI, deployed", applicationFeature(120), live.url, rounds);
    const isolated = await serve(deployed(materialRoutes(), ISOLATING));
    await sideBySide("The same, with an opener policy", applicationFeature(120), isolated.url, rounds);
    isolated.close();
  }
  if (parts.includes("side-by-side")) {
    await sideBySide("120 mixed scenarios, deployed", mixedFeature(120), live.url, rounds);
    await sideBySide("120 mixed scenarios", mixedFeature(120), site.url, rounds);
    const { baseUrl, paths } = await govukFrontend();
    await sideBySide("120 scenarios on GOV.UK Frontend", govukFeature(paths, 120), baseUrl, rounds);
    await sideBySide("One scenario, cold", mixedFeature(1), site.url, rounds * 3);
    await sideBySide("Walking a generated page of 15,000 nodes", walkFeature("/long"), site.url, rounds);
  }
  for (const file of values.page) {
    const page = readFileSync(resolve(process.env.INIT_CWD ?? "", file));
    site.routes["/page"] = (_, response) =>
      response
        .writeHead(200, { "content-type": "text/html; charset=utf-8", "content-security-policy": OFFLINE })
        .end(page);
    await sideBySide(`Walking ${basename(file)}`, walkFeature("/page"), site.url, rounds);
  }
  if (parts.includes("scaling")) await measureScaling(site, rounds);
  if (parts.includes("tabbing")) await measureTabbing(site, rounds);
  if (parts.includes("soak")) await soak(site);
  if (parts.includes("flake")) await measureFlakes();
  if (parts.includes("journeys")) await repeatJourneys();
  await stopHosts();
  site.close();
  live.close();
}

main().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
