import { afterEach, test } from "node:test";
import { expect } from "chai";
import { activate, press, typeInto, wait } from "../../src/visit/acting";
import { expectSilence } from "../../src/visit/hearing";
import { move, walk } from "../../src/visit/moving";
import { heard, target } from "../support/visits";
import { readerContract } from "./contract";
import { fake } from "./desktop/fake-nvda";

const { visitPage } = readerContract("nvda");
const messageOf = (step) =>
  step.then(
    () => "passed",
    (error) => `${error.name}: ${error.message}`,
  );

afterEach(() => {
  Object.assign(fake, { windowsInFront: 0, panesBeforePage: 0, movesFocus: true });
  expect(fake.strayKeys.splice(0), "keys that reached the page or another window").to.eql([]);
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

test("a password that the page shows again is masked, even after a description", async () => {
  const visit = await visitPage(`<input id="code" type="password" aria-label="Code" aria-description="Eight or more">
    <button onclick="code.type = 'text'; code.focus()">Show</button>`);
  await typeInto(visit, "turnip-42", "Code");
  await activate(visit, target("Show", "button"));
  expect(await heard(visit)).to.eql(["Code, edit, Eight or more, ••••"]);
  expect(JSON.stringify(visit.log.all)).not.to.include("turnip");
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
