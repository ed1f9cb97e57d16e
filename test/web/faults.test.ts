// Whatever a page or a site does, only its own visit fails, as "could not test", and the next one works.
import "./short-limits";
import { test } from "node:test";
import { expect } from "chai";
import { expectSilence } from "../../src/visit/hearing";
import { open, openHtml } from "../../src/visit/opening";
import { tabThrough } from "../../src/visit/tabbing";
import { button, go, hears, tab, walk } from "../readers/virtual/cases";
import { html, serve } from "../support/server";
import { heard, useVisits } from "../support/visits";

const typed =
  (type, body, headers = {}) =>
  (_, response) =>
    response.writeHead(200, { "content-type": type, ...headers }).end(body);
const { start, visitPage } = useVisits(
  {
    "/stalled": () => {},
    "/unending": (_, response) =>
      response.writeHead(200, { "content-type": "text/html" }).write("<p>Start".padEnd(2000)),
    "/loop": (_, response) => response.writeHead(302, { location: "/loop" }).end(),
    "/reloading": html("Again", "<script>location.reload()</script>"),
    "/file": typed("application/zip", "x", { "content-disposition": "attachment" }),
    "/nested": ({ url }, response) =>
      typed("text/html", `<p>Level</p><iframe src="${url.length < 20 ? `${url}x` : "about:blank"}"></iframe>`)(
        0,
        response,
      ),
    "/sandboxed": typed("text/html", html("Sandboxed", "<h1>Inside</h1><a href='#a'>Link</a>"), {
      "content-security-policy": "sandbox",
    }),
    "/text": typed("text/plain", "Plain words"),
    "/drawing": typed(
      "image/svg+xml",
      `<svg xmlns="http://www.w3.org/2000/svg"><title>Plan</title><text y="20">North</text></svg>`,
    ),
  },
  { timeout: 8000 },
);

const after =
  (script, markup = "") =>
  async (visit) => {
    await openHtml(visit, button(script) + markup);
    await go(visit);
    await expectSilence(visit);
  };

async function deadAddress() {
  const server = await serve();
  server.close();
  return server.url;
}

async function killBrowser(visit) {
  const session = await visit.reader.tabs.page.context().browser().newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  process.kill(processInfo.find(({ type }) => type === "browser").id, "SIGKILL");
}

const FAULTS = {
  "a script that never returns": [after("for (;;);"), "did not respond"],
  "a script that never returns, on load": [(visit) => openHtml(visit, "<script>for (;;);</script>"), "did not arrive"],
  "a page that eats memory": [
    after("const all = []; for (;;) all.push(Array(1e6).fill(0.5))"),
    /crashed|did not respond/,
  ],
  "a crashed page": [
    async (visit) => {
      await openHtml(visit, "<p>Text</p>");
      const { page } = visit.reader.tabs;
      const crashed = page.waitForEvent("crash");
      (await page.context().newCDPSession(page)).send("Page.crash").catch(() => {});
      await crashed;
      await expectSilence(visit);
    },
    "The page crashed",
  ],
  "a killed browser": [
    async (visit) => {
      await openHtml(visit, "<p>Text</p>");
      await killBrowser(visit);
      await expectSilence(visit);
    },
    "its browser was ended",
  ],
  "a dead site": [async (visit) => open(visit, await deadAddress()), "Is the site running"],
  "a link to a dead site": [
    async (visit) => after(`location = '${await deadAddress()}'`)(visit),
    "did not load: net::ERR_CONNECTION_REFUSED",
  ],
  "a site that never answers": [(visit) => open(visit, "/stalled"), "did not arrive"],
  "a link to a site that never answers": [after("location = '/stalled'"), /No page had arrived|site has stalled/],
  "a page that never ends": [(visit) => open(visit, "/unending"), "did not arrive"],
  "a redirect loop": [(visit) => open(visit, "/loop"), "redirects in a loop"],
  "a page that reloads without end": [(visit) => open(visit, "/reloading"), /without end|did not arrive|interrupted/],
  "a download": [(visit) => open(visit, "/file"), "is a download"],
  "a live region that floods": [
    after("setInterval(() => n.textContent = Math.random(), 5)", `<p id="n" role="status"></p>`),
    "flooding the reader",
  ],
  "more items than a walk takes": [
    async (visit) => openHtml(visit, "<p>x".repeat(501)).then(() => walk(visit)),
    "more than 500 items",
  ],
  "frames nested too deep": [async (visit) => open(visit, "/nested?").then(() => walk(visit)), "more than 3 deep"],
  "a list that grows as it is tabbed through": [
    async (visit) =>
      openHtml(
        visit,
        `<div id="n"><button>More</button></div><script>n.addEventListener("focusin", () => n.append(n.firstChild.cloneNode(true)))</script>`,
      ).then(() => tabThrough(visit)),
    "as an endless feed does",
  ],
  "a feed that grows as it is read": [
    async (visit) =>
      openHtml(
        visit,
        `<div id="feed"></div><i id="end"></i><script>
         new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && feed.insertAdjacentHTML("beforeend", "<p style=height:2000px>Post")).observe(end)</script>`,
      ).then(() => walk(visit)),
    "as an endless feed does",
  ],
  "more tab stops than the limit": [
    async (visit) => openHtml(visit, "<button>x</button>".repeat(161)).then(() => tabThrough(visit)),
    "more than 160 tab stops",
  ],
};

