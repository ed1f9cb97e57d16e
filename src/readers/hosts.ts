// Keeps one started reader and browser for each configuration, for as long as the process wants them.
import { CouldNotTest } from "../errors";
import type { Settings } from "../settings/settings";
import { READERS } from "./catalogue";
import type { ReaderHost } from "./reader";

const hosts = new Map<string, Promise<ReaderHost>>();

/** A host that could not start is not tried again until `stopHosts`; one that has died is replaced. */
export function hostFor(settings: Settings): Promise<ReaderHost> {
  const { reader, browser, browserPath, browserEndpoint, headed } = settings;
  const key = JSON.stringify([reader, browser, browserPath, browserEndpoint, headed]);
  const start = async (): Promise<ReaderHost> => {
    const { simulated, title, driver } = READERS[reader];
    if (simulated || !browserEndpoint) return driver().start(settings);
    throw new CouldNotTest(`${title} reads a browser on this machine only. Unset EARSHOT_BROWSER_ENDPOINT.`);
  };
  const keepOrReplace = async (host: ReaderHost): Promise<ReaderHost> => {
    if (host.isAlive()) return host;
    await host.stop();
    return start();
  };
  const host = hosts.get(key)?.then(keepOrReplace) ?? start();
  hosts.set(key, host);
  return host;
}

export async function stopHosts(): Promise<void> {
  const started = await Promise.allSettled(hosts.values());
  hosts.clear();
  await Promise.all(started.map((host) => host.status === "fulfilled" && host.value.stop()));
}
