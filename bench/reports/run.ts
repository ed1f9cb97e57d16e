// Times building and opening transcript.html for 2,000 scenarios. See bench/README.md.
import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright";
import { launchBrowser } from "../../src/app/web/launch";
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

/** Seconds by the clock, and seconds of processor time, which a busy machine changes less. */
type Timing = [clock: number, processor: number];

async function median(work: () => Promise<Timing>): Promise<string> {
  const timings: Timing[] = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) timings.push(await work());
  const middle = (part: 0 | 1): string | undefined =>
    timings
      .map((timing) => timing[part])
      .sort((a, b) => a - b)
      [REPEATS >> 1]?.toFixed(2);
  return `${middle(0)} s (${middle(1)} s)`;
}

async function timeBuilding(runs: string[], out: string): Promise<Timing> {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  await writeReport(runs, out);
  const { user, system } = process.cpuUsage(usage);
  return [(performance.now() - start) / 1000, (user + system) / 1e6];
}

/** From navigation to the first frame after the load event. */
async function timeOpening(browser: Browser, file: string): Promise<Timing> {
  const page = await browser.newPage();
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  await page.goto(pathToFileURL(file).href);
  const time = await page.evaluate(
    () => new Promise<number>((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now())))),
  );
  const { metrics } = await session.send("Performance.getMetrics");
  await page.close();
  return [time / 1000, metrics.find(({ name }) => name === "ProcessTime")?.value ?? Number.NaN];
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
    const build = await median(() =>
      timeBuilding(
        runs.map((run) => join(folder, run)),
        out,
      ),
    );
    const open = await median(() => timeOpening(browser, out));
    console.log(`| ${name} | ${(statSync(out).size / 1e6).toFixed(1)} MB | ${build} | ${open} |`);
  }
  await browser.close();
}

void main();
