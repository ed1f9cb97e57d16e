// A visit must not be able to tell whether its tab was used before.
import { join } from "node:path";
import { test } from "node:test";
import { expect } from "chai";
import fc from "fast-check";
import { stopHosts } from "../../../src/readers/hosts";
import { open, openHtml, resizeWindow } from "../../../src/visit/opening";
import { scratch } from "../../support/cucumber";
import { html } from "../../support/server";
import { heard, useVisits } from "../../support/visits";
import { button, go, key, tab } from "./cases";

const LOOK = `<script type="module">
  const activated = navigator.userActivation.hasBeenActive;
  const text = async (path) => { const response = await fetch(path); return response.status + " " + await response.text(); };
  const files = []; for await (const name of (await navigator.storage.getDirectory()).keys()) files.push(name);
  document.body.textContent = JSON.stringify({
    cookie: document.cookie, sent: await text("/echo"), cached: await text("/cached"), served: await text("/earshot-page-1"), files,
    put: await fetch("//localhost:" + location.port + "/cors", { method: "PUT" }).then(() => location.hostname === "localhost" ? false : true, () => false),
    local: localStorage.length, session: sessionStorage.length, databases: await indexedDB.databases(), caches: await caches.keys(),
    workers: (await navigator.serviceWorker.getRegistrations()).length, name: window.name, history: history.length, state: history.state,
    size: [innerWidth, innerHeight], referrer: document.referrer, opener: !!opener, hasFocus: document.hasFocus(),
    activated, injected: window.injected, style: getComputedStyle(document.body).zIndex,
    permissions: await Promise.all(["geolocation", "local-network-access"].map(async (name) => (await navigator.permissions.query({ name })).state)),
  });</script>`;

const ISOLATED = { "content-type": "text/html", "cross-origin-opener-policy": "same-origin" };
let era = "clean";
const cacheable = (type, body) => (_, response) =>
  response.writeHead(200, { "content-type": type, "cache-control": "max-age=999" }).end(body());
const { start, site } = useVisits({
  "/look": html("Look", `<link rel="stylesheet" href="/cached.css">${LOOK}`),
  "/isolated": (_, response) =>
    response.writeHead(200, ISOLATED).end(html("Look", `<link rel="stylesheet" href="/cached.css">${LOOK}`)),
  "/isolated-mess": (_, response) =>
    response
      .writeHead(200, { ...ISOLATED, "content-security-policy": "img-src 'none'" })
      .end(
        html(
          "Mess",
          button(
            "localStorage.a = sessionStorage.a = window.name = 1; navigation.onnavigate = (event) => event.preventDefault()",
          ),
        ),
      ),
  "/api": (_, response) =>
    response.writeHead(401, { "www-authenticate": "Bearer", "accept-ch": "Device-Memory" }).end(),
  "/never": () => {},
  "/plain": html("Plain", "<a href='#a'>Link</a>"),
  "/cached": cacheable("text/plain", () => era),
  "/cached.css": cacheable("text/css", () => `body{z-index:${era.length}}`),
  "/echo": ({ headers }, response) =>
    response.end(`${headers.cookie} ${headers.authorization} ${headers["device-memory"]}`),
  "/set": (_, response) =>
    setTimeout(
      () => response.writeHead(200, { "set-cookie": "id=1; HttpOnly", "content-type": "text/html" }).end(),
      30,
    ),
  "/hints": (_, response) =>
    response.writeHead(200, { "accept-ch": "Device-Memory", "content-type": "text/html" }).end(),
  "/locked": ({ headers }, response) =>
    response
      .writeHead(headers.authorization ? 200 : 401, headers.authorization ? {} : { "www-authenticate": "Basic" })
      .end("In"),
  "/deployed": (_, response) =>
    response
      .writeHead(200, { "strict-transport-security": "max-age=999", "alt-svc": 'h3=":1"', "content-type": "text/html" })
      .end(),
  "/cors": (_, response) => {
    const allowed = {
      "access-control-allow-methods": era === "clean" ? "GET" : "PUT",
      "access-control-max-age": "999",
    };
    response.writeHead(200, { "access-control-allow-origin": "*", ...allowed }).end();
  },
  "/worker.js": (_, response) => response.writeHead(200, { "content-type": "text/javascript" }).end(""),
});

const run = (script) => async (visit) => {
  await openHtml(visit, button(script));
  await go(visit);
  await visit.rest("before verdict");
};

