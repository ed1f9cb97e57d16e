// Keeps one started reader and browser for each configuration, for as long as the process wants them.
import type { Settings } from "../settings/settings";
import { READERS } from "./catalogue";
import type { ReaderHost } from "./reader";

const hosts = new Map<string, Promise<ReaderHost>>();

/** A host that could not start is not tried again until `stopHosts`; one that has died is replaced. */
export function hostFor(settings: Settings): Promise<ReaderHost> {
  const key = JSON.stringify([settings.reader, settings.browser, settings.browserPath, settings.headed]);
  const start = async (): Promise<ReaderHost> => READERS[settings.reader].driver().start(settings);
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
