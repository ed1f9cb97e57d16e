import { rejects } from "node:assert/strict";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { expect } from "chai";
import { ROOT, scratch } from "../support/cucumber";
import { connect } from "../support/earshot";
import { marked, NEEDS_PROC } from "../support/marked";
import { NEEDS_ORCA } from "../support/orca";
import { html, serve } from "../support/server";

const folder = scratch({ "private.html": html("Diary", "<h1>Marmalade</h1>"), "private.feature": "Marmalade" });
const FILE = pathToFileURL(join(folder, "private.html")).href;

const site = serve({
  "/": html(
    "Shop",
    `<h1>Shop</h1><a href="/list">All tools</a><label>Password <input type="password" id="word"></label>
     <button onclick="setTimeout(() => note.textContent = 'Saved ' + word.value, 400)">Save</button><p id="note" role="status"></p>`,
  ),
  "/list": html("List", "<p>Same".repeat(25)),
  "/moved": (_, response) => response.writeHead(302, { location: FILE }).end(),
});
const shared = connect([], { env: { SHOP_KEY: "marmalade-1" } });
const call = async (name, input?) => (await shared).call(name, input);
const steps = (...all) => call("screen_reader", { steps: all.map((each) => (each.do ? each : { do: each })) });
const feature = (...lines) => `Feature: F\nScenario: S\n${lines.join("\n")}\n`;
afterEach(() => call("stop_session"));
after(async () => (await shared).client.close());

test("a session gives a transcript, a picture, and a feature that passes", async () => {
  const { url } = await site;
  expect((await steps("next")).text).to.include("No screen-reader session is running");
  const started = await call("start_session", { url });
  expect(started.data).to.deep.include({ backend: "virtual", announcements: ["Shop"] });
  expect((await call("start_session", { url })).isError).to.equal(true);

  const batch = await steps(
    "findNextHeading",
    "findNextFormControl",
    { do: "type", text: "hunter2!x" },
    "findNextFormControl",
    "act",
  );
  expect(batch.text).to.include(
    "Step 1 · findNextHeading\n    heading level 1, Shop\nStep 2 · findNextFormControl\n    Password, password field\n",
  );
  expect(batch.text).to.match(/Step 5 · act\n {4}Saved ••••\n\nNow focused: "Save, button"\n\nMatrix: virtual/);
  const picture = await call("screenshot");
  expect(Buffer.from(picture.content[0].data, "base64").toString("latin1", 1, 4)).to.equal("PNG");

  const list = await steps("findPreviousLink", "act", "readAll", { do: "next", count: 50 });
  expect(list.data.steps[1].url).to.equal(`${url}/list`);
  expect(list.data.steps.slice(2).map(({ announcements }) => announcements.length)).to.eql([20, 5]);
  expect(list.text).to.include("Step 4 · next ×50");

  const stopped = await call("stop_session");
  const recorded = await call("get_feature", { name: "Saving" });
  const run = await call("run_feature", { text: recorded.data.feature });
  expect(run.data.passed, run.text).to.equal(true);
  for (const result of [started, batch, picture, list, stopped, recorded, run]) {
    expect(result.data.matrix).to.include({ reader: "virtual" });
    expect(JSON.stringify(result)).not.to.include("hunter2");
  }
});

for (const [backend, options] of [
  ["guidepup-virtual", {}],
  ["orca", NEEDS_ORCA],
]) {
  test(`a session on ${backend} gives a feature that passes on it`, options, async () => {
    await call("start_session", { url: (await site).url, backend });
    const batch = await steps(
      "findNextHeading",
      "next",
      "findNextFormControl",
      { do: "type", text: "hunter2!x" },
      { do: "press", keys: "Tab" },
      "act",
    );
    expect(batch.data.steps.at(-1).announcements.join(), batch.text).to.include("Saved ••••");
    await call("stop_session");
    const { data } = await call("get_feature");
    const run = await call("run_feature", { text: data.feature, backend });
    expect(run.data.passed, data.feature + run.text).to.equal(true);
    expect(JSON.stringify([batch, data, run])).not.to.include("hunter");
  });
}

