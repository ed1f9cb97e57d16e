// Looks for secrets in everything that a real run writes.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { expect } from "chai";
import { strFromU8, unzipSync } from "fflate";
import { PNG } from "pngjs";
import { loadRuns } from "../../src/reporting/saved-runs";
import { ROOT, runFeature, scratch } from "../support/cucumber";
import { html, serve } from "../support/server";

const SECRETS = {
  typed: 'Zq7 "tok"&en/1',
  base: "baseCred42",
  address: "addrCred42",
  query: "queryCred42",
  header: "headerCred42",
  cookie: "cookieCred42",
  spelt: "speltPass42",
  example: "examplePass42",
  skipped: "skippedPass42",
  remembered: "rememberedPass42",
  own: "ownSecret42",
  card: "4111222233334444",
};
/** Only a run can tell that this goes into a password field. */
const UNFORESEEN = "wortPass42";
/** Nothing can tell where these would have gone, since their steps never run. */
const NEVER_TYPED = ["neverPass42", "rowPass42", "typoPass42", "filteredPass42"];
const SPLIT = { CODE: "739154", ACCOUNT: "GBQZ9NWBKXRT", NOTE: "große-Maßzahl" };

const site = serve({
  "/form": html(
    "Form",
    `<label>Token <input oninput="echo.textContent = 'You typed ' + value"></label>
     <label>Card <input oninput="value = value.replace(/ /g, '').replace(/(....)(?=.)/g, '$1 ')"></label>
     <label>Password <input type="password" id="first"></label>
     <label>Kennwort <input type="password" id="second"></label>
     <button onclick="first.type = second.type = 'text'">Show</button><p role="status" id="echo"></p>`,
  ),
  "/boxes": html(
    "Boxes",
    `${"ABCDEF".replace(/./g, "<label>Box $& <input maxlength=1 oninput='parentNode.nextSibling.focus()'></label>")}<label>Account <input id=a></label>
     <button onclick="list.innerHTML = a.value.replace(/..../g, '<p>$&</p>'); a.value = ''">Check</button><div id=list></div>
     <div contenteditable role=textbox aria-label=Note style="text-transform: uppercase"></div>`,
  ),
  "/remembered": html("Remembered", `<label>Password <input value="${SECRETS.remembered}"></label>`),
  "/cookie": (_, response) =>
    response
      .writeHead(200, { "set-cookie": `id=${SECRETS.cookie}`, "content-type": "text/html" })
      .end(html("Jar", "Jar")),
  "/cover": html(
    "Cover",
    `<style>input, b { color: #f00; font: bold 40px monospace }</style>
     <label>Token <input maxlength="9" oninput="a.textContent = value"></label><b id="a"></b>
     <label>Again <input oninput="b.textContent = value.slice(0, 3); c.textContent = value.slice(3)"></label>
     <p><b id="b"></b><b id="c"></b>`,
  ),
});
after(async () => (await site).close());

const STEPS = `const { When, After } = require(${JSON.stringify(join(ROOT, "node_modules/@cucumber/cucumber"))});
When("my step leaks", async function () {
  (await this.visit()).secrets.add(process.env.OWN);
  this.log(process.env.OWN);
  this.attach(Buffer.from(process.env.TOKEN), "text/plain");
  throw new Error(process.env.OWN + " and " + encodeURIComponent(process.env.TOKEN));
});
After("@hook", () => { throw new Error("In a hook: " + process.env.OWN); });
When("my step sends a header", { timeout: 30000 }, async function () {
  await (await this.page()).setExtraHTTPHeaders({ "X-Session": process.env.HEADER });
});
When("my step fills the password", { timeout: 30000 }, async function () {
  await (await this.page()).fill("#second", process.env.FILLED);
});`;

const feature = (url) => `Feature: Secrets
Scenario: An echo is heard
  Given I am on "/form"
  When I type the secret "TOKEN" into the "Token" field
  Then the announcement should include "Zq7"
  And "You typed" should not be announced
Scenario: An echo is not silence
  Given I am on "/form"
  When I type the secret "WORD" into the "Token" field
  Then "artichoke" should not be announced
Scenario: Passwords on show
  Given I am on "/form"
  When I type "${SECRETS.spelt}" into the "Password" field
  And I type "${UNFORESEEN}" into the "Kennwort" field
  And I type the secret "CARD" into the "Card" field
  And I activate the "Show" button
  And I move through the page
  Then the announcement should include "${SECRETS.spelt}"
  And nothing should be announced
  And I type "${SECRETS.skipped}" into the "Password" field
Scenario Outline: Examples
  Given I am on "/form"
  When I type "<password>" into the "Password" field
  Examples:
    | password |
    | ${SECRETS.example} |
Scenario: An address
  Given I am on "${url.replace("//", `//ann:${SECRETS.address}@`)}/missing?token=${SECRETS.query}"
@hook
Scenario: A team's step
  Given I am on "/form"
  When my step leaks
