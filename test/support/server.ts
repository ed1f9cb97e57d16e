import { once } from "node:events";
import { createServer } from "node:http";

/**
 * Serves routes on loopback. A route is HTML, or a request handler. `/slow?ms=N` answers after N ms.
 * `otherSite` reaches the same server under another site's name.
 */
export async function serve(routes = {}) {
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    const route = routes[pathname];
    if (typeof route === "function") return route(request, response);
    if (pathname === "/slow") return setTimeout(() => response.end("ok"), Number(searchParams.get("ms"))).unref();
    response.writeHead(route === undefined ? 404 : 200, { "content-type": "text/html; charset=utf-8" });
    response.end(route ?? "<title>Not found</title>");
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = server.address();
  return {
    url: `http://127.0.0.1:${port}`,
    otherSite: `http://localhost:${port}`,
    routes,
    close: () => server.close().closeAllConnections(),
  };
}

export function html(title, body) {
  return `<!doctype html><html lang="en"><title>${title}</title><body>${body}`;
}
