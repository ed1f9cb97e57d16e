import { rejects } from "node:assert/strict";
import { test } from "node:test";
import { expect } from "chai";
import { MCP_NAMES } from "../../src/actions/bindings";
import { Recorder } from "../../src/recording/recorder";
import { runFeature } from "../support/cucumber";
import { html } from "../support/server";
import { useVisits } from "../support/visits";

const { start, site } = useVisits({ "/": html("Home", "<h1>One</h1><h2>Two</h2>") });
const does = (name, given = {}) => ({
  action: MCP_NAMES.get(name).action,
  given: { ...MCP_NAMES.get(name).given, ...given },
});
const NEXT = does("next");
const FIELD = does("findNext", { role: { word: "field" } });

async function record(...actions) {
  const recorder = new Recorder(await start());
  for (const action of actions) await recorder.do(action);
  return recorder;
}

const replay = async ({ text, secrets }) =>
  runFeature(text, { env: { ...secrets, EARSHOT_BASE_URL: (await site).url } });

test("a recording of awkward text passes, and fails once the page has changed", async () => {
  const texts = [
    'Say "hi"',
    "C:\\tools\\",
    `a\\" it's “so”`,
    "a | b \\| c \\n",
    "...",
    "caf\ufffd \u0007 bell",
    "# @tag",
    "\u202eback",
  ];
  const page = `<title>"Odd" | title</title>${texts.map((text) => `<p>${text}</p>`).join("")}<pre>one\n"""\ntwo</pre>
    <textarea aria-label="Notes"></textarea><button onclick="note.textContent = 'Got ' + document.querySelector('textarea').value">Send</button><p id="note" role="status"></p>`;
  const typed = does("type", { text: `a\\"b 'c' “d” |\nsecond\\` });
  const button = does("findNext", { role: { word: "button" } });
  const recorder = await record(
    does("openHtml", { html: page }),
    ...texts.map(() => NEXT),
    NEXT,
    FIELD,
    typed,
    button,
    does("act"),
  );
  await recorder.settle();
  expect(recorder.news().at(-1)).to.equal(`Got a\\"b 'c' “d” | second\\`);
  const feature = recorder.feature("Two\nlines");
  const { code, output } = await replay(feature);
  expect(code, feature.text + output).to.equal(0);
  expect((await replay({ ...feature, text: feature.text.replace("'Got '", "'Lost '") })).code).to.equal(1);
});

test("a password is typed from a variable, and stands nowhere in the feature", async () => {
  const password = `c0rrect "horse"\\`;
  const page = `<input type="password"><button onclick="note.textContent = 'You gave ' + document.querySelector('input').value">Show</button><p id="note" role="status"></p>`;
  const recorder = await record(does("openHtml", { html: page }), FIELD);
  await rejects(recorder.do(does("press", { keys: "c" })), /key by key/);
  for (const action of [does("type", { text: password }), NEXT, does("act")]) await recorder.do(action);
  await recorder.settle();
  expect(recorder.news().at(-1)).to.equal("You gave ••••");
  const feature = recorder.feature();
  expect(feature.text).to.include('I type the secret "TEST_PASSWORD"').and.not.to.include("c0rrect");
  expect(feature.secrets).to.eql({ TEST_PASSWORD: password });
  const { code, output } = await replay(feature);
  expect(code, output).to.equal(0);
});

test("what failed, and what was done on a page that did not open, is left out", async () => {
  const recorder = await record(does("navigate", { url: "/" }), FIELD, NEXT);
  await rejects(recorder.do(does("navigate", { url: "/missing" })), /404/);
  for (const action of [does("press", { keys: "Tab" }), does("navigate", { url: "/" })]) await recorder.do(action);
  expect(recorder.feature().text.match(/(?<=Given |When ).*/g)).to.eql([
    'I am on "/"',
    "I move the cursor to the next item",
    'I am on "/"',
  ]);
});