for (const [name, [provoke, message]] of Object.entries(FAULTS)) {
  test(name, async () => {
    const visit = await start();
    const error = await provoke(visit).then(
      () => new Error("It passed."),
      (failure) => failure,
    );
    expect(`${error.name}: ${error.message}`)
      .to.match(/^CouldNotTest/)
      .and.match(message instanceof RegExp ? message : new RegExp(message));
    await visit.close();
    const next = await visitPage("<p>Next</p>");
    await walk(next);
    expect(await heard(next)).to.eql(["Next"]);
  });
}

const at = (path) => (visit) => open(visit, path);
const NOTE = `<p id="n" role="status"></p>`;
hears((page) => visitPage(page, { timeout: 2000 }), {
  "a sandboxed frame": [
    `<iframe title="Box" sandbox srcdoc="<p>Inside</p><button>In</button>"></iframe>`,
    walk,
    ["Box, frame", "Inside", "In, button"],
    tabThrough,
    ["Box, frame", "In, button"],
  ],
  "a sandboxed page": [
    "",
    at("/sandboxed"),
    ["Sandboxed"],
    tab,
    ["Link, link"],
    walk,
    ["heading level 1, Inside", "Link, link"],
  ],
  "plain text": ["", at("/text"), walk, ["Plain words"]],
  "a drawing": ["", at("/drawing"), ["Plan"], walk, ["Plan, image", "North"]],
  "an image that never loads": [
    `<title>T</title><img alt="A" src="/stalled">${button("n.textContent='Done'")}${NOTE}`,
    ["T"],
    go,
    ["Done"],
  ],
  "a page that is never idle": [
    `${button("n.textContent='Done'")}${NOTE}<script>const { port1, port2 } = new MessageChannel(); (port1.onmessage = () => port2.postMessage(0))()</script>`,
    go,
    ["Done"],
  ],
  "a page that rewrites itself": [
    button("document.open(); document.write('<button>New</button><p role=alert>Fresh</p>'); document.close()"),
    go,
    ["Fresh"],
    tab,
    ["New, button"],
  ],
  "a worker's reply": [
    `${button("w.postMessage(0)")}${NOTE}<script>const w = new Worker("data:text/javascript,onmessage=()=>setTimeout(postMessage,200,'Done')");
     w.onmessage = ({ data }) => n.textContent = data</script>`,
    go,
    ["Done"],
  ],
  "an idle callback, a task and a view transition": [
    button(
      "requestIdleCallback(() => scheduler.postTask(() => document.startViewTransition(() => n.textContent = 'Done'), { delay: 100 }))",
    ) + NOTE,
    go,
    ["Done"],
  ],
  "a write to a database": [
    button(
      "const r = indexedDB.open('a'); r.onupgradeneeded = () => r.result.createObjectStore('s'); r.onsuccess = () => r.result.transaction('s', 'readwrite').oncomplete = () => n.textContent = 'Done'",
    ) + NOTE,
    go,
    ["Done"],
  ],
  "an animation in a shadow root": [
    `${button("h.attachShadow({ mode: 'closed' }).appendChild(document.createElement('p')).animate({ opacity: 0 }, 300).onfinish = () => n.textContent = 'Done'")}<div id="h"></div>${NOTE}`,
    go,
    ["Done"],
  ],
});
