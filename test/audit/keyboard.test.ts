import { describe, test } from "node:test";
import { expect } from "chai";
import which from "which";
import { runCheck } from "../../src/audit/check";
import { focusStaysIn } from "../../src/audit/keyboard/dialog-focus";
import { focusIndicator } from "../../src/audit/keyboard/focus-indicator";
import { reach } from "../../src/audit/keyboard/reach";
import { tabStopSpeech } from "../../src/audit/keyboard/tab-speech";
import { traps } from "../../src/audit/keyboard/traps";
import { SOUND } from "../support/sound";
import { useVisits } from "../support/visits";
import { failureOf, frame, judge, shadow } from "./cases";

const { visitPage } = useVisits();
const AROUND = (markup) => `<a href="/a">Before</a> ${markup} <a href="/b">After</a>`;
const NATIVES = `<input type=datetime-local aria-label=When><audio src="${SOUND}" controls aria-label=Song></audio>
  <video src="${SOUND}" controls aria-label=Film></video><select aria-label=Pot size=2><option>Clay<option>Tin</select>
  <select aria-label=Size><option>Big</select><details><summary>More</summary><a href="/c">Shut in</a></details>
  <input type=file aria-label=Photo><input type=range aria-label=Depth><div contenteditable aria-label=Notes>Hi</div>
  <h2><a href="/h">Rota</a></h2>`;

/** Moves a roving tabindex among the items that match. */
const roving = (selector) => `<script>onkeydown = ({ key, target }) => {
  const all = [...document.querySelectorAll("${selector}")], step = { ArrowRight: 1, ArrowLeft: -1 }[key];
  const next = step && all[all.indexOf(target) + step];
  if (next) { target.tabIndex = -1; next.tabIndex = 0; next.focus(); }
}</script>`;
const TABS = `<div role=tablist><button role=tab tabindex=-1>One</button><button role=tab tabindex=0>Two</button>
  <button role=tab tabindex=-1 id=last>Three</button></div>`;
const LOOP = `onkeydown="if (event.key == 'Tab' && !this.dataset.free) { event.preventDefault();
  (event.target == this.firstElementChild ? this.lastElementChild : this.firstElementChild).focus() }"`;
const dialog = (buttons, more = LOOP) =>
  `${AROUND(`<div id=box role=dialog aria-modal=true aria-label=Confirm ${more}>${buttons}</div>`)}<script>box.firstElementChild.focus()</script>`;
const YES_NO = "<button>Yes</button><button>No</button>";
const ESCAPE_CLOSES = `<script>onkeydown = ({ key }) => { if (key == "Escape") box.remove() }</script>`;
const NATIVE_MODAL = `${AROUND(`<dialog id=box aria-label=Confirm>${YES_NO}</dialog>`)}<script>box.showModal()</script>`;
const HOLDING = dialog(YES_NO).replace("aria-modal=true", "");
const SEGMENTS = `<div role=group aria-label=Start><span role=spinbutton tabindex=0 aria-label=Month aria-valuenow=3>03</span>
  <span role=spinbutton tabindex=-1 aria-label=Day aria-valuenow=15>15</span></div>`;

