// Times building and opening transcript.html for 2,000 scenarios. See docs/reports.md.
import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright";
import { launchBrowser } from "../../src/browser/launch";
import { writeReport } from "../../src/reporting/report";
import { resolveSettings } from "../../src/settings/settings";
import { scratch } from "../../test/support/cucumber";
import { said, savedRun } from "../../test/support/runs";

const SCENARIOS = 2000;
const REPEATS = 3;

const steps = (number: number): string =>
  ["I open the page", "I move", "I act", "I move again", "I listen", `I judge ${number}`]
    .map((step) => `* ${step}`)
    .join("\n");
const FEATURE = `Feature: Large\n${Array.from({ length: SCENARIOS }, (_, number) => `@t${number % 20}\nScenario: Number ${number}\n${steps(number)}\n`).join("")}`;
const text = "Email address, email field, required, invalid";
const speech = Array(3).fill(said(text, {}, { passages: [{ text, language: "en" }] }));

function runFailing(oneIn: number, png: Buffer): string {
  const play = (step: string): object => {
    if (!step.startsWith("I judge")) return step === "I listen" ? {} : { speech };
    const number = Number(step.split(" ")[2]);
    // The extra bytes keep the browser from sharing one picture among all the failures.
    const own = Buffer.concat([png, Buffer.from(step)]).toString("base64");
    return number % oneIn === oneIn - 1 ? { message: 'Expected to hear "Sent".\nHeard "Saved".', png: own } : {};
  };
  return savedRun(FEATURE, { play });
}

async function median(work: () => Promise<number>): Promise<string> {
  const times: number[] = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) times.push(await work());
  return `${((times.sort((a, b) => a - b)[REPEATS >> 1] as number) / 1000).toFixed(2)} s`;
}

/** From navigation to the first frame after the load event. */
async function timeOpening(browser: Browser, file: string): Promise<number> {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(file).href);
  const time = await page.evaluate(
    () => new Promise<number>((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now())))),
  );
  await page.close();
  return time;
}

async function main(): Promise<void> {
  const browser = await launchBrowser(resolveSettings());
  const page = await browser.newPage();
  await page.goto(pathToFileURL(join(__dirname, "../../features/site/catalogue.html")).href);
  const png = await page.screenshot();
  const folder = scratch({ none: runFailing(SCENARIOS + 1, png), some: runFailing(20, png), all: runFailing(1, png) });
  const cases = {
    "All pass": ["none"],
    "100 fail": ["some"],
    "All fail": ["all"],
    "Two runs compared": ["none", "some"],
  };
  for (const [name, runs] of Object.entries(cases)) {
    const out = join(folder, "transcript.html");
    const build = await median(async () => {
      const start = performance.now();
      await writeReport(
        runs.map((run) => join(folder, run)),
        out,
      );
      return performance.now() - start;
    });
    const open = await median(() => timeOpening(browser, out));
    console.log(`| ${name} | ${(statSync(out).size / 1e6).toFixed(1)} MB | ${build} | ${open} |`);
  }
  await browser.close();
}

void main();