const MESSES = {
  "a cookie": run("document.cookie = 'a=1'"),
  "a cookie from the server": (visit) => open(visit, "/set"),
  "a cookie on another site": async (visit) => open(visit, `${(await site).otherSite}/set`),
  "local storage": run("localStorage.a = 1"),
  "session storage": run("sessionStorage.a = 1"),
  "storage through a frame": run(
    "document.body.appendChild(document.createElement('iframe')).contentWindow.sessionStorage.a = 1",
  ),
  "storage on the way out": run("onpagehide = () => sessionStorage.a = localStorage.a = 1"),
  "storage that is held, and written by every listener on the way out": run(`
    for (const store of [localStorage, sessionStorage, document.body.appendChild(document.createElement('iframe')).contentWindow.sessionStorage])
      for (const type of ['beforeunload', 'pagehide', 'visibilitychange', 'unload'])
        for (const target of [window, document, frames[0]])
          for (const capture of [true, false])
            target.addEventListener(type, async () => { store.a = 1; await 0; store.b = 1; document.cookie = 'c=1' }, capture)`),
  "storage that is written without pause": run(
    "const { port1, port2 } = new MessageChannel(); port1.onmessage = () => { localStorage.a = sessionStorage.a = document.cookie = 'a=' + Math.random(); setTimeout(() => port2.postMessage(0), 1) }; port2.postMessage(0); window.port = port1",
  ),
  "storage with its methods replaced": run("sessionStorage.a = localStorage.a = 1; Storage.prototype.clear = () => {}"),
  "storage whose page keeps its leaving to itself": run(
    "sessionStorage.a = 1; window.addEventListener('pagehide', (event) => event.stopImmediatePropagation(), true)",
  ),
  "storage on an earlier page": async (visit) => {
    await run("sessionStorage.a = localStorage.a = 1")(visit);
    await open(visit, "/plain");
  },
  "storage on a site that was left": async (visit) => {
    await run("sessionStorage.a = localStorage.a = 1")(visit);
    await open(visit, `${(await site).otherSite}/plain`);
  },
  "a beacon on the way out": run("onpagehide = () => navigator.sendBeacon('/set')"),
  "a beacon before the way out": run("onbeforeunload = () => void navigator.sendBeacon('/set')"),
  "a beacon that has been answered": async (visit) => {
    const answered = visit.reader.tabs.page.waitForResponse("**/set");
    await run("navigator.sendBeacon('/set')")(visit);
    await answered;
  },
  "a beacon that is under way": run("navigator.sendBeacon('/never')"),
  "a request that is kept alive and has been answered": run("fetch('/set', { keepalive: true })"),
  "a look at what the browser has, and a refused request": run(
    "cookieStore.getAll(); navigator.credentials; fetch('/api')",
  ),
  "a cookie by the cookie store": run("cookieStore.set('a', 1)"),
  "a database": run("indexedDB.open('a')"),
  "a cache": run("caches.open('a')"),
  "a file": run("navigator.storage.getDirectory().then((root) => root.getFileHandle('a', { create: true }))"),
  "a service worker": run("navigator.serviceWorker.register('/worker.js')"),
  "the HTTP cache": run(
    "fetch('/cached').then((r) => r.text()); document.head.innerHTML += '<link rel=stylesheet href=/cached.css>'",
  ),
  "a database that a worker writes without pause": run(
    "new Worker(URL.createObjectURL(new Blob([`setInterval(() => indexedDB.open('w' + Math.random()), 20)`])))",
  ),
  "a deployed site's headers": (visit) => open(visit, "/deployed"),
  "a preflight": async (visit) => run(`fetch('${(await site).otherSite}/cors', { method: 'PUT' })`)(visit),
  "client hints": (visit) => open(visit, "/hints"),
  "HTTP credentials": async (visit) => open(visit, `${(await site).url.replace("//", "//kit:saw@")}/locked`),
  "a name and history": run("window.name = 'a'; history.pushState(1, '', '#a'); history.pushState(2, '', '#b')"),
  "a popup": run("window.open('/plain')"),
  "an open alert box": run("alert(1)"),
  "focus that left the page": async (visit) => {
    await open(visit, "/plain");
    await tab(visit);
    await key("Shift+Tab")(visit);
  },
  "a window size": (visit) => resizeWindow(visit, 320, 400),
  "a team's own step": async ({ page }) => {
    await page.route("**/echo", (route) => route.fulfill({ body: "routed" }));
    await page.context().grantPermissions(["geolocation"]);
    await page.addInitScript("window.injected = true");
  },
};

