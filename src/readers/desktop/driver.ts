import { launchBrowser } from "../../app/web/launch";
import { Tabs } from "../../app/web/tabs";
import { CouldNotTest } from "../../errors";
import type { Settings } from "../../settings/settings";
import { readMatrix } from "../matrix";
import type { Driver } from "../reader";
import { DesktopReader } from "./reader";
import type { Lifecycle } from "./remote";
import { startWatchdog } from "./watchdog";

/** Guidepup's start ends any running copy, and a run takes the keyboard from whoever is using another reader. */
async function refuseIfInUse(lifecycle: Lifecycle, { takeOver }: Settings): Promise<void> {
  if (takeOver) return;
  const remedy = "Run the tests on another machine, turn it off first, or set EARSHOT_TAKE_OVER=1 to go ahead.";
  const running = await lifecycle.findRunning().catch((cause) => {
    throw new CouldNotTest(`Earshot could not tell whether someone is using a screen reader. ${remedy}`, { cause });
  });
  if (running)
    throw new CouldNotTest(`${running} is running, and a run would take it from whoever is using it. ${remedy}`);
}

export function desktopDriver(createLifecycle: (settings: Settings) => Lifecycle): Driver {
  return {
    async start(settings) {
      const lifecycle = createLifecycle(settings);
      const { title, remedy } = lifecycle;
      const system = lifecycle.missingSystem();
      if (system)
        throw new CouldNotTest(
          `${title} runs only on ${system}. Here, set EARSHOT_READER to virtual or another reader.`,
        );
      if (settings.browserEndpoint) {
        throw new CouldNotTest(`${title} can read only a browser on its own desktop. Unset the browser endpoint.`);
      }
      await refuseIfInUse(lifecycle, settings);

      const browser = await launchBrowser({ ...settings, headed: true });
      let endWatch: ((hasStopped: boolean) => Promise<void>) | undefined;
      const stopAll = async (): Promise<void> => {
        const [reader] = await Promise.allSettled([endWatch && lifecycle.stop(), browser.close()]);
        await endWatch?.(reader.status === "fulfilled");
      };
      try {
        endWatch = await startWatchdog(lifecycle.lastResort());
        const remote = await lifecycle.start();
        let stopping: Promise<void> | undefined;
        return {
          matrix: readMatrix(settings.reader, remote.version, browser, settings.browser),
          async open(options, listener) {
            const context = await browser.newContext(options);
            return new DesktopReader(await Tabs.watch(await context.newPage()), listener, remote);
          },
          isAlive: () => browser.isConnected() && remote.isAlive(),
          stop: () => (stopping ??= stopAll()),
        };
      } catch (cause) {
        await stopAll();
        throw new CouldNotTest(`${title} did not start. ${remedy}`, { cause });
      }
    },
  };
}
