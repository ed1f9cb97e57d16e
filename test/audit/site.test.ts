// The commands that audit a site and generate a feature.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { expect } from "chai";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { dangerIn } from "../../src/audit/site/addresses";
import { parseSitemap } from "../../src/audit/site/sitemap";
import { scratch, startCucumber } from "../support/cucumber";
import { earshot } from "../support/earshot";
import { html, serve } from "../support/server";

const HEADER = `<header><button id="r${Math.random()}"></button><a href="/a">Seeds</a> <a href="/b?utm_source=x#top">Tools</a> <a href="/gone">Old</a>
  <a href="/bye">Sign out</a> <a href="/users/log_out">Leave</a> <a href="/moved">Moved</a></header>`;
const page = (title, body = "") => html(title, `${HEADER}<main><h1>${title}</h1>${body}</main>`);
const HOSTILE = `<b role=button>=cmd|&lt;script&gt;</b>`;
const app = (status) =>
  html(
    "Plots",
    `<main><h1>Plots</h1><a href="/a">Seeds</a>
  <button onclick="m.textContent = 'Booked at ' + Date.now()">Book "now"</button><p id=m ${status}></p>
  <button onclick="d.showModal()">Rules</button><dialog id=d aria-label=Rules><button onclick="d.close()">Close</button></dialog>
  <button onclick="s.hidden = !s.hidden">Hours</button><p id=s hidden>Dawn</p>
  <b role=button tabindex=0 onclick="m.textContent = 'Watered'">Water</b>
  <button onclick="fetch('/bye', { method: 'POST' })">Pay</button></main>`,
  );
let signOuts = 0;
const signOut = (_, response) => response.end(`${++signOuts}`);
const site = serve({
  "/": page("Home"),
  "/a": page("Seeds", HOSTILE),
  "/b": page("Tools"),
  "/moved": (_, response) => response.writeHead(302, { location: "/" }).end(),
  "/bye": signOut,
  "/users/log_out": signOut,
  "/app": app("role=status"),
  "/sitemap.xml": ({ headers }, response) =>
    response.end(`<sitemapindex><sitemap><loc>http://${headers.host}/1.xml.gz</loc></sitemap></sitemapindex>`),
  "/1.xml.gz": ({ headers }, response) =>
    response.end(
      gzipSync(
        `<urlset>${["b", "a", ""].map((path) => `<url><loc>http://${headers.host}/${path}</loc></url>`).join("")}</urlset>`,
      ),
    ),
});
after(async () => (await site).close());

test("a sitemap gives back the addresses that were written into it", () => {
  fc.assert(
    fc.property(fc.array(fc.webUrl({ withQueryParameters: true })), (urls) => {
      const entries = urls.map(
        (url) => `<url><loc>\n ${url.replaceAll("&", "&amp;")} </loc><image:loc>x</image:loc></url>`,
      );
      expect(parseSitemap(`\n<?xml version="1.0"?><urlset>${entries.join("")}</urlset>`).pages).to.eql(urls);
    }),
    { seed: 1 },
  );
});

test("which links a crawl leaves alone", () => {
  const isLeft = (path, words = "") => !!dangerIn({ url: `http://127.0.0.1${path}`, words, acts: false });
  for (const path of ["/logout", "/Account/LogOff", "/?action=sign-out", "/userLogout.do", "/plots/3/delete"])
    expect(isLeft(path), path).to.equal(true);
  for (const path of ["/blog-outline", "/design-office", "/deleted-scenes", "/login"])
    expect(isLeft(path), path).to.equal(false);
  expect(isLeft("/x", "Log out")).to.equal(true);
});

