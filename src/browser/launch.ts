import type { Browser, LaunchOptions } from "playwright";
import { CouldNotTest } from "../errors";
import { type BrowserChoice, ENGINES, findBrowser } from "./find";

/** Chromium reads only the last `--disable-features`, so ours must repeat Playwright's. A test compares them. */
const PLAYWRIGHT_DISABLES =
  "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable," +
  "LensOverlay,MediaRouter,PaintHolding,SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning," +
  "AvoidCorsURLLoaderRestartOnRedirect,TcpPortRandomizationWin,OptimizationHints,NetworkTimeServiceQuerying," +
  "AimEnabled,PreconnectToSearch,msForceBrowserSignIn,msEdgeUpdateLaunchServicesPreferredVersion";

export const CHROMIUM_ARGUMENTS = [
  // The first holds every task back until the next frame, which adds 16 ms to each key. The second rebuilds
  // the browser's side of a frame for each document, which nearly doubles the cost of a page load.
  `--disable-features=${PLAYWRIGHT_DISABLES},DeferRendererTasksAfterInput,RenderDocument`,
  // Without it, content that is off screen under `content-visibility: auto` is missing from the tree.
  "--force-renderer-accessibility",
  "--disable-quic",
];

export async function launchBrowser(choice: BrowserChoice, options: LaunchOptions = {}): Promise<Browser> {
  const engine = ENGINES[choice.browser];
  const found = findBrowser(choice);
  const remedy = `Run "npx playwright install --with-deps ${choice.browser}", or set EARSHOT_BROWSER_PATH to one.`;
  if (!found) throw new CouldNotTest(`No ${choice.browser} browser was found. ${remedy}`);
  try {
    return await engine.launch({
      ...found,
      headless: !choice.headed,
      ...options,
      args: [...(engine.name() === "chromium" ? CHROMIUM_ARGUMENTS : []), ...(options.args ?? [])],
    });
  } catch (cause) {
    const display = choice.headed ? " A headed browser also needs a display." : "";
    throw new CouldNotTest(`The ${choice.browser} browser did not start. ${remedy}${display}`, { cause });
  }
}
