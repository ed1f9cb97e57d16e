import { after, afterEach } from "node:test";
import { stopHosts } from "../../src/readers/hosts";
import { resolveSettings } from "../../src/settings/settings";
import { openHtml } from "../../src/visit/opening";
import { Visit } from "../../src/visit/visit";
import { serve } from "./server";

/** Gives a test file visits on a real browser and a loopback site, and cleans up after them. */
export function useVisits(routes = {}, defaults = {}) {
  const site = serve(routes);
  const open = [];
  afterEach(() => Promise.all(open.splice(0).map((visit) => visit.close())));
  after(async () => {
    await stopHosts();
    (await site).close();
  });

  async function start(options = {}) {
    const given = { baseUrl: (await site).url, timeout: 2000, ...defaults, ...options };
    const visit = await Visit.start(
      resolveSettings(given, { EARSHOT_BROWSER_PATH: given.browserPath ?? process.env.EARSHOT_BROWSER_PATH }),
    );
    open.push(visit);
    return visit;
  }

  async function visitPage(markup, options = {}) {
    const visit = await start(options);
    await openHtml(visit, markup);
    return visit;
  }

  return { site, start, visitPage };
}

/** The announcement's verbatim text, once the page is at rest. */
export async function heard(visit) {
  await visit.rest("before verdict");
  return visit.announcement.map(({ text }) => text);
}

export function target(name, word, level?) {
  return { name, role: { word, level } };
}
