// Tabbing through the links of one paragraph, heard by Earshot, beside Playwright pressing the key and hearing nothing.
import { chromium } from "playwright";
import { findBrowser } from "../../src/app/web/find";
import { resolveSettings } from "../../src/settings/settings";
import { press } from "../../src/visit/acting";
import { open } from "../../src/visit/opening";
import { Visit } from "../../src/visit/visit";
import { html } from "../../test/support/server";
import { median } from "./stacks";

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function measureTabbing(site: { url: string; routes: object }, rounds: number): Promise<void> {
  const settings = resolveSettings({ baseUrl: site.url });
  const browser = await chromium.launch(findBrowser(settings));
  for (const count of [250, 500, 1000]) {
    const links = Array.from({ length: count }, (_, index) => `<a href="#${index}">Tool ${index}</a>`);
    site.routes["/links"] = html("Links", `<p>${links.join(", ")}</p>`);
    const [plain, earshot]: number[][] = [[], []];
    for (let round = 0; round < rounds; round++) {
      const page = await browser.newPage();
      await page.goto(new URL("/links", site.url).href);
      plain.push(
        await timed(async () => {
          for (const _ of links) await page.keyboard.press("Tab");
        }),
      );
      await page.close();
      const visit = await Visit.start(settings);
      await open(visit, "/links");
      earshot.push(await timed(() => press(visit, "Tab", count)));
      if (visit.announcement.length < count) throw new Error("Some links were not heard.");
      await visit.close();
    }
    const [theirs, ours] = [median(plain), median(earshot)];
    console.log(
      `Tabbing through ${count} links: Playwright ${theirs.toFixed(0)} ms, Earshot ${ours.toFixed(0)} ms, ${(ours / theirs).toFixed(1)} times as long`,
    );
  }
  await browser.close();
}
