import { afterEach, test } from "node:test";
import { expect } from "chai";
import { activate, press } from "../../src/visit/acting";
import { expectSilence } from "../../src/visit/hearing";
import { move, tryMove, walk } from "../../src/visit/moving";
import { heard, target } from "../support/visits";
import { readerContract } from "./contract";
import { fake } from "./shared-desktop/fake-voiceover";
import { programContract } from "./shared-desktop/program-contract";

const { visitPage, start } = readerContract("voiceover");
programContract(start);

afterEach(() => {
  Object.assign(fake, { tellsBounds: true, givesHints: false, isInToolbar: false });
  expect(fake.strayKeys.splice(0), "keys that reached the page").to.eql([]);
});

test("it reports VoiceOver's own version, turns hints off, and strips any that come", async () => {
  fake.givesHints = true;
  const visit = await visitPage("<button>Dig</button>");
  await walk(visit);
  expect(await heard(visit)).to.eql(["Dig button"]);
  expect(visit.matrix.readerVersion).to.equal("10");
  expect(fake.preferences).to.match(/SCRShouldOutputVOInstructions<\/key>\s*<false/);
});

test("it comes in from the toolbar through the Item Chooser", async () => {
  fake.isInToolbar = true;
  const visit = await visitPage("<h1>Beds</h1>");
  await move(visit, { to: "first" });
  await move(visit, { to: "current" });
  expect(await heard(visit)).to.eql(["heading level 1 Beds is in the VoiceOver cursor"]);
});

test("a message that is said again is heard again, and a phrase that lingers is not", async () => {
  const visit = await visitPage(`<p id="note" role="status"></p><button>Rest</button>
    <button onclick="note.replaceChildren(); setTimeout(() => note.append('Saved'), 30)">Save</button>`);
  await activate(visit, target("Save", "button"));
  await activate(visit);
  expect(await heard(visit)).to.eql(["Saved"]);
  await activate(visit, target("Rest", "button"));
  await expectSilence(visit);
});

test("the last heading, said again, is the end of the headings", async () => {
  const visit = await visitPage("<p>Intro</p><h2>Bed</h2><h2>Bed</h2>");
  const found = [];
  for (let jumps = 0; jumps < 3; jumps++) found.push(await tryMove(visit, { to: "next", role: { word: "heading" } }));
  expect(found).to.eql([true, true, false]);
});

test("a search for a role with no jump of its own leaves the cursor when it finds none", async () => {
  const visit = await visitPage("<p>One</p><p>Two</p><p>Three</p>");
  await move(visit, { to: "first" });
  expect(await tryMove(visit, { to: "next", role: { word: "tab" } })).to.equal(false);
  await move(visit, { to: "next" });
  expect(await heard(visit)).to.eql(["Two"]);
});

test("identical neighbours are all read when VoiceOver gives no bounds", async () => {
  fake.tellsBounds = false;
  const visit = await visitPage("<p>More</p>".repeat(4));
  await walk(visit);
  expect(await heard(visit)).to.eql(["More", "More", "More", "More"]);
});

test("it has no modes, so a letter reaches the item under the cursor", async () => {
  const visit = await visitPage(`<button onkeydown="window.key = event.key">Pad</button>`);
  await move(visit, { to: "first" });
  await press(visit, "h");
  expect(await visit.page.evaluate("window.key")).to.equal("h");
});

test("the cursor enters and leaves an item", async () => {
  const visit = await visitPage("<ul><li>Leek<li>Kale</ul>");
  await move(visit, { to: "first" });
  await move(visit, { to: "outside" });
  expect(await heard(visit)).to.eql(["list"]);
  await move(visit, { to: "inside" });
  expect(await heard(visit)).to.eql(["Leek"]);
});

test("a VoiceOver that was turned off does not pass for silence", async () => {
  const visit = await visitPage("<button>Go</button>");
  await activate(visit, target("Go", "button"));
  fake.isRunning = false;
  const error = await expectSilence(visit).catch((thrown) => thrown);
  expect(error.message).to.include("VoiceOver has stopped");
});
