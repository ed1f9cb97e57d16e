import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import sniffEncoding from "html-encoding-sniffer";
import send from "send";
import { CouldNotTest } from "../../errors";

export interface Site {
  url: string;
  close(): void;
}

const PAGE_TYPES = ["html", "htm"];

/** Serves a folder on loopback. `/about` finds `about.html`, and `/docs` leads to `/docs/`. */
export async function serveFolder(folder: string): Promise<Site> {
  if (!existsSync(folder)) throw new CouldNotTest(`There is no folder ${folder} to serve. Correct the "site" option.`);
  const root = resolve(folder);
  const server = createServer((request, response) => answer(root, request, response));
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}

function answer(root: string, request: IncomingMessage, response: ServerResponse): void {
  const { pathname, search } = new URL(`http://site/${request.url?.replace(/^\/+/, "")}`);
  const index = PAGE_TYPES.map((type) => `index.${type}`);
  const redirect = (): unknown => response.writeHead(302, { location: `${pathname}/${search}` }).end();
  const refuse = (status = 500): unknown => response.writeHead(status).end();
  const sendFile = (path: string, otherwise: (status?: number) => unknown): unknown =>
    send(request, path, { root, index, extensions: PAGE_TYPES, dotfiles: "allow" })
      .on("headers", declareType)
      // A site generator may write both "blog.html" and "blog/".
      .on("directory", () => sendFile(`${path}.html`, redirect))
      .on("error", ({ status }: { status?: number }) => (response.headersSent ? response.destroy() : otherwise(status)))
      .pipe(response);
  sendFile(pathname, (status) =>
    status === 404 && /.\/$/.test(pathname) ? sendFile(`${pathname.slice(0, -1)}.html`, refuse) : refuse(status),
  );
}

/** A charset in the header would win over the file's own, and `send` says that all text is UTF-8. */
function declareType(response: ServerResponse, file: string): void {
  if (/\.html?$/i.test(file)) {
    const charset = sniffEncoding(readFileSync(file), { defaultEncoding: "UTF-8" });
    response.setHeader("content-type", `text/html; charset=${charset}`);
  } else if (/\.(?:css|js)$/i.test(file)) {
    response.setHeader("content-type", /css$/i.test(file) ? "text/css" : "text/javascript");
  }
}
