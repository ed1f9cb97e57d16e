import type { Browser, BrowserType, LaunchOptions } from "playwright";
import { CouldNotTest, explainError } from "../../errors";
import { LIMITS } from "../../limits";
import { type BrowserChoice, ENGINES, findBrowser } from "./find";
import { PLAYWRIGHT_DISABLES } from "./playwright/disabled-features";
import { STOCK_FIREFOX_CHANNEL, stockFirefox, stockFirefoxOptions } from "./playwright/stock-firefox";
import { signalOptions } from "./signals";

export type { Browser };

export const CHROMIUM_ARGUMENTS = [
  // The first holds every task back until the next frame, which adds 16 ms to each key. The second rebuilds
  // the browser's side of a frame for each document, which nearly doubles the cost of a page load. The third parses
  // a script as it arrives, also when the tab has it compiled from the last scenario.
  `--disable-features=${PLAYWRIGHT_DISABLES},DeferRendererTasksAfterInput,RenderDocument,ScriptStreaming`,
  "--disable-quic",
  // A scenario's page is gone before code that is optimised at the usual counts has paid for itself.
  "--js-flags=--invocation-count-for-maglev=3000,--invocation-count-for-turbofan=30000",
];

export async function launchBrowser(choice: BrowserChoice, options: LaunchOptions = {}): Promise<Browser> {
  const engine = ENGINES[choice.browser];
  if (choice.browserEndpoint) return connect(engine, choice.browserEndpoint);
  const found = findBrowser(choice);
  const flags = `${choice.browser === "chromium" ? "" : ` --browser ${choice.browser}`}${choice.headed ? " --headed" : ""}`;
  const remedy = `Run "npx earshot doctor --install${flags}", or set EARSHOT_BROWSER_PATH to one.`;
  if (!found) throw new CouldNotTest(`No ${choice.browser} browser was found. ${remedy}`);
  const forRealReaders = choice.headed ? ["--force-renderer-accessibility"] : [];
  try {
    const isStock = found.channel === STOCK_FIREFOX_CHANNEL;
    return await (isStock ? stockFirefox() : engine).launch({
      ...found,
      headless: !choice.headed,
      ...signalOptions(),
      ...options,
      ...(isStock && stockFirefoxOptions(options.env)),
      args: [
        ...(engine.name() === "chromium" ? [...CHROMIUM_ARGUMENTS, ...forRealReaders] : []),
        ...(options.args ?? []),
      ],
    });
  } catch (cause) {
    const display = choice.headed ? " A headed browser also needs a display." : "";
    throw new CouldNotTest(`The ${choice.browser} browser did not start. ${remedy}${display}`, { cause });
  }
}

/** A WebSocket address may be either kind, so the likelier is tried first. */
async function connect(engine: BrowserType, endpoint: string): Promise<Browser> {
  const timeout = LIMITS.navigationMs;
  const overCdp = (): Promise<Browser> => engine.connectOverCDP(endpoint, { timeout });
  const toServer = (): Promise<Browser> => engine.connect(endpoint, { timeout, exposeNetwork: "<loopback>" });
  const [first, second] = /^http|\/devtools\//i.test(endpoint) ? [overCdp, toServer] : [toServer, overCdp];
  try {
    return await first().catch((error) => second().catch(() => Promise.reject(error)));
  } catch (error) {
    // The rest of the address often holds a token.
    const { host, pathname, search } = new URL(endpoint);
    const rest = [search, pathname].filter((part) => part.length > 1);
    const cause = rest.reduce((text, part) => text.replaceAll(part, ""), explainError(error));
    throw new CouldNotTest(
      `Could not connect to a browser at ${host}. Check EARSHOT_BROWSER_ENDPOINT, and that a Playwright server has the same Playwright version.`,
      { cause },
    );
  }
}