describe("reach", () => {
  judge(visitPage, reach, [
    ["the browser's own controls", NATIVES],
    ["disabled controls", AROUND(`<button disabled>Buy</button><b role=button aria-disabled=true>Sell</b>`)],
    ["positive tab indexes", AROUND(`<button tabindex=2>Two</button><button tabindex=1>One</button>`)],
    [
      "frames and shadow roots",
      AROUND(
        frame("<p>Empty") +
          frame("<button>In</button>") +
          shadow("<button>Open</button>") +
          shadow("<button>A</button><button>B</button>", "closed"),
      ),
    ],
    [
      "offenders in frames and shadow roots",
      AROUND(frame("<b role=button>In</b>") + shadow("<button tabindex=-1>Buy</button>")),
      /^iframe#inner/,
      /^div#host/,
    ],
    ["the unreachable one of two namesakes", `<button>Buy</button><b role=button>Buy</b>`, /^body > b /],
    ["a control that drops focus, and nothing after it", AROUND(`<button onfocus="this.blur()">Buy</button>`), /Buy/],
    ["a roving tabindex", AROUND(TABS) + roving("[role=tab]")],
    ["a roving tabindex with no arrow keys", AROUND(TABS), /One.*arrow/, /Three/],
    ["an item that the arrow keys miss", AROUND(TABS) + roving("[role=tab]:not(#last)"), /Three/],
    [
      "a widget with no way in",
      AROUND(TABS.replace("tabindex=0", "tabindex=-1")) + roving("[role=tab]"),
      /One/,
      /Two/,
      /Three/,
    ],
    [
      "a roving tabindex in a plain group",
      `<p><button tabindex=0>A</button><button tabindex=-1>B</button></p>${roving("button")}`,
    ],
    [
      "an active descendant",
      `<ul role=listbox aria-label=Pot tabindex=0 aria-activedescendant=a onkeydown="this.setAttribute('aria-activedescendant', event.key == 'ArrowDown' ? 'b' : 'a')"><li role=option id=a>Clay<li role=option id=b>Tin</ul>`,
    ],
    [
      "a combo box's list and arrow",
      `<div><input role=combobox aria-label=Pot aria-expanded=true aria-controls=l><button tabindex=-1>Open</button></div><ul id=l role=listbox aria-label=Pots><li role=option>Clay</ul>`,
    ],
    [
      "a button that only shares a box with a combo box",
      `<div><input role=combobox aria-label=Pot aria-expanded=false><p>Text</p><button>Save</button><button tabindex=-1>Buy</button></div>`,
      /Buy/,
    ],
    [
      "the action of an item that is reached",
      TABS.replace("id=last>Three</button>", "aria-actions=x>Three</button><b id=x role=button>Shut</b>") +
        roving("[role=tab]"),
    ],
    ["a second link to one place", `<a href="/a" tabindex=-1>Picture of a rake</a><a href="/a">Rake</a>`],
    [
      "a control that is trapped off",
      AROUND(`<input aria-label=Notes onkeydown="event.preventDefault()">`),
      /After.*trapped/,
    ],
    ["a native modal dialog", NATIVE_MODAL],
    ["an ARIA modal dialog", dialog(YES_NO)],
    ["the segments of a date", SEGMENTS + roving("[role=spinbutton]")],
    ["the segments of a date with no arrow keys", SEGMENTS, /Day.*arrow/],
    ["controls behind a dialog that Escape closes", HOLDING + ESCAPE_CLOSES],
    ["a mouse-only control behind such a dialog", `<b role=button>Buy</b>${HOLDING}${ESCAPE_CLOSES}`, /Buy/],
    ["controls behind a dialog with a Cancel button", HOLDING.replace(">No<", ">Cancel<")],
    ["controls behind a dialog with no way out", HOLDING, /After.*trapped/],
  ]);

  test("goes back to the tab that was current", async () => {
    const visit = await visitPage(TABS + roving("[role=tab]"));
    await runCheck(visit, reach);
    expect(await visit.page.textContent("[tabindex='0']")).to.equal("Two");
  });
});

