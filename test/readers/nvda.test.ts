import { afterEach, test } from "node:test";
import { expect } from "chai";
import { activate, press } from "../../src/visit/acting";
import { expectHeard, expectNotHeard, expectSilence } from "../../src/visit/hearing";
import { move, moveToTarget, walk } from "../../src/visit/moving";
import { wait } from "../../src/visit/time";
import { typeInto } from "../../src/visit/typing";
import { heard, target } from "../support/visits";
import { readerContract } from "./contract";
import { fake } from "./shared-desktop/fake-nvda";
import { programContract } from "./shared-desktop/program-contract";

const { visitPage, start } = readerContract("nvda");
programContract(start);
const messageOf = (step) =>
  step.then(
    () => "passed",
    (error) => `${error.name}: ${error.message}`,
  );

afterEach(() => {
  Object.assign(fake, { windowsInFront: 0, panesBeforePage: 0, movesFocus: true, latePolls: 0 });
  const stray = fake.strayKeys.splice(0).filter((key) => !["Tab", "Escape"].includes(key));
  expect(stray, "commands that reached the page or another window").to.eql([]);
});

test("it reports NVDA's own version, and sets NVDA up to be followed", async () => {
  const { matrix } = await visitPage("<p>Kale</p>");
  expect(matrix.readerVersion).to.match(/^20\d\d\.\d/);
  expect(fake.configuration()).to.include("useScreenLayout = False").and.include("synth = oneCore");
});

test("it finds the page behind other windows and the toolbar, and logs nothing of them", async () => {
  Object.assign(fake, { windowsInFront: 2, panesBeforePage: 2 });
  const visit = await visitPage(`<body onclick="document.title = 'Clicked'"><h1>Beds</h1>`);
  await walk(visit);
  expect(await heard(visit)).to.eql(["heading, level 1, Beds"]);
  expect(JSON.stringify(visit.log.all)).not.to.include("diary");
  expect(await visit.page.title()).to.equal("Untitled");
});

test("it gives up when the browser never comes to the front", async () => {
  fake.windowsInFront = 100;
  const error = await visitPage("<p>Kale</p>").catch((thrown) => thrown);
  expect(error.cause.message).to.include("did not find the browser's window").and.not.include("diary");
});

test("a field that is read after its label, with no name, is asked for it", async () => {
  const visit = await visitPage(`<label for="plot">Plot</label><br><input id="plot"><p>Notes</p><input>`);
  await walk(visit);
  expect((await heard(visit)).slice(-3)).to.eql(["Plot, edit, blank", "Notes", "edit, blank"]);
});

test("a jump after focus has gone into a field is not typed into it", async () => {
  const visit = await visitPage(`<input aria-label="Plot"><h2>North</h2>`);
  await press(visit, "Tab");
  expect(await heard(visit)).to.eql(["Plot, edit, blank"]);
  await move(visit, { to: "next", role: { word: "heading" } });
  expect(await heard(visit)).to.eql(["North, heading, level 2"]);
});

test("nothing is typed when focus did not come to the field", async () => {
  const visit = await visitPage(`<input aria-label="Name" autofocus><input aria-label="Code" type="password">`);
  fake.movesFocus = false;
  expect(await messageOf(typeInto(visit, "turnip-42", "Code"))).to.include('did not move focus to "Code"');
  expect(await visit.page.inputValue("input >> nth=0")).to.equal("");
});

test("the echo of typing is dropped, and what the page says meanwhile is not", async () => {
  const visit = await visitPage(
    `<input aria-label="Plot" oninput="echo(event.data); note.textContent = value[2] ? 'Looks good' : ''"><p id="note" role="status"></p>`,
  );
  await visit.page.exposeFunction("echo", (key) => fake.say([key === "@" ? "at" : key]));
  await typeInto(visit, "a@b", "Plot");
  expect(await heard(visit)).to.eql(["Looks good"]);
});

test("a password that the page shows again fails a check for its absence, and is masked in the failure", async () => {
  const visit = await visitPage(`<input id="code" type="password" aria-label="Code"><p id="note" role="status"></p>
    <button onclick="note.textContent = 'You typed ' + code.value">Show</button>`);
  await typeInto(visit, "p@ssW0rd.Turnip42", "Code");
  await activate(visit, target("Show", "button"));
  const failure = await messageOf(expectNotHeard(visit, "p@ssW0rd.Turnip42"));
  expect(failure)
    .to.match(/^WrongSpeech/)
    .and.include("You typed ••••")
    .and.not.include("Turnip");
});

test("titles and names keep their symbols and their spelling", async () => {
  const visit = await visitPage(
    `<title>Terms & Conditions - GOV.UK</title><p>Yes/No</p><a href="#a">GitHub & more</a>`,
  );
  await expectHeard(visit, "Terms & Conditions - GOV.UK");
  await moveToTarget(visit, target("GitHub & more", "link"));
  await walk(visit);
  expect(await heard(visit)).to.eql(["Yes/No", "link, GitHub & more"]);
});

test("the relay has a key of its own for each start", async () => {
  await visitPage("<p>Kale</p>");
  expect(fake.keys.at(-1)).to.match(/^earshot-[\da-f-]{36}$/);
  expect(new Set(fake.keys).size).to.equal(fake.keys.length);
});

test("a message that NVDA is slow to speak does not pass for silence", async () => {
  const visit = await visitPage(`<p id="note" role="status"></p><button onclick="note.append('Saved')">Go</button>`);
  fake.latePolls = 100;
  await activate(visit, target("Go", "button"));
  expect(await messageOf(expectSilence(visit))).to.match(/^WrongSpeech.*Saved/s);
});

test("browse mode keeps a person's keys from the page, and focus mode does not", async () => {
  const visit = await visitPage(`<button onkeydown="(window.keys ??= []).push(event.key)">Pad</button><h2>North</h2>`);
  const { reader } = visit;
  const pressed = (key) => reader.pressThroughReader({ modifiers: [], key });
  await pressed("Tab");
  await reader.setMode("focus");
  expect([await pressed("h"), await pressed("?")]).to.eql([false, false]);
  await reader.setMode("browse");
  expect([await pressed("?"), await pressed("h")]).to.eql([true, true]);
  expect(visit.announcement.at(-1)).to.include({ text: "North, heading, level 2", cause: "cursor" });
  expect(await visit.page.evaluate("keys")).to.eql(["h", "?"]);
  expect(fake.strayKeys.splice(0)).to.eql(["Tab", "h"]);
});

test("a word is read as text, even one that is a role", async () => {
  const visit = await visitPage("<p>The button works</p>");
  const [word] = await visit.reader.readText({ direction: "next", unit: "word" });
  expect(word.subjects).to.eql([{ role: "text", name: "button", states: [] }]);
});

test("speech between commands is heard, and autofill is not", async () => {
  const visit = await visitPage("<button>Go</button>");
  await activate(visit, target("Go", "button"));
  fake.say(["Autofill", "list", "expanded"]);
  fake.say(["Saved"]);
  await wait(visit, 0);
  expect(visit.announcement.map(({ text, cause }) => [text, cause])).to.eql([["Saved", "live region"]]);
});

test("an NVDA that has died does not pass for silence, and is replaced", async () => {
  const visit = await visitPage("<button>Go</button>");
  await activate(visit, target("Go", "button"));
  for (const client of fake.clients) client.destroy();
  expect(await messageOf(expectSilence(visit))).to.match(/^CouldNotTest: NVDA has stopped/);
  expect(await heard(await visitPage("<p>Kale</p>"))).to.eql(["Untitled, document"]);
});
