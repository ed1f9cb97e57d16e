// Finds what works by trying it: each browser is started, and each reader has to read a page.
import { findBrowser } from "../app/web/find";
import { installBrowser } from "../app/web/install";
import { launchBrowser } from "../app/web/launch";
import { explainError } from "../errors";
import { READERS } from "../readers/catalogue";
import { describeMatrix } from "../readers/matrix";
import { BROWSER_NAMES, type BrowserName, READER_NAMES, type ReaderName, type Settings } from "../settings/settings";
import { Secrets } from "../speech/secrets";
import { expectHeard } from "../visit/hearing";
import { walk } from "../visit/moving";
import { openHtml } from "../visit/opening";
import { Visit } from "../visit/visit";
import { EXIT, print, printJson, warn } from "./output";
import { cleaningUp, type Flags, settingsFor } from "./pages";

interface Verdict {
  name: string;
  status: "works" | "does not work" | "not tried";
  /** The versions, or the cause and the remedy. */
  detail: string;
}

/** On its own system, such a reader takes the keyboard and the speakers, so it is tried only when it is chosen. */
const TAKES_OVER: Partial<Record<ReaderName, NodeJS.Platform>> = { voiceover: "darwin", nvda: "win32" };

export async function run(flags: Flags & { install?: boolean }): Promise<number> {
  const settings = await settingsFor(flags);
  if (flags.install) await install(settings);
  const tryEach = async <Name>(title: string, names: readonly Name[], check: (name: Name) => Promise<Verdict>) => {
    const verdicts: Verdict[] = [];
    for (const each of names) {
      const { name, status, detail } = await check(each);
      verdicts.push({ name, status, detail });
      if (!flags.json) print(`${title} ${name}: ${status}. ${detail}`);
    }
    return verdicts;
  };
  const browsers = await tryEach("Browser", BROWSER_NAMES, (name) => tryBrowser(name, settings));
  const readers = await tryEach("Reader", READER_NAMES, (name) => tryReader(name, settings));

  const { reader, browser } = settings;
  const isReady = readers.some(({ name, status }) => name === reader && status === "works");
  const hasBrowser = browsers.some(({ name, status }) => name === browser && status === "works");
  const summary = isReady
    ? `Ready. Runs use the reader ${reader} with ${browser}, and that works.`
    : `Not ready. Runs use the reader ${reader} with ${browser}. ${hasBrowser ? "Its remedy is above." : 'To get the browser, run "npx earshot doctor --install".'}`;
  if (flags.json) printJson({ ready: isReady, reader, browser, browsers, readers });
  else print(summary);
  return isReady ? EXIT.ok : EXIT.faults;
}

/** A browser that is there may still lack its libraries. One that the settings name is left to its owner. */
async function install(settings: Settings): Promise<void> {
  if (settings.browserEndpoint || settings.browserPath) return;
  const choice = { ...settings, headed: settings.headed || !READERS[settings.reader].simulated };
  const works =
    findBrowser(choice) && (await tryBrowser(settings.browser, { ...settings, headed: false })).status === "works";
  if (!works) installBrowser(choice, warn);
}

function tryBrowser(name: BrowserName, settings: Settings): Promise<Verdict> {
  const isChosen = name === settings.browser;
  return attempt(name, isChosen, async () => {
    const browser = await launchBrowser(isChosen ? settings : { browser: name, headed: false });
    await browser.close();
    return `Version ${browser.version()}.`;
  });
}

async function tryReader(name: ReaderName, settings: Settings): Promise<Verdict> {
  if (TAKES_OVER[name] === process.platform && name !== settings.reader) {
    const detail = `${READERS[name].title} takes over the desktop. To try it, run "npx earshot doctor --reader ${name}".`;
    return { name, status: "not tried", detail };
  }
  return attempt(name, true, () =>
    cleaningUp(async () => {
      const visit = await Visit.start({ ...settings, reader: name, storageState: undefined });
      try {
        await openHtml(visit, "<h1>Sound check</h1>");
        await walk(visit);
        await expectHeard(visit, "Sound check");
        return `${describeMatrix(visit.matrix)}.`;
      } finally {
        await visit.close();
      }
    }),
  );
}

async function attempt(name: string, givesCause: boolean, work: () => Promise<string>): Promise<Verdict> {
  try {
    return { name, status: "works", detail: await work() };
  } catch (error) {
    const detail = new Secrets().mask(givesCause ? explainError(error) : (error as Error).message);
    return { name, status: "does not work", detail };
  }
}
