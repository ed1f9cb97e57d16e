import { after, test } from "node:test";
import { expect } from "chai";
import { launchBrowser } from "../../src/app/web/launch";
import { launchWithPipe, pipeOf } from "../../src/app/web/playwright/pipe";
import { openSession } from "../../src/app/web/playwright/session";
import { resolveSettings } from "../../src/settings/settings";
import { html, serve } from "../support/server";

const launch = () => launchWithPipe((argument) => launchBrowser(resolveSettings(), { args: [argument] }));
const [launched, served] = [launch(), serve({ "/": html("Page", "") })];
after(async () => {
  await (await launched).close();
  (await served).close();
});

async function start(browser) {
  const page = await browser.newPage();
  await page.goto((await served).url);
  const session = await openSession(page);
  const evaluate = (expression) => session.send("Runtime.evaluate", { expression, awaitPromise: true });
  return { page, session, evaluate };
}

test("a session uses the pipe, beside Playwright, for messages of any size and content", async () => {
  const { page, evaluate } = await start(await launched);
  expect(pipeOf(await launched).receivers.size).to.equal(1);
  const text = `é😀\0"sessionId":"A"}\0`.repeat(50_000);
  const [ours, theirs] = await Promise.all([evaluate(JSON.stringify(text)), page.evaluate((each) => each, text)]);
  expect(ours.result.value === text && theirs === text).to.equal(true);
  await page.close();
  expect(pipeOf(await launched).receivers.size).to.equal(0);
});

test("an answer never overtakes Playwright's news of a request, or a busy page would pass for one at rest", async () => {
  const { page, evaluate } = await start(await launched);
  let requests = 0;
  page.on("request", (request) => request.resourceType() === "xhr" && requests++);
  for (let sent = 1; sent <= 50; sent++) {
    // As when a page is asked whether it is at rest, the answer comes in a later task than the request.
    const answer = evaluate(`{ const request = new XMLHttpRequest(); request.open("GET", "/"); request.send() }
      scheduler.postTask(() => {}, { priority: "background" })`);
    // Both messages are then read at once.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    await answer;
    expect(requests).to.equal(sent);
  }
});

test("a call fails with the browser's words, and when its page or browser goes", async () => {
  const failure = (call) => call.then(undefined, ({ message }) => message);
  const browser = await launch();
  const [first, second] = [await start(browser), await start(browser)];
  expect(await failure(first.session.send("DOM.resolveNode", { backendNodeId: 99_999 }))).to.match(
    /^Protocol error \(DOM.resolveNode\): No node/,
  );
  const waiting = [first, second].map(({ evaluate }) => failure(evaluate("new Promise((done) => window.kept = done)")));
  await first.page.close();
  expect(await waiting[0]).to.match(/closed|destroyed/);
  await browser.close();
  expect(await waiting[1]).to.match(/closed|destroyed/);
  expect(await failure(second.evaluate("1"))).to.include("closed");
});

test("the refusal of a call to a session that has just ended is not taken for an answer to Playwright", async () => {
  const browser = await launch();
  const { session } = await start(browser);
  // The browser's refusal names no session, so only its id tells whose it is.
  session.id = "ENDED";
  const opening = browser.newPage();
  const calls = setInterval(() => {
    session.lastId -= session.lastId % 100;
    for (let each = 1; each < 100; each++) session.send("Page.enable").catch(() => {});
  }, 1);
  const error = await opening.then(() => undefined, String);
  clearInterval(calls);
  await browser.close();
  expect(error).to.equal(undefined);
});
