import { Watchdog } from "../../../app/native/watchdog";
import { launchBrowser } from "../../../app/web/launch";
import { BrowserPage } from "../../../app/web/web-application";
import { CouldNotTest } from "../../../errors";
import type { Settings } from "../../../settings/settings";
import { programMatrix, readMatrix } from "../../matrix";
import type { Driver } from "../../reader";
import { RealReader } from "../reader";
import { SharedDesktopOnPage } from "./page-backend";
import { SharedProgram } from "./program";
import { SharedDesktopOnProgram } from "./program-backend";
import type { Lifecycle } from "./remote";

/** Starting ends any running copy, and a run takes the keyboard from whoever is using another reader. */
async function findUsersReader(lifecycle: Lifecycle, { takeOver }: Settings): Promise<string | undefined> {
  const remedy = "Run the tests on another machine, turn it off first, or set EARSHOT_TAKE_OVER=1 to go ahead.";
  const running = await lifecycle.findRunning().catch((cause) => {
    if (takeOver) return undefined;
    throw new CouldNotTest(`Earshot could not tell whether someone is using a screen reader. ${remedy}`, { cause });
  });
  if (!running || takeOver) return running;
  throw new CouldNotTest(`${running} is running, and a run would take it from whoever is using it. ${remedy}`);
}

export function sharedDesktopDriver(createLifecycle: (settings: Settings) => Lifecycle): Driver {
  return {
    async start(settings) {
      const lifecycle = createLifecycle(settings);
      const { title, remedy } = lifecycle;
      const system = lifecycle.missingSystem();
      if (system)
        throw new CouldNotTest(
          `${title} runs only on ${system}. Here, set EARSHOT_READER to virtual or another reader.`,
        );
      // Its user could not see instructions for starting it again.
      const restart = (await findUsersReader(lifecycle, settings)) === title ? [lifecycle.restartCommand()] : [];
      const browser = await launchBrowser({ ...settings, headed: true });
      const watchdog = new Watchdog();
      const stopAll = async (): Promise<void> => {
        const [reader] = await Promise.allSettled([lifecycle.stop(), browser.close()]);
        if (reader.status === "fulfilled") watchdog.plan(restart);
        await watchdog.finish();
      };
      try {
        watchdog.plan([...lifecycle.lastResort(), ...restart]);
        const remote = await lifecycle.start();
        let stopping: Promise<void> | undefined;
        return {
          matrix: readMatrix(settings.reader, remote.version, browser, settings.browser),
          async open(options, listener) {
            const page = await BrowserPage.open(browser, options);
            return new RealReader(page, listener, (host) => new SharedDesktopOnPage(remote, page, host));
          },
          async openProgram(choice, listener) {
            await remote.capture.untilQuiet();
            remote.capture.take();
            const program = new SharedProgram(choice, remote);
            const reader = new RealReader(
              program,
              listener,
              (host) => new SharedDesktopOnProgram(remote, program, host),
            );
            await reader
              .load(() => program.launch())
              .catch(async (error) => {
                await reader.close();
                throw error;
              });
            // Neither reader tells the toolkit.
            return { reader, matrix: programMatrix(settings.reader, remote.version, choice.name, "program") };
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
