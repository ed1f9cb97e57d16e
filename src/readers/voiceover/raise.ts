import { macOSActivateId } from "@guidepup/guidepup";
import { runAppleScript } from "@guidepup/guidepup/lib/macOS/runAppleScript";
import type { Browser, Page } from "playwright";

/** Playwright's own builds, which nobody uses for anything else. */
const BUNDLES: Record<string, string> = { firefox: "org.mozilla.nightlyunofficial", webkit: "org.webkit.Playwright" };

/** Chromium is raised by its process, because its bundle may be that of a browser that someone has open. */
export async function raiseBrowser(page: Page): Promise<void> {
  const browser = page.context().browser() as Browser;
  const bundle = BUNDLES[browser.browserType().name()];
  if (bundle) await macOSActivateId(bundle);
  else {
    const session = await browser.newBrowserCDPSession();
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    await session.detach();
    const id = Number(processInfo.find(({ type }) => type === "browser")?.id);
    await runAppleScript(
      `tell application "System Events" to set frontmost of (first process whose unix id is ${id}) to true`,
    );
  }
  await page.bringToFront();
}