test("a batch chooses, tabs, moves by cell, checks and audits, and its feature tells namesakes apart", async () => {
  const row = (name) =>
    `<tr><th scope="row">${name}<td><button onclick="note.textContent = '${name} gone'">Remove</button>`;
  const open = (name) => `<p><button onclick="note.textContent = '${name} open'">Open</button>`;
  const page = `<select aria-label="Wood"><option>Ash<option>Oak</select><table><tr><th>Bill<th>Action${row("One")}${row("Two")}</table>
    ${open("Shed")}${open("Gate")}<button></button><p id="note" role="status"></p>`;
  await call("start_session", { html: page });
  const { data, isError, text } = await steps(
    { do: "tabTo", target: { name: "Wood" } },
    { do: "choose", option: "Oak" },
    { do: "moveTo", target: { name: "Remove", role: "button", in: { name: "One", role: "row" } } },
    "cellBelow",
    "act",
    { do: "act", target: { name: "Open" } },
    { do: "findNext", role: "button" },
    "act",
    { do: "step", text: 'Then "Gate open" should be announced politely' },
    { do: "step", text: '"Shed open" should be announced' },
    { do: "wait", seconds: 0.1 },
    "audit",
    "reload",
  );
  expect(isError, text).to.equal(false);
  expect(data.steps.flatMap(({ passed }) => passed ?? [])).to.eql([true, false, false]);
  expect(data.steps.at(-2).findings).not.to.be.empty;
  const { feature } = (await call("get_feature")).data;
  expect(feature.match(/(?<=When )I (activate|choose|wait).*/g)).to.eql([
    'I choose "Oak" from the "Wood" combo box',
    'I activate the "Remove" button in the "Two" row',
    'I activate the 1st "Open" control',
    'I activate the 2nd "Open" button',
    "I wait 0.1 seconds",
  ]);
  const run = await call("run_feature", { text: feature });
  expect(run.data.passed, feature + run.text).to.equal(true);
});

test("a batch reaches no file and no variable, by name or as a step", async () => {
  await call("start_session", { html: '<input type="file" aria-label="Plan"><input aria-label="Key">' });
  for (const [step, flag] of [
    [{ do: "attach", file: join(folder, "private.html"), target: { name: "Plan" } }, "--allow-files"],
    [{ do: "step", text: 'i attach "private.html" to the "Plan" field.' }, "--allow-files"],
    [{ do: "step", text: `I am on "${FILE}"` }, "--allow-files"],
    [{ do: "typeSecret", variable: "SHOP_KEY", target: { name: "Key" } }, "--allow-secret"],
  ]) {
    expect((await steps(step)).data.steps[0].error).to.include(flag);
  }
});

test("every tool says whether it changes anything", async () => {
  const { tools } = await (await shared).client.listTools();
  const named = (hint, value) => tools.filter(({ annotations }) => annotations[hint] === value).map(({ name }) => name);
  expect(named("destructiveHint", true)).to.eql(["screen_reader", "run_feature"]);
  expect(named("readOnlyHint", true)).to.eql([
    "screenshot",
    "get_feature",
    "read_announcements",
    "assert_announcement",
  ]);
});

test("a cancelled start leaves no session, and a cancelled wait keeps it", async () => {
  const { client } = await shared;
  const { routes, url } = await site;
  const starting = new AbortController();
  routes["/never"] = () => starting.abort();
  await rejects(
    client.callTool({ name: "start_session", arguments: { url: `${url}/never` } }, { signal: starting.signal }),
  );
  const retry = await client.callTool({ name: "start_session", arguments: { html: "<p>One" } }, { timeout: 25_000 });
  expect(retry.isError, retry.content[0].text).to.equal(false);

  const waiting = new AbortController();
  const progress = [];
  const onprogress = (each) => progress.push(each) === 2 && waiting.abort();
  const batch = { steps: [{ do: "wait", seconds: 500 }, { do: "next" }] };
  await rejects(client.callTool({ name: "screen_reader", arguments: batch }, { signal: waiting.signal, onprogress }));
  expect(progress.map((each) => each.progress)).to.eql([1, 2]);
  expect(progress[1].message).to.equal("Step 1 of 2: wait");
  expect((await steps("next")).data.steps[0].announcements).to.eql(["One"]);
});

test("an error stops the batch, and a batch past the limits does nothing", async () => {
  await call("start_session", { html: "<p>One<p>Two" });
  const tooMany = Array(65).fill("next");
  for (const bad of [[], tooMany, [{ do: "next", count: 51 }], ["next", "type"], ["next", "fly"]]) {
    expect((await steps(...bad)).isError).to.equal(true);
  }
  const { isError, data, text } = await steps("next", "findNextFormControl", { do: "press", keys: "Nope" }, "next");
  expect(isError).to.equal(true);
  expect(data.steps.map(({ status }) => status)).to.eql(["done", "done", "failed", "skipped"]);
  expect(text).to.include("(no new speech)").and.to.include("(skipped)").and.to.include('Now focused: "One"');
});

test("HTML is read and judged without a session, and a reader that cannot run is an error", async () => {
  const html = '<button aria-pressed="true">Email</button>';
  expect((await call("read_announcements", { html })).data.announcements).to.eql(["Email, button, pressed"]);
  const passes = async (expected, exact?) => (await call("assert_announcement", { html, expected, exact })).data.passed;
  expect([await passes(["Email, button, pressed"]), await passes(["Email"]), await passes(["Email"], false)]).to.eql([
    true,
    false,
    true,
  ]);
  const elsewhere = await call("read_announcements", {
    html,
    backend: process.platform === "win32" ? "voiceover" : "nvda",
  });
  expect(elsewhere.isError).to.equal(true);
  expect(elsewhere.text).to.include("runs only on");
});

