import { once } from "node:events";
import { connect } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { expect } from "chai";
import fc from "fast-check";
import { sortBySigns } from "../../../src/readers/real/orca/bursts";
import { withoutProgress } from "../../../src/readers/real/orca/messages";
import { inUsualOrder, toAnnouncements } from "../../../src/readers/real/orca/phrases";
import { readSsml, serveSpeech } from "../../../src/readers/real/orca/speech-server";
import { PageText } from "../../../src/speech/dialects/page-text";
import { scratch } from "../../support/cucumber";

const said = (...texts) => texts.map((text) => ({ text }));

test("any text comes out of SSML as it went in, and cannot pose as a note", () => {
  const piece = fc.oneof(fc.string(), fc.constantFrom("<!--1 focus-->", "&amp;", "&constructor;", "<mark/>"));
  const text = fc.array(piece).map((pieces) => pieces.join(""));
  const isKept = (words) => {
    const escaped = words.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
    expect(readSsml(`<speak><mark name="0:1"/>${escaped}</speak>`)).to.eql({ text: words.trim(), note: undefined });
  };
  fc.assert(fc.property(text, isKept), { seed: 1 });
});

test("the server takes messages of several lines", { skip: process.platform === "win32" }, async () => {
  const [path, heard] = [join(scratch(), "speech"), []];
  const server = serveSpeech(path, ({ text }) => heard.push(text));
  await once(server, "listening");
  const client = connect(path);
  client.write("SPEAK\r\n<speak>One\r\n..\r\nCHAR x</speak>\r\n.\r\nCHAR y\r\n");
  for await (const line of createInterface(client)) if (line === "225-2") break;
  client.destroy();
  server.close();
  expect(heard).to.eql(["One\n.\nCHAR x", "y"]);
});

const WORDINGS = [
  [["To get missing image descriptions, open the context menu. Unlabeled image."], ["image"]],
  [
    ["Confirm dialog", "Are you sure?", "Yes push button."],
    ["Confirm, dialog", "Are you sure?", "Yes, button"],
  ],
  [
    ["Pot panel.", "Clay.", "selected radio button"],
    ["Pot, group", "Clay, radio button, checked"],
  ],
  [
    ["leaving banner.", "main content", "Beds heading level 1."],
    ["main landmark", "heading level 1, Beds"],
  ],
  [["Beds heading 2"], ["heading level 2, Beds"]],
  [
    ["Confirm dialog Cannot be undone", "Yes push button."],
    ["Confirm, dialog, Cannot be undone", "Yes, button"],
  ],
  [["A push button."], ["A, button"]],
  [["Add read only entry."], ["Add, text field, read only"]],
  [["Rows 3 spin button."], ["Rows, spin button, 3"]],
  [["Room 3 spin button."], ["Room 3, spin button"]],
  [["They said", "bonjour"], ["They said bonjour"]],
  [inUsualOrder(["http link Seeds.", "same site."]), ["Seeds, link"]],
  [inUsualOrder(["heading level 1.", "Beds."]), ["heading level 1, Beds"]],
];

for (const [parts, neutral] of WORDINGS) {
  test(`${parts.join(" | ")} is ${neutral.join(" | ")}`, () => {
    const announcements = toAnnouncements(parts, "focus", new PageText(["Room 3"]));
    expect(announcements.map((each) => each.neutral)).to.eql(neutral);
    expect(announcements.map(({ text }) => text).join(" ")).to.equal(parts.join(" "));
  });
}

test("progress is dropped only while a page arrives", () => {
  const arriving = said("Beds document web.", "Plot entry.", "Loading.  Please wait.", "Finished loading Beds.");
  expect(withoutProgress(arriving)).to.eql(said("Plot entry.", "Finished loading Beds."));
  const [lost, message] = [said("leaving form.", "Beds document web."), { cause: "live region", burst: 1 }];
  expect(withoutProgress(lost)).to.eql(lost);
  expect(withoutProgress([{ text: "Loading.  Please wait.", note: message }])).to.have.length(1);
});

test("without the accelerator, causes are told from what the page did", () => {
  const signs = { hasFocusMoved: true, hasFocus: true, liveTexts: ["Draft saved"] };
  expect(sortBySigns(said("form", "Plot entry.", "Draft saved"), signs)).to.eql([
    { parts: ["form", "Plot entry."], cause: "focus" },
    { parts: ["Draft saved"], cause: "live region" },
  ]);
  expect(sortBySigns(said("checked"), { ...signs, hasFocusMoved: false })[0].cause).to.equal("change");
});
