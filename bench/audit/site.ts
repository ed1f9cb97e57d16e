// Serves other people's pages on loopback, and keeps them off the network.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { resolveSettings } from "../../src/settings/settings";
import { open } from "../../src/visit/opening";
import { Visit } from "../../src/visit/visit";

const POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'self'";

/** `pages` are answered before the folder's files. Gives the base URL. */
export async function serveOffline(folder: string, pages = new Map<string, string>()): Promise<string> {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    const page = pages.get(decodeURI(request.url ?? "").slice(1));
    response.setHeader("content-security-policy", POLICY).setHeader("x-dns-prefetch-control", "off");
    if (page === undefined) files(request, response);
    else response.setHeader("content-type", "text/html; charset=utf-8").end(page);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

export async function onPage<Result>(
  baseUrl: string,
  path: string,
  work: (visit: Visit) => Promise<Result>,
): Promise<Result> {
  const visit = await Visit.start(resolveSettings({ baseUrl }));
  try {
    // The policy does not cover a page or a window that a script goes to.
    await visit.reader.tabs.page.context().route(
      ({ hostname }) => !!hostname && hostname !== "127.0.0.1",
      (route) => route.abort(),
    );
    visit.reader.tabs.lend();
    await open(visit, path);
    return await work(visit);
  } finally {
    await visit.close();
  }
}