/** After these the tab is wiped and used again. The others get a new context. */
const WIPED = [
  "a cookie",
  "a cookie from the server",
  "a cookie on another site",
  "local storage",
  "session storage",
  "storage through a frame",
  "storage that is held, and written by every listener on the way out",
  "storage that is written without pause",
  "storage with its methods replaced",
  "storage whose page keeps its leaving to itself",
  "storage on an earlier page",
  "storage on the way out",
  "a beacon on the way out",
  "a beacon that has been answered",
  "a request that is kept alive and has been answered",
  "the HTTP cache",
  "a look at what the browser has, and a refused request",
  "a database",
  "a cache",
  "a file",
  "a database that a worker writes without pause",
  "a deployed site's headers",
  "a preflight",
  "a name and history",
  "focus that left the page",
];

async function look(base, path = "/look") {
  era = "clean";
  const visit = await start();
  await open(visit, base + path);
  await visit.rest("before verdict");
  const { page } = visit.reader.tabs;
  const seen = JSON.parse(await page.getByText('{"cookie"').textContent());
  await visit.close();
  return { seen, page };
}

test("in shuffled order, no visit leaves anything for the next", async () => {
  const { url, otherSite } = await site;
  const { seen: fresh } = await look(url);
  const wiped = [];
  const [order] = fc.sample(fc.shuffledSubarray(Object.keys(MESSES), { minLength: Object.keys(MESSES).length }), {
    seed: 3,
    numRuns: 1,
  });
  for (const name of order) {
    era = "dirtied";
    const visit = await start();
    await MESSES[name](visit);
    const { page } = visit.reader.tabs;
    await visit.close();
    // Two tabs take turns, so the second look is the one that may get this tab.
    const base = name.includes("another site") ? otherSite : url;
    const looks = [await look(base), await look(base)];
    for (const { seen } of looks) expect(seen, name).to.eql(fresh);
    if (looks.some((each) => each.page === page)) wiped.push(name);
  }
  expect(wiped.sort()).to.eql(WIPED.toSorted());
});

test("a site with an opener policy keeps its tab, and leaves nothing for itself or for a team's own steps", async () => {
  await stopHosts();
  const { url } = await site;
  const { seen: fresh } = await look(url, "/isolated");
  const mess = async () => {
    const visit = await start();
    await open(visit, "/isolated-mess");
    await go(visit);
    await visit.close();
    return visit.reader.tabs.page;
  };
  const page = await mess();
  const looks = [await look(url, "/isolated"), await look(url, "/isolated")];
  for (const { seen } of looks) expect(seen).to.eql(fresh);
  expect(looks.map((each) => each.page)).to.include(page);

  const pages = [await mess(), await mess()];
  const visit = await start();
  await visit.reader.tabs.prepareToLend();
  expect(pages).to.include(visit.page);
  expect(await visit.page.evaluate("[origin, history.length]")).to.eql(["null", 1]);
});

test("a wiped tab has the cookies and storage of the saved sign-in state, and no others", async () => {
  const cookies = [{ name: "id", value: "saved", url: (await site).url }];
  const origins = [{ origin: (await site).url, localStorage: [{ name: "token", value: "saved" }] }];
  const storageState = join(scratch({ "state.json": JSON.stringify({ cookies, origins }) }), "state.json");
  const pages = new Set();
  for (let visits = 0; visits < 4; visits++) {
    const visit = await start({ storageState });
    const { page } = visit.reader.tabs;
    await open(visit, "/echo");
    expect(await page.textContent("body")).to.match(/^id=saved undefined/);
    expect(await page.evaluate(() => ({ ...localStorage }))).to.eql({ token: "saved" });
    await open(visit, "/set");
    await run("document.cookie = 'a=1'; localStorage.token = localStorage.a = 1")(visit);
    await visit.close();
    pages.add(page);
  }
  expect(pages.size).to.equal(2);
});

test("a plain visit's tab is used again, and its closed visit has no hold on it", async () => {
  await stopHosts();
  const first = await start();
  await open(first, "/plain");
  const { page } = first.reader.tabs;
  await first.close();
  const second = await start();
  expect(second.reader.tabs.page === page).to.equal(true);
  await open(second, "/plain");
  await first.close();
  expect((await tab(first).catch((error) => error)).message).to.include("The visit has ended");
  await tab(second);
  expect(await heard(second)).to.eql(["Link, link"]);
});