describe("traps", () => {
  const field = (handler, name = "Notes") => `<input aria-label=${name} ${handler}>`;
  const MANY = "<button>Go</button>".repeat(25);
  const BLOCK = `onkeydown="event.preventDefault()"`;
  judge(visitPage, traps, [
    ["controls with several stops", AROUND(NATIVES + frame("<p>Empty") + frame("<button>In</button>"))],
    [
      "a page that never rests",
      `${AROUND("")}<script>(async () => { for (;;) await fetch("/slow?ms=400") })()</script>`,
    ],
    ["a page with one stop", "<button>Only</button>"],
    ["an unheard date field", AROUND("<input type=datetime-local aria-hidden=true>")],
    ["a loop of two", AROUND(`<div ${LOOP}>${YES_NO}</div>`), /Yes.*loop of 2.* Tab or Shift\+Tab/],
    ["a loop that is the whole page", `<div ${LOOP}>${YES_NO}</div>`, /loop of 2/],
    ["each of two traps", AROUND(field(BLOCK) + field(BLOCK, "More")), /Notes/, /More/],
    [
      "a trap going backwards",
      AROUND(field(`onkeydown="if (event.shiftKey) event.preventDefault()"`)),
      /with Shift\+Tab,/,
    ],
    ["a trap going forwards", AROUND(field(`onkeydown="if (!event.shiftKey) event.preventDefault()"`)), /with Tab,/],
    ["a field that takes focus back", AROUND(field(`onblur="this.focus()"`)), /Notes/],
    ["a field that takes focus back later", AROUND(field(`onblur="setTimeout(() => this.focus(), 80)"`)), /Notes/],
    [
      "a field that takes focus back after many more stops",
      AROUND(field(`onblur="setTimeout(() => this.focus(), 300)"`) + MANY),
      /Notes/,
    ],
    [
      "a link that opens a window on any key",
      AROUND(`<a href="/w" onkeydown="event.preventDefault(); window.open(this.href)">Window</a>`),
      /Window/,
    ],
    ["many stops", AROUND(MANY + NATIVES + MANY)],
    [
      "a trap going backwards among many stops",
      MANY + field(`onkeydown="if (event.shiftKey) event.preventDefault()"`) + MANY,
      /Notes/,
    ],
    [
      "a late trap going backwards among many stops",
      MANY + field(`onkeydown="if (event.shiftKey) setTimeout(() => this.focus(), 200)"`) + MANY,
      /Notes.*with Shift/,
    ],
    ["a trap in a frame", AROUND(frame(field(BLOCK))), /^iframe#inner/],
    [
      "a trap past a control that drops focus",
      AROUND(`<button onfocus="this.blur()">Buy</button>${field(BLOCK)}`),
      /Notes/,
    ],
    [
      "an editor that Escape frees",
      AROUND(
        field(
          `onkeydown="if (event.key == 'Escape') this.free = true; if (event.key == 'Tab' && !this.free) event.preventDefault()" onblur="this.free = false"`,
        ),
      ),
    ],
    ["a native modal dialog", NATIVE_MODAL],
    ["an ARIA modal dialog that Escape closes", dialog(YES_NO) + ESCAPE_CLOSES],
    ["an ARIA modal dialog with a Cancel button", dialog("<button>Yes</button><button>Cancel</button>")],
    ["an ARIA modal dialog with no way out", dialog(YES_NO), /Yes.*even after Escape/],
  ]);

  const browserPath = which.sync("chromium", { nothrow: true });
  describe("in a browser that wraps from the last stop to the first", { skip: !browserPath }, () => {
    judge((markup) => visitPage(markup, { browserPath }), traps, [
      ["a plain page", AROUND("<button tabindex=1>One</button>")],
      ["a page with one stop", "<button>Only</button>"],
      ["a native modal dialog", NATIVE_MODAL],
      ["a loop that is the whole page", `<div ${LOOP}>${YES_NO}</div>`, /loop of 2/],
    ]);
  });

  test("says so when it had to close a dialog", async () => {
    const { notes } = await runCheck(await visitPage(dialog(YES_NO) + ESCAPE_CLOSES), traps);
    expect(notes.join()).to.include("pressed Escape");
  });
});

describe("focus in a dialog", () => {
  judge(visitPage, focusStaysIn("Confirm"), [
    ["a native modal dialog", NATIVE_MODAL],
    ["a scripted loop", dialog(YES_NO) + ESCAPE_CLOSES],
    [
      "a frame and a shadow root inside",
      NATIVE_MODAL.replace(YES_NO, YES_NO + frame("<button>In</button>") + shadow("<button>Open</button>")),
    ],
    ["a leak both ways", dialog(YES_NO, ""), /After.*\| Tab takes/, /Before.*Shift\+Tab takes/],
    ["a leak backwards", dialog(YES_NO, LOOP.replace("!this.dataset.free", "!event.shiftKey")), /Before.*Shift\+Tab/],
    [
      "a leak round the end of the page",
      dialog(YES_NO, "").replace(`<a href="/b">After</a>`, ""),
      /Before.*\| Tab/,
      /Before/,
    ],
    ["focus that never came in", dialog(YES_NO).replace(/<script>.*/, ""), /not in the dialog/],
  ]);
});

describe("tab stop speech", () => {
  judge(visitPage, tabStopSpeech(), [
    ["the browser's own controls", NATIVES],
    [
      "named regions, tab panels and boxes that scroll",
      `<section tabindex=0 aria-label=Rota>Text</section><div role=tabpanel tabindex=0>Text</div><div style="height:9px;overflow:auto">a<br>b<br>c</div>`,
    ],
    [
      "stops with no role",
      `<div tabindex=0>Buy</div><span tabindex=0 aria-label=Sell>S</span><div tabindex=0><h2>Card</h2></div>`,
      /no role/,
      /no role/,
      /no role/,
    ],
    [
      "stops with no name",
      `<button></button><input type=date><div tabindex=0></div>`,
      /button has no name/,
      /date field has no name/,
      /not announced|no role/,
    ],
    [
      "stops under aria-hidden",
      `<div aria-hidden=true>${shadow("<button>Ghost</button>")}${frame("<button>In</button>")}</div>`,
      /aria-hidden/,
      /^iframe#inner/,
    ],
  ]);
});

describe("focus indicators", () => {
  const styled = (css, markup = `<a href="/a">Seeds</a>`) => `<style>:focus{outline:none}${css}</style>${markup}`;
  judge(visitPage, focusIndicator, [
    ["the browser's own rings", NATIVES + frame("<button>In</button>") + shadow("<button>Open</button>")],
    ["a ring that fades in slowly", styled("a{transition:box-shadow 9s 3s}a:focus-visible{box-shadow:0 0 0 3px red}")],
    [
      "a ring on a distant parent",
      styled("p{padding:90px}p:focus-within{outline:solid}", `<p><a href="/a">Seeds</a></p>`),
    ],
    [
      "a ring on a hidden checkbox's label",
      styled(
        "input{position:absolute;left:-999px}:focus+label{outline:solid}",
        `<input type=checkbox id=c><label for=c>Tin</label>`,
      ),
    ],
    [
      "a ring that a script adds",
      styled(".on{color:red}", `<a href="/a" onfocus="className='on'" onblur="className=''">Seeds</a>`),
    ],
    ["a skip link that comes into view", styled("a{position:absolute;top:-99px}a:focus{top:0}")],
    [
      "stops far down a page that scrolls smoothly",
      `<style>html{scroll-behavior:smooth}a{display:block;margin:300vh 0}</style>${AROUND("")}`,
    ],
    [
      "a ring that fades in on a slider's thumb",
      styled(
        "input,::-webkit-slider-thumb{appearance:none}::-webkit-slider-thumb{width:16px;height:16px;background:blue;transition:box-shadow .15s .1s}:focus::-webkit-slider-thumb{box-shadow:0 0 0 4px red}",
        "<input type=range aria-label=Depth>",
      ),
    ],
    ["a caret", styled("", "<input aria-label=Notes>")],
    ["a field with no caret", styled("input{caret-color:transparent}", "<input aria-label=Notes>"), /Notes/],
    ["a ring that cannot be seen", styled("a:focus{outline:2px solid transparent}"), /looks the same/],
    ["a stop that stays off screen", `<a href="/a" style="position:absolute;left:-999px">Seeds</a>`, /off screen/],
    [
      "a stop that is covered",
      `<a href="/a">Seeds</a><div style="position:fixed;inset:0;background:#fff"></div>`,
      /looks the same/,
    ],
    [
      "only the bare one of two neighbours",
      `<a href="/a">A</a><a href="/b" style="outline:none">B</a><a href="/c">C</a>`,
      /B, link/,
    ],
    [
      "a bare stop that had to be scrolled to",
      styled("html{scroll-behavior:smooth}a{display:block;margin:300vh 0}"),
      /Seeds/,
    ],
    [
      "a bare stop beside a spinner and a clock",
      styled(
        "i{display:inline-block;animation:t 1s infinite}@keyframes t{to{rotate:1turn}}",
        `<a href="/a">Seeds</a><i>/</i><b id=c></b><script>setInterval(() => c.textContent = Math.random(), 10)</script>`,
      ),
      /Seeds/,
    ],
    [
      "a bare stop after a date field",
      `<input type=date aria-label=Born><button style="outline:0">Copy</button>`,
      /Copy/,
    ],
    ["a ring in the colour of the page", styled("a:focus{outline:2px solid #fff}"), /looks the same/],
    ["a ring that is always there", styled("a,a:focus{outline:2px solid red;outline-offset:0}"), /looks the same/],
    [
      "a ring that its box cuts off",
      styled("p{overflow:hidden}a{display:block}a:focus{outline:2px solid red}", `<p><a href="/a">Seeds</a></p>`),
      /looks the same/,
    ],
    [
      "the one bare stop among many that pictures must judge",
      styled(".on:focus{text-decoration:none}", `${'<a href="/a" class=on>Seeds</a> '.repeat(5)}<a href="/b">Bare</a>`),
      /Bare/,
    ],
    ["a bare stop in a frame", frame(styled("")), /^iframe#inner/],
  ]);
});

test("a check that fails half way puts focus and animations back", async () => {
  const visit = await visitPage(`<style>i{animation:t 1s infinite}@keyframes t{to{opacity:0}}</style><i>/</i>
    <button autofocus>One</button><button style="outline:0">Two</button>`);
  visit.page.screenshot = () => Promise.reject(new Error("No picture"));
  expect((await failureOf(runCheck(visit, focusIndicator))).message).to.equal("No picture");
  const state = () => [document.activeElement.textContent, document.getAnimations()[0].playState];
  expect(await visit.page.evaluate(state)).to.eql(["One", "running"]);
});
