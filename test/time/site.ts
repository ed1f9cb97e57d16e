// A site with every way of answering late, and the steps that the tests of time share.
import { after } from "node:test";
import { WebSocketServer } from "ws";
import { html } from "../support/server";

const later = (ms, work) => setTimeout(work, ms).unref();
const delayOf = ({ url }) => Number(new URL(url, "http://127.0.0.1").searchParams.get("ms"));
const STREAM = { "content-type": "text/event-stream" };

/** Each answers at once, and says "Error" after `ms`. */
export function lateRoutes() {
  const listeners = new Set();
  const jobs = new Map();
  return {
    "/next": html("Next", "<h1>Next</h1>"),
    "/body": (request, response) => {
      response.writeHead(200, { "content-type": "application/json" }).write("Wait ");
      later(delayOf(request), () => response.end("Error"));
    },
    "/events": (request, response) => {
      response.writeHead(200, STREAM).write("data: Wait\n\n");
      later(delayOf(request), () => response.write("event: result\ndata: Error\n\n"));
    },
    "/feed": (_, response) => listeners.add(response.writeHead(200, STREAM)) && response.write(":\n\n"),
    "/push": (request, response) => {
      response.end();
      later(delayOf(request), () => {
        for (const listener of listeners) listener.write("data: Error\n\n");
      });
    },
    "/job": (request, response) => {
      const id = new URL(request.url, "http://127.0.0.1").searchParams.get("id");
      if (request.method === "POST") jobs.set(id, Date.now() + delayOf(request));
      response.end(Date.now() >= jobs.get(id) ? "Error" : "");
    },
    "/late.js": (request, response) =>
      later(delayOf(request), () => response.writeHead(200, { "content-type": "text/javascript" }).end("export {}")),
  };
}

/** It acknowledges a message at once, and says "Error" after as many milliseconds as the message gave. */
export function useSockets() {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  server.on("connection", (socket) =>
    socket.on("message", (ms) => {
      socket.send("Wait");
      later(Number(ms), () => socket.send("Error"));
    }),
  );
  after(() => {
    for (const client of server.clients) client.terminate();
    server.close();
  });
  return () => `ws://127.0.0.1:${server.address().port}`;
}

/** "Go" runs the script, "Dead" does nothing, and `say` writes into a live region. */
export function pageThat(onClick, onLoad = "") {
  return `<button id="go">Go</button><button id="dead">Dead</button><p id="n" role="status"></p><script>
    const say = (text = "Error") => { n.textContent = text };
    const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
    const busy = (ms) => { for (const start = Date.now(); Date.now() - start < ms; ); };
    const worker = (code) => new Worker(URL.createObjectURL(new Blob([code])));
    ${onLoad}; go.onclick = async () => { ${onClick} };</script>`;
}

/** "passed", or the error's kind and message. */
export const outcomeOf = (step) =>
  step.then(
    () => "passed",
    ({ name, message }) => `${name}: ${message}`,
  );
