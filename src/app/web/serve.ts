import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { CouldNotTest } from "../../errors";

export interface Site {
  url: string;
  close(): void;
}

/** Serves a folder on loopback. `/about` finds `about.html`. */
export async function serveFolder(folder: string): Promise<Site> {
  if (!existsSync(folder)) throw new CouldNotTest(`There is no folder ${folder} to serve. Correct the "site" option.`);
  const server = createServer(sirv(folder, { dev: true, etag: true }));
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