test("a crawl reports a shared fault once, in three forms, and knows it again", async () => {
  const { url, routes } = await site;
  const cwd = scratch();
  const { code, output } = await earshot(["audit", url, "--crawl", "--out", "r"], { cwd });
  const read = (file) => readFileSync(join(cwd, file), "utf8");
  const result = JSON.parse(read("r/audit.json"));
  expect([code, signOuts, result.format], output).to.eql([2, 0, 1]);
  expect(output).to.include("Page 4 of").and.to.include(`status 404. The link is on ${url}`);
  expect(result.pages.map(({ outcome }) => outcome)).to.eql(["failed", "failed", "failed", "could not test"]);
  expect(result.findings.map(({ rule, pages }) => [rule, pages.length])).to.eql([
    ["button-name", 3],
    ["keyboard-reach", 1],
  ]);
  expect(parse(read("r/audit.csv"), { bom: true, columns: true })[1].Item).to.equal("'=cmd|<script>");
  expect(read("r/audit.html"))
    .to.include("data:image/jpeg")
    .and.to.include("It would sign out")
    .and.not.to.include("<script");

  routes["/a"] = page("Seeds", "<input>");
  const later = await earshot(
    ["audit", `${url}/sitemap.xml`, "--crawl", "--compare", "r/audit.json", "--json", "--out", "later.html"],
    { cwd },
  );
  const { findings, earlier } = JSON.parse(later.stdout);
  expect([...findings, ...earlier.findings].map(({ rule, status }) => `${rule} ${status}`)).to.eql([
    "button-name still open",
    "label new",
    "keyboard-reach mended",
  ]);
  const own = await earshot(["audit", "later.html", "--full", "--json"], { cwd });
  expect(JSON.parse(own.stdout).findings).to.eql([]);

  const part = await earshot(
    ["audit", url, "--max-pages", "1", "--compare", "r/audit.json", "--except", "button-name | {*} | Soon"],
    { cwd },
  );
  expect(part.code, part.output).to.equal(0);
  expect(part.stdout)
    .to.include("The limit left out 4 more pages")
    .and.to.include("(not checked again)")
    .and.not.to.include("(mended)");
});

test("bad options are refused before a page is opened", async () => {
  const cwd = scratch({ "new.json": '{"format":2}' });
  for (const [flags, words] of [
    [["--compare", "new.json"], "newer format"],
    [["--max-pages", "0"], "whole number"],
    [["--in", "Booking"], "name in quotes"],
  ]) {
    const { code, output } = await earshot(["audit", "absent.html", ...flags], { cwd });
    expect([code, output.includes(words)], output).to.eql([2, true]);
  }
});

test("a generated feature passes as written, fails on a planted fault, and replaces no file", async () => {
  const { url, routes } = await site;
  const cwd = scratch();
  const made = await earshot(["generate", `${url}/app`, "--timeout", "2000"], { cwd });
  expect(made.stdout, made.output).to.include("6 scenarios, with 2 known issues");
  const file = join(cwd, "features", "app.feature");
  const text = readFileSync(file, "utf8");
  expect(text).to.include('Then focus should be on the "Rules" button').and.to.include('"Pay": It sends a request');
  const sound = await startCucumber([file]).done;
  expect([sound.code, signOuts], text + sound.output).to.eql([0, 0]);

  routes["/app"] = app("");
  expect((await startCucumber([file, "--name", "Book"]).done).code).to.equal(1);
  writeFileSync(file, "Mine");
  expect((await earshot(["generate", `${url}/app`], { cwd })).code).to.equal(2);
  expect(readFileSync(file, "utf8")).to.equal("Mine");
});

test("pages are audited on several tabs at once, and a slow one holds up no other", async () => {
  const { url, routes } = await site;
  const send = (response) =>
    response.setHeader("content-type", "text/html").end(html("Shed", "<main><h1>Shed</h1></main>"));
  const isLastAsked = new Promise((resolve) => {
    routes["/third"] = (_, response) => resolve(send(response));
  });
  routes["/first"] = (_, response) => isLastAsked.then(() => send(response));
  routes["/second"] = (_, response) => send(response);
  const pages = ["first", "second", "third"].map((path) => `${url}/${path}`);
  const { code, stdout, output } = await earshot(["audit", ...pages, "--tabs", "2", "--rules", "label", "--json"]);
  expect([code, JSON.parse(stdout).pages.map(({ page }) => page)], output).to.eql([0, pages]);
});
