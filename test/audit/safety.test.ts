// What reaches a server while controls are operated.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { expect } from "chai";
import { audit, auditCheck } from "../../src/audit/audit";
import { expectToPass } from "../../src/audit/check";
import { CouldNotTest } from "../../src/errors";
import { open } from "../../src/visit/opening";
import { html } from "../support/server";
import { useVisits } from "../support/visits";
import { failureOf, frame } from "./cases";

const { start } = useVisits();
const POST = "fetch('/save', { method: 'POST' })";
const SENDERS = {
  Fetch: POST,
  Kept: "kept('/save', { method: 'DELETE' })",
  Request: "fetch(new Request('/save', { method: 'PUT' }))",
  Old: "const x = new XMLHttpRequest(); x.open('POST', '/save'); x.send()",
  Beacon: "navigator.sendBeacon('/save')",
  Socket: "socket.send('save')",
  Worker: "worker.postMessage('post')",
  "Worker socket": "worker.postMessage('send')",
  Form: "f.submit()",
  Later: `setTimeout(() => ${POST}, 900)`,
};
const LEAVERS = {
  Window: "window.open('/left')",
  Away: "location = '/left'",
  Download: "Object.assign(document.createElement('a'), { href: '/left', download: 'a' }).click()",
  Loose: "Object.assign(document.createElement('a'), { href: '/left', target: '_blank' }).click()",
  Leaving: "addEventListener('pagehide', () => navigator.sendBeacon('/save')); this.textContent = 'Armed'",
};
const buttons = (all) =>
  Object.entries(all)
    .map(([name, code]) => `<button onclick="${code}">${name}</button>`)
    .join("");
const SOCKET = "const socket = new WebSocket('ws://' + location.host)";
const PAGES = {
  "/": html(
    "Shed",
    `${buttons(SENDERS)}${buttons(LEAVERS)}<a href="/left">Link</a><a href="/left" target=_blank onclick="event.stopPropagation()">Tab</a>
    <form id=f method=post action=/save><button>Send</button></form>${frame(buttons({ Framed: POST }))}<button onclick="fetch('/left')">Sign out</button>
    <script>const kept = fetch.bind(window), worker = new Worker("/worker.js"); ${SOCKET}</script>`,
  ),
  "/worker.js": `${SOCKET}; onmessage = ({ data }) => data == "post" ? ${POST} : socket.send("save")`,
  "/one": html("Shed", `<button onclick="${POST}.then(() => m.textContent = 'Saved')">Save</button><p id=m></p>`),
};

const reached = [];
const sockets = [];
const server = createServer(({ method, url }, response) => {
  if (method !== "GET" || url === "/left") reached.push(`${method} ${url}`);
  response
    .writeHead(200, { "content-type": url.endsWith(".js") ? "text/javascript" : "text/html" })
    .end(PAGES[url] ?? "");
}).on("upgrade", ({ headers }, socket) => {
  const accept = createHash("sha1")
    .update(`${headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`)
    .digest("base64");
  socket.write(
    `HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
  );
  const TEXT_FRAME = 0x81;
  sockets.push(
    socket
      .on("data", ([first]) => (first === TEXT_FRAME ? reached.push("message") : socket.destroy()))
      .on("error", () => {}),
  );
});
const listening = once(server.listen(0, "127.0.0.1"), "listening");
after(() => {
  for (const socket of sockets) socket.destroy();
  server.close().closeAllConnections();
});

async function visitTo(path, options = {}) {
  await listening;
  reached.length = 0;
  const visit = await start({ baseUrl: `http://127.0.0.1:${server.address().port}`, ...options });
  await open(visit, path);
  return visit;
}

test("nothing but GET leaves the page, and a control that tried is not judged", async () => {
  const visit = await visitTo("/");
  let escapes = 0;
  visit.page.on("popup", () => escapes++).on("download", () => escapes++);
  const { findings, notJudged } = await audit(visit, { audit: "controls" });
  expect([reached, escapes, findings]).to.eql([[], 0, []]);
  expect(notJudged.map(({ item }) => item)).to.eql([...Object.keys(SENDERS), "Send", "Framed", "Sign out"]);

  // Afterwards the page is its own again.
  await visit.page.evaluate(`${POST}.then(() => {})`);
  expect(reached).to.eql(["POST /save"]);
});

test("a page with no control that can be judged could not be tested", async () => {
  const failure = await failureOf(expectToPass(await visitTo("/one"), auditCheck({ audit: "controls" })));
  expect(failure).to.be.instanceOf(CouldNotTest);
  expect(failure.message).to.include('Not judged: "Save"');
});

test("on a test system, requests go through and their controls are judged", async () => {
  const { findings } = await audit(await visitTo("/one", { allowRequests: true }), { audit: "controls" });
  expect(findings.map(({ rule }) => rule)).to.eql(["change-unheard"]);
  expect(reached).to.include("POST /save");
});