test("a failing or broken feature is no pass", async () => {
  const page = `Given I am on "${(await site).url}"`;
  const failed = await call("run_feature", { text: feature(page, 'Then "Sold out" should be announced') });
  expect(failed.data.passed).to.equal(false);
  expect(failed.text).to.include('Expected to hear "Sold out"');
  const undefinedStep = await call("run_feature", { text: feature(page, "When I move thru the page") });
  expect([undefinedStep.data.passed, undefinedStep.isError]).to.eql([false, true]);
  expect(undefinedStep.text).to.include("I move through the page");
  expect((await call("run_feature", { text: "" })).isError).to.equal(true);
});

test("no address, redirect, frame or link reaches a file", async () => {
  const results = [];
  for (const url of [
    FILE,
    ` ${FILE.replace("file", "FILE")}`,
    `view-source:${FILE}`,
    "data:text/html,a",
    `${(await site).url}/moved`,
  ]) {
    results.push(await call("read_announcements", { url }));
    expect(results.at(-1).isError, url).to.equal(true);
  }
  const page = `<a href="${FILE}">Here</a><a href="${FILE}" target="_blank">Tab</a><iframe src="${FILE}"></iframe><object data="${FILE}"></object>`;
  const started = await call("start_session", { html: page });
  expect(started.text).to.match(/^Started/);
  results.push(
    await steps("findNextLink", "act", "findNextLink", "act", "first", "readAll"),
    await steps({ do: "navigate", url: FILE }),
  );
  expect(results.at(-1).text).to.include("--allow-files");
  expect(JSON.stringify(results)).not.to.match(/Marmalade|Diary/);
});

test("a feature reaches no file and no variable", async () => {
  const text = `Feature: F
    Scenario: Address\nGiven I am on "${FILE}"
    Scenario: Mended\nGiven i am  on “${FILE}” with status 200.
    Scenario Outline: Outline\nGiven I am on "<a>le<b>"\nExamples:\n|a|b|\n|fi|${FILE.slice(4)}|
    Scenario: Baseline\nThen the transcript should match the "a" baseline
    Scenario: Secret\nGiven I am on "${(await site).url}"\nWhen I type the secret "SHOP_KEY" into the "Password" field
    Scenario: System variable\nWhen I type the secret "PATH"`;
  const run = await call("run_feature", { text });
  expect(
    run.data.scenarios.map(({ outcome }) => outcome),
    run.text,
  ).to.eql(Array(6).fill("untested"));
  expect(run.text.match(/--allow-\w+/g)).to.eql([
    ...Array(4).fill("--allow-files"),
    ...Array(2).fill("--allow-secret"),
  ]);
  const byPath = await call("run_feature", { path: join(folder, "private.feature") });
  expect(byPath.text).to.include("--allow-files");
  expect(JSON.stringify([run, byPath])).not.to.match(/marmalade/i);
});

test("the user can allow files and secrets", async (context) => {
  const flags = ["--allow-files", "--allow-secret", "SHOP_KEY"];
  const { client, call } = await connect(flags, { cwd: ROOT, env: { SHOP_KEY: "marmalade-1" } });
  context.after(() => client.close());
  expect((await call("read_announcements", { url: FILE })).text).to.include("Marmalade");
  expect((await call("run_feature", { path: "features/home.feature" })).data.passed).to.equal(true);
  const text = feature(
    `Given I am on "${(await site).url}"`,
    'When I type the secret "SHOP_KEY" into the "Password" field',
  );
  expect((await call("run_feature", { text })).data.passed).to.equal(true);
});

test("on Orca, the browser's own shortcuts are refused", NEEDS_ORCA, async () => {
  await call("start_session", { html: '<a href="#a">Notes</a><button>Save</button>', backend: "orca" });
  const { data } = await steps("findNextFormControl", { do: "press", keys: "Control+L" });
  expect(data.steps[0].announcements.join()).to.include("Save");
  expect(data.steps[1].error).to.include("could operate the browser");
});

test("closing the connection ends the server and its browsers, also during a run", NEEDS_PROC, async () => {
  const mark = marked();
  const { client, call } = await connect([], { env: mark.env });
  await call("start_session", { html: "<p>One" });
  expect(mark.running().length).to.be.above(1);
  const { routes } = await site;
  const reached = new Promise((resolve) => {
    routes["/reached"] = (_, response) => resolve(response.end("<p>Here"));
  });
  const text = feature(`Given I am on "${(await site).url}/reached"`, "When I wait 500 seconds");
  call("run_feature", { text }).catch(() => {});
  await reached;
  await client.close();
  expect(await mark.survivors()).to.eql([]);
});
