import { CouldNotTest } from "../../../errors";
import { flag } from "../../../settings/parsers";
import type { Driver } from "../../reader";
import { requirePackages } from "./packages";
import { ProgramStation } from "./program-station";
import { Workstation } from "./workstation";

function wantsAccelerator(): boolean {
  try {
    return flag(process.env.EARSHOT_ORCA_ACCELERATOR?.trim() || true);
  } catch (error) {
    throw new CouldNotTest(`EARSHOT_ORCA_ACCELERATOR ${(error as Error).message}`);
  }
}

export const driver: Driver = {
  async start(settings) {
    if (settings.browser === "webkit") {
      throw new CouldNotTest(
        `Earshot runs Orca with Chromium, Chrome, Edge or Firefox, not ${settings.browser}. Unset EARSHOT_BROWSER.`,
      );
    }
    const accelerate = wantsAccelerator();
    requirePackages();
    const first = await Workstation.start(settings, accelerate);
    const stations = new Set<Workstation | ProgramStation>([first]);
    let free: Workstation | undefined = first;
    const retire = (station: Workstation | ProgramStation): Promise<void> => {
      stations.delete(station);
      return station.stop();
    };
    return {
      matrix: first.matrix,
      async open(options, listener) {
        const waiting = free;
        free = undefined;
        const station = waiting ?? (await Workstation.start(settings, accelerate));
        stations.add(station);
        const release = async (): Promise<void> => {
          if (station.isReusable && !free) free = station;
          else await retire(station);
        };
        return station.open(options, listener, release).catch(async (error) => {
          await retire(station);
          throw error;
        });
      },
      async openProgram(choice, listener) {
        const station = new ProgramStation();
        stations.add(station);
        return station.open(choice, first.matrix.readerVersion, listener).catch(async (error) => {
          await retire(station);
          throw error;
        });
      },
      // A workstation that dies in use fails its own visit, and no other.
      isAlive: () => free?.isAlive ?? true,
      stop: async () => void (await Promise.all([...stations].map(retire))),
    };
  },
};
