import { CouldNotTest } from "../../errors";
import { flag } from "../../settings/parsers";
import type { Driver } from "../reader";
import { requirePackages } from "./packages";
import { Session } from "./session";

function wantsAccelerator(): boolean {
  try {
    return flag(process.env.EARSHOT_ORCA_ACCELERATOR?.trim() || true);
  } catch (error) {
    throw new CouldNotTest(`EARSHOT_ORCA_ACCELERATOR ${(error as Error).message}`);
  }
}

export const driver: Driver = {
  async start(settings) {
    if (settings.browser === "firefox" || settings.browser === "webkit") {
      throw new CouldNotTest(
        `Earshot runs Orca with Chromium, Chrome or Edge, not ${settings.browser}. Unset EARSHOT_BROWSER.`,
      );
    }
    const accelerate = wantsAccelerator();
    requirePackages();
    const first = await Session.start(settings, accelerate);
    const sessions = new Set([first]);
    let free: Session | undefined = first;
    const retire = (session: Session): Promise<void> => {
      sessions.delete(session);
      return session.stop();
    };
    return {
      matrix: first.matrix,
      async open(options, listener) {
        const waiting = free;
        free = undefined;
        const session = waiting ?? (await Session.start(settings, accelerate));
        sessions.add(session);
        const release = async (): Promise<void> => {
          if (session.isReusable && !free) free = session;
          else await retire(session);
        };
        return session.open(options, listener, release).catch(async (error) => {
          await retire(session);
          throw error;
        });
      },
      // A session that dies in use fails its own visit, and no other.
      isAlive: () => free?.isAlive ?? true,
      stop: async () => void (await Promise.all([...sessions].map(retire))),
    };
  },
};
