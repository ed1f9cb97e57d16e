import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { describe, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { expect } from "chai";
import { unzipSync } from "fflate";
import which from "which";
import { startAppServer } from "../../src/app/web/app-server";
import { resolveSettings } from "../../src/settings/settings";
import { walk } from "../../src/visit/moving";
import { open } from "../../src/visit/opening";
import { failureOf } from "../audit/cases";
import { ROOT, runFeature, scratch, startCucumber } from "../support/cucumber";
import { html, serve } from "../support/server";
import { heard, useVisits } from "../support/visits";

const requests = [];
const noting = (handle) => (request, response) => {
  requests.push({ at: `${request.headers.host.split(":")[0]}${request.url}`, ...request.headers });
  handle(request, response, request.headers.host.replace("127.0.0.1", "localhost"));
};
const send = (response, body) => response.setHeader("content-type", "text/html").end(html("Shed", body));
const { start, visitPage, site } = useVisits({
  "/echo": noting(({ headers }, response) =>
    send(response, `<p>${headers.cookie} ${headers["x-token"]} ${headers.authorization}</p>`),
  ),
  "/embeds": noting((_, response, other) => send(response, `<iframe src="//${other}/echo"></iframe><img src=/echo?i>`)),
  "/busy": (_, response) =>
    send(
      response,
      `<iframe src="/echo?frame"></iframe><script>fetch("/echo?fetch"); new Worker("/worker.js"); open("/echo?tab");
      navigator.serviceWorker.register("/worker.js?service")</script>`,
    ),
  "/worker.js": ({ url }, response) =>
    response.setHeader("content-type", "text/javascript").end(`fetch("/echo?${url.split("?")[1] ?? "worker"}")`),
  "/inward": noting((_, response) => response.writeHead(302, { location: "/echo?in" }).end()),
  "/outward": noting((_, response, other) => response.writeHead(302, { location: `//${other}/echo?out` }).end()),
  "/guarded": noting(({ headers }, response) =>
    headers.authorization
      ? send(response, `<p>${headers["x-token"]} ${headers.authorization}</p>`)
      : response.writeHead(401, { "www-authenticate": "Basic" }).end("No"),
  ),
  "/app": html("Loading", `<p id=root>Loading</p><script src="/app.js"></script>`),
  "/app.js": (_, response) =>
    response.end(`setTimeout(async () => { await fetch("/slow?ms=300"); await fetch("/slow?ms=100");
      requestAnimationFrame(() => root.outerHTML = "<h1>Your loans</h1>") }, 200)`),
});

async function read(visit, path?) {
  if (path) await open(visit, path);
  await walk(visit);
  return (await heard(visit)).join("|");
}

test("opening a single-page app waits for more than its shell", async () => {
  expect(await read(await start({ timeout: 10_000 }), "/app")).to.equal("heading level 1, Your loans");
});

describe("the browser", () => {
  test("has the locale, size, colours and motion that were asked for", async () => {
    const markup = `<script>document.write([navigator.language, innerWidth, ...["color-scheme: dark", "reduced-motion"]
      .map((query) => matchMedia("(prefers-" + query + ")").matches)])</script>`;
    const options = { locale: "cy_GB", viewport: "400 x 700", colorScheme: "dark", reducedMotion: true };
    expect(await read(await visitPage(markup, options))).to.equal("cy-GB,400,true,true");
    expect(await read(await visitPage(markup))).to.match(/,1280,false,false$/);
  });

  test("starts signed in, and never quotes a broken state", async () => {
    const state = JSON.stringify({ cookies: [{ name: "id", value: "abc", url: (await site).url }] });
    const folder = scratch({ "good.json": `\ufeff${state}`, "bad.json": state.replace('"abc"', "abc") });
    expect(await read(await start({ storageState: join(folder, "good.json") }), "/echo")).to.include("id=abc");
    const failure = await failureOf(start({ storageState: join(folder, "bad.json") }));
    expect(failure.message).to.include("is not a sign-in state").and.not.include('"value"');
    expect((await failureOf(start({ storageState: join(folder, "none.json") }))).message).to.include("cannot be read");
  });

  const skip = !which.sync("openssl", { nothrow: true });
  test("accepts a self-signed certificate only when told to", { skip }, async (context) => {
    const cwd = scratch();
    const args = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key -out cert".split(" ");
    execFileSync("openssl", args, { cwd, stdio: "ignore" });
    const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(cwd, name)));
    const server = createServer({ key, cert }, (_, response) => send(response, "Safe"));
    context.after(() => server.close().closeAllConnections());
    await once(server.listen(0, "127.0.0.1"), "listening");
    const baseUrl = `https://127.0.0.1:${server.address().port}`;
    expect((await failureOf(read(await start({ baseUrl }), "/"))).message).to.include("ignoreHttpsErrors");
    expect(await read(await start({ baseUrl, ignoreHttpsErrors: true }), "/")).to.equal("Safe");
  });
});