Scenario: A team's password
  Given I am on "/form"
  When my step fills the password
  And I activate the "Show" button
  And I move through the page
Scenario: A remembered password
  Given I am on "/remembered"
  When I move the cursor to the "Missing" field
Scenario: Headers
  When my step sends a header
  And I am on "/cookie"
  And I reload the page
Scenario: In pieces
  Given I am on "/boxes"
  When I type the secret "CODE" into the "Box A" field
  And I type the secret "ACCOUNT" into the "Account" field
  And I activate the "Check" button
  And I type the secret "NOTE" into the "Note" field
  And I move through the page
  Then the announcement should include "Welcome"
Scenario Outline: Never typed
  Given I am on "/missing"
  When I type "neverPass42" into the "Kennwort" field
  And I type "<word>"
  And I tipe "typoPass42" into the "Password" field
  And I type "sam@example.test" into the "Email" field
  Examples:
    | word      |
    | rowPass42 |
@left-out
Scenario: Filtered out
  When I type "filteredPass42" into the "Memorable word" field
Scenario: Cover
  Given I am on "/cover"
  When I type the secret "CARD" into the "Token" field
  And I type the secret "CARD" into the "Again" field
  Then the announcement should include "Nothing like it"
`;

/** A file's text, with what is packed or encoded in it. */
function everythingIn(file) {
  const bytes = readFileSync(file);
  if (file.endsWith(".zip"))
    return Object.values(unzipSync(bytes))
      .map((entry) => strFromU8(entry))
      .join("\n");
  const encoded = [...bytes.toString().matchAll(/"(?:data|body)": ?"([\w+/=]+)"/g)];
  return [bytes, ...encoded.map(([, data]) => Buffer.from(data, "base64"))].join("\n");
}

for (const args of [[], ["--parallel", "2"]]) {
  test(`no output holds a secret, and no verdict changes ${args.join(" ")}`, async () => {
    const { url } = await site;
    const folder = scratch({ "steps.js": STEPS });
    const stream = join(folder, "stream.ndjson");
    const { scenarios, reports, output } = await runFeature(feature(url), {
      args: [
        ...args,
        "--tags",
        "not @left-out",
        "--require",
        join(folder, "steps.js"),
        "--format",
        `message:${stream}`,
      ],
      env: {
        EARSHOT_BASE_URL: url.replace("//", `//ann:${SECRETS.base}@`),
        EARSHOT_TRACE: "1",
        EARSHOT_CONSOLE: "steps",
        EARSHOT_TIMEOUT: "500",
        ...{ TOKEN: SECRETS.typed, WORD: "artichoke", CARD: SECRETS.card, OWN: SECRETS.own },
        ...{ HEADER: SECRETS.header, FILLED: "filledPass42", ...SPLIT },
      },
    });

    const failedAt = Object.fromEntries(scenarios.map(({ name, failure }) => [name, failure?.text]));
    expect(failedAt, output.slice(output.indexOf("Could not test:"))).to.deep.include({
      "An echo is heard": '"You typed" should not be announced',
      "An echo is not silence": '"••••" should not be announced',
      "Passwords on show": "nothing should be announced",
      Examples: undefined,
      Headers: undefined,
      "A team's password": undefined,
    });

    const traces = readdirSync(join(reports, "traces"));
    expect(traces.join())
      .to.include("headers")
      .and.not.to.match(/echo|password|examples/);
    const files = readdirSync(reports, { recursive: true }).filter((name) => name !== "traces");
    const outputs = { output, ...Object.fromEntries(files.map((name) => [name, everythingIn(join(reports, name))])) };
    const pieces = [...Object.values(SECRETS), "en/1", "en%2F1", "typed Zq7", "artich", "4111 2222", "filledPass42"];
    pieces.push("GBQZ", "9NWB", "KXRT", "GROSSE", "MASSZAHL", ...[...SPLIT.CODE].map((digit) => `field, ${digit}`));
    pieces.push(btoa(`ann:${SECRETS.base}`));
    const leaksIn = (text, wanted) => wanted.filter((piece) => text.includes(piece));
    for (const [name, text] of Object.entries(outputs))
      expect(leaksIn(text, [...pieces, UNFORESEEN, ...NEVER_TYPED]), name).to.deep.equal([]);
    expect(leaksIn(everythingIn(stream), pieces), "--format message").to.deep.equal([]);

    expect(output).to.include("Box C, text field, ••••").and.include('I type "sam@example.test"');

    const [run] = await loadRuns([reports]);
    const [picture] = run.scenarios.at(-1).steps.flatMap(({ pictures }) => pictures);
    const { data } = PNG.sync.read(Buffer.from(picture.base64, "base64"));
    const count = (colour) => data.filter((_, at) => at % 4 === 0 && data.readUIntBE(at, 3) === colour).length;
    expect(count(0xff0000), "pixels of the secret").to.equal(0);
    expect(count(0x282c34), "pixels that cover it").to.be.above(1000);
  });
}
