// Writes down every way in which the installed Chromium can call a page's scripts later. Run it for a new version.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { surveyBrowser } from "../src/app/web/injected/survey";
import { launchBrowser } from "../src/app/web/launch";
import { resolveSettings } from "../src/settings/settings";

const FILE = join(__dirname, "../src/app/web/injected/main-world/time/survey.json");

async function main(): Promise<void> {
  const browser = await launchBrowser(resolveSettings());
  const page = await browser.newPage();
  // Many interfaces are there only in a secure context.
  await page.route("http://localhost/", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto("http://localhost/");
  const survey = { chromium: Number.parseInt(browser.version(), 10), ...(await page.evaluate(surveyBrowser)) };
  writeFileSync(FILE, `${JSON.stringify(survey, null, 2)}\n`);
  await browser.close();
}

void main();