describe("credentials and headers", () => {
  test("headers go to the base URL's origin alone, also along redirects, and end with the visit", async () => {
    const visit = await start({ headers: { "X-Token": "opensesame1" } });
    requests.length = 0;
    for (const path of ["/embeds", "/inward", "/outward"]) await open(visit, path);
    await visit.close();
    await open(await start(), "/echo?later");
    const places = (hasToken) => requests.filter((each) => "x-token" in each === hasToken).map(({ at }) => at);
    expect(places(false)).to.have.members(["localhost/echo", "localhost/echo?out", "127.0.0.1/echo?later"]);
    expect(places(true)).to.include.members(["127.0.0.1/embeds", "127.0.0.1/echo?i", "127.0.0.1/echo?in"]);
  });

  test("visits at the same time each send their own headers, from frames, workers and new tabs too", async () => {
    const tokens = ["admin", "clerk", undefined];
    const visits = await Promise.all(tokens.map((token) => start({ headers: token && { "X-Token": token } })));
    for (const [index, visit] of visits.entries()) {
      requests.length = 0;
      await open(visit, "/busy");
      const sent = () => Object.fromEntries(requests.map((each) => [each.at.split("?")[1], each["x-token"]]));
      for (let tries = 0; tries < 300 && Object.keys(sent()).length < 5; tries++) await pause(50);
      const kinds = ["frame", "fetch", "worker", "tab", "service"];
      expect(sent()).to.eql(Object.fromEntries(kinds.map((kind) => [kind, tokens[index]])));
    }
  });

  test("credentials answer the base URL's origin alone", async () => {
    const visit = await start({ httpCredentials: "ann:p:w" });
    expect(await read(visit, "/guarded")).to.include(`Basic ${btoa("ann:p:w")}`);
    requests.length = 0;
    await failureOf(open(visit, `${(await site).otherSite}/guarded`));
    expect(requests.map(({ authorization }) => authorization)).to.eql([undefined]);
  });

  test("no output has them, though the page repeats them", async () => {
    const { output, reports, code } = await runFeature(
      `Feature: A\nScenario: A\nGiven I am on "/guarded"\nWhen I move through the page\nThen nothing should be announced`,
      {
        env: {
          EARSHOT_BASE_URL: (await site).url,
          EARSHOT_HTTP_CREDENTIALS: "ann:drill-bit-77",
          EARSHOT_HEADERS: '{"X-Token": "opensesame1"}',
          EARSHOT_TRACE: "1",
        },
      },
    );
    expect(code).to.equal(1);
    expect(output).to.include('Heard "••••');
    const files = readdirSync(reports, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
    const contents = files.flatMap(({ parentPath, name }) => {
      const content = readFileSync(join(parentPath, name));
      return name.endsWith(".zip") ? Object.values(unzipSync(content)) : content;
    });
    for (const text of [output, ...contents.map((content) => Buffer.from(content).toString())]) {
      expect(/opensesame1|drill-bit-77|YW5uOmRyaWxs/.exec(text)?.[0]).to.equal(undefined);
    }
  });

  test("a bad value is refused without being repeated", () => {
    const baseUrl = "http://localhost";
    for (const bad of [
      { headers: '{"A": sesame}' },
      { headers: { A: "sesame\nB: c" } },
      { httpCredentials: "sesame" },
    ]) {
      expect(() => resolveSettings({ baseUrl, ...bad }, {})).to.throw(/^(?!.*sesame).*must be/);
    }
    expect(() => resolveSettings({ httpCredentials: "a:b" }, {})).to.throw("EARSHOT_BASE_URL");
  });
});

describe("the application's server", () => {
  async function app() {
    const { url, close } = await serve();
    close();
    const folder = scratch({
      "app.js": `let asked = 0; require("http").createServer((_, response) => response.writeHead(++asked < 3 ? 503 : 200,
        { "content-type": "text/html" }).end("<title>Started</title>")).listen(${new URL(url).port}, "127.0.0.1")`,
      "launcher.js": `require("child_process").fork(__dirname + "/app.js")`,
    });
    return { url, command: `"${process.execPath}" "${join(folder, "launcher.js")}"` };
  }

  test("is started once for all workers, awaited, and ended with its children", async () => {
    const { url, command } = await app();
    const scenario = `Scenario: A\nGiven I am on "/"\nThen "Started" should be announced\n`;
    const { code, output } = await runFeature(`Feature: A\n${scenario}${scenario}`, {
      args: ["--parallel", "2"],
      env: { EARSHOT_BASE_URL: url, EARSHOT_SERVER_COMMAND: command },
    });
    expect(code, output).to.equal(0);
    await failureOf(fetch(url));
  });

  test("ends with a run that is killed", async () => {
    const { url, command } = await app();
    const feature = join(scratch({ "a.feature": "Feature: A\nScenario: A\nWhen I wait 600 seconds" }), "a.feature");
    const { child, done } = startCucumber([feature], { EARSHOT_BASE_URL: url, EARSHOT_SERVER_COMMAND: command });
    const answers = () => fetch(url).then(Boolean, () => false);
    while (!(await answers())) await pause(100);
    child.kill("SIGKILL");
    await done;
    for (let tries = 0; tries < 200 && (await answers()); tries++) await pause(100);
    expect(await answers()).to.equal(false);
  });

  test("fails the run as an errored case in junit.xml", async () => {
    const env = { EARSHOT_BASE_URL: (await app()).url, EARSHOT_SERVER_COMMAND: "exit 3" };
    const { report } = await runFeature('Feature: A\nScenario: A\nGiven I am on "/"', { env });
    expect(report("junit.xml")).to.include('errors="1"').and.include("The server command ended with 3");
  });

  test("is left alone when it runs already", async () => {
    expect((await startAppServer("exit 1", (await site).url)).wasRunning).to.equal(true);
  });

  test("fails with its output when it ends, and when it never answers", async () => {
    const { url } = await app();
    const failure = await failureOf(startAppServer("echo No database && exit 3", url));
    expect(failure.message).to.include("ended with 3").and.include("No database");
    const idle = `"${process.execPath}" -e "setInterval(() => {}, 999)"`;
    expect((await failureOf(startAppServer(idle, url, 200))).message).to.include("did not answer in 0.2 s");
  });
});

test("a team's own steps and hooks get the page and the visit, and what they cause is heard", async () => {
  const folder = scratch({
    "own.js": `const { Before, When, Then } = require(${JSON.stringify(require.resolve("@cucumber/cucumber", { paths: [ROOT] }))});
      const assert = require("node:assert");
      Before({ timeout: 60000 }, async function () { await (await this.page()).addInitScript(() => { window.hooked = true }) });
      When("I click {string}", async function (name) { await (await this.page()).getByRole("button", { name }).click() });
      When("I click {string} anew", function (name) { return this.act("clicking", (page) => page.getByRole("button", { name }).click()) });
      Then("the log has it all", async function () {
        assert(await (await this.visit()).page.evaluate(() => window.hooked));
        assert(this.announcements.some(({ text }) => text.includes("Renewed")));
      });`,
  });
  const { code, output, scenarios } = await runFeature(
    `Feature: A\nScenario: A\nGiven I am on "/loans"
    When I click "Renew"\nThen "Renewed for one more week" should be announced
    When I click "Renew" anew\nThen "only once" should be announced\nAnd "one more week" should not be announced
    And the log has it all`,
    { args: ["--require", join(folder, "own.js")] },
  );
  expect(code, output).to.equal(0);
  expect(scenarios[0].steps[1].log).to.include("Renew the step ladder, button");
});
