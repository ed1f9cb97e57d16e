// On a long page, runs of plain controls are passed without listening. A fault inside a run must still be found.
import { test } from "node:test";
import { expect } from "chai";
import { audit } from "../../src/audit/audit";
import { useVisits } from "../support/visits";
import { frame, shadow } from "./cases";

const { visitPage } = useVisits();
const RULES = ["keyboard-reach", "keyboard-trap", "tab stop speech", "focus indicator", "change-on-focus"];
const links = (from) => Array.from({ length: 22 }, (_, n) => `<a href="/${from + n}">Tool ${from + n}</a> `).join("");
const among = (markup) => `${links(0)}${markup}${links(100)}`;
const takesTab = (code) => `onkeydown="if (event.key == 'Tab' && !event.shiftKey) { event.preventDefault(); ${code} }"`;

/** A title, what stands in the middle of the page, and the rules that must find it. */
const CASES = [
  [
    "a frame, a shadow root and a date",
    `${frame("<button>In</button>")}${shadow("<button>Go</button>")}<input type=date aria-label=Day>`,
  ],
  [
    "a menu that focus opens",
    `<style>p:not(:focus-within) b{display:none}</style><p><a href=/m>More</a> <b><a href=/n>Inner</a></b></p>`,
  ],
  ["a control that Tab skips", "<button id=x tabindex=-1>Buy</button>", "keyboard-reach"],
  ["a control that drops focus", `<button id=x onfocus="blur()">Buy</button>`, "keyboard-reach"],
  [
    "a control that passes focus on a moment later",
    `<button id=x onfocus="event.relatedTarget != nextSibling && setTimeout(() => document.activeElement == this && nextSibling.focus())">Buy</button><button>Sell</button>`,
    "keyboard-reach",
  ],
  ["a stop with no role", "<span id=x tabindex=0 onkeydown=void(0)>Buy</span>", "tab-stop-role"],
  ["a stop that focus hides", `<button id=x onfocus="ariaHidden = true">Buy</button>`, "tab-stop-silent"],
  ["a stop with no ring", `<a id=x href=/x style="outline:0">Buy</a>`, "focus-visible"],
  ["a stop that opens a page", `<button id=x onfocus="location = '/next'">Buy</button>`, "change-on-focus"],
];

for (const [title, markup, ...rules] of CASES) {
  test(`${rules.length ? "finds" : "allows"} ${title}, among many links`, async () => {
    const { findings } = await audit(await visitPage(among(markup)), { rules: RULES });
    expect(findings.map(({ rule, place }) => `${rule} ${place.replace(/.*#/, "")}`)).to.eql(
      rules.map((id) => `${id} x`),
    );
  });
}

for (const [title, markup, where] of [
  ["a field that keeps Tab", `<textarea aria-label=Notes ${takesTab("")}></textarea>`, "this stop"],
  ["a loop", `<button ${takesTab("document.links[18].focus()")}>Buy</button>`, "a loop of 5 stops"],
]) {
  test(`finds ${title}, among many links`, async () => {
    const { findings } = await audit(await visitPage(among(markup)), { rules: ["keyboard-trap"] });
    expect(findings.map(({ problem }) => problem).join()).to.match(
      new RegExp(`^Focus does not leave ${where}[^,]*, even`),
    );
    expect(findings).to.have.length(1);
  });
}

test("few of a long page's stops are listened at", async (t) => {
  const visit = await visitPage(among(links(200)));
  const press = t.mock.method(visit.reader, "press");
  expect((await audit(visit, { rules: RULES })).findings).to.eql([]);
  expect(press.mock.callCount()).to.be.below(22);
});
