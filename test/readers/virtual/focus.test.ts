import { describe } from "node:test";
import which from "which";
import { goBack } from "../../../src/visit/opening";
import { tabThrough, tabTo } from "../../../src/visit/tabbing";
import { html } from "../../support/server";
import { target, useVisits } from "../../support/visits";
import { button, click, go, goTo, hears, key, next, shadow, tab, typing, walk } from "./cases";

const { visitPage, site } = useVisits({
  "/second": html("Second", `<h1>Two</h1><button onclick="window.close()">Close</button>`),
  "/search": html("Search", `<input aria-label="Words" autofocus>`),
  "/card": html(
    "Card",
    `<input aria-label="Number"><button onclick="note.textContent='Paid'">Pay</button><p id="note" role="status"></p>`,
  ),
  "/moved": (_, response) => response.writeHead(302, { location: "/second" }).end(),
  "/file": (_, response) => response.writeHead(200, { "content-disposition": "attachment" }).end("data"),
});
const NOTE = `<p id="note" role="status"></p>`;

hears(visitPage, {
  "Tab goes on from the cursor, either way": [
    `<a href="#a">One</a><p><a href="#b">Two</a> between <a href="#c">Three</a></p>`,
    goTo("between"),
    tab,
    ["Three, link"],
    goTo("between"),
    key("Shift+Tab"),
    ["Two, link"],
  ],
  "moving the cursor leaves focus alone": [
    `<input aria-label="A" onblur="note.textContent='Left'"><button>B</button>${NOTE}`,
    tab,
    next(),
    ["B, button"],
    key("Enter"),
    ["Left"],
  ],
  "tabbing through starts at the top, in the page's own order": [
    `<button>C</button><button tabindex="2">B</button><button tabindex="1">A</button><button>D</button>`,
    click("D"),
    tabThrough,
    ["A, button", "B, button", "C, button", "D, button"],
    key("Shift+Tab"),
    ["C, button"],
  ],
  "tabbing through goes on past a frame with no controls": [
    `<button>A</button><iframe title="Map" srcdoc="Text"></iframe><button>B</button>`,
    tabThrough,
    ["A, button", "B, button"],
  ],
  "tabbing to a name prefers the exact one, and says only the arrival": [
    `<button>Save draft</button><button>Save</button><button>Send now</button>`,
    (visit) => tabTo(visit, target("Save", "button")),
    ["Save, button"],
    (visit) => tabTo(visit, target("Send {*}", "button")),
    ["Send now, button"],
  ],
  "focus moves inside a closed shadow root": [
    `<x-part></x-part>${shadow("<button>One</button><button>Two</button>", "closed")}`,
    tab,
    ["One, button"],
    tab,
    ["Two, button"],
  ],
  "focus that passes through in one task is not heard": [
    `${button("a.focus(); b.focus()")}<button id="a">A</button><button id="b">B</button>`,
    go,
    ["B, button"],
  ],
  "an attribute that comes in the same frame is heard": [
    `${button("a.focus(); requestAnimationFrame(() => a.ariaLabel = 'Named')")}<div role="group" tabindex="-1" id="a"></div>`,
    go,
    ["Named, group"],
  ],
  "an attribute that comes 20 ms late is not": [
    `${button("a.focus(); setTimeout(() => { a.ariaPosInSet = 4; a.ariaSetSize = 9 }, 20)")}<div role="listbox" aria-label="L"><div role="option" tabindex="-1" id="a">A</div></div>`,
    go,
    ["L, list box", "A, option, selected, 1 of 1"],
  ],
  "focus on a landmark reads its first item": [
    `${button("m.focus()")}<main id="m" tabindex="-1"><h1>Title</h1><p>Body</p></main>`,
    go,
    ["main landmark", "heading level 1, Title"],
  ],
  "focus on a paragraph reads all of it": [
    `${button("m.focus()")}<p id="m" tabindex="-1">Order <b>42</b> is on its way</p>`,
    go,
    ["Order 42 is on its way"],
  ],
  "focus into content that is not yet drawn": [
    `<div style="height:9000px"></div><ul style="content-visibility:auto"><li><button>Near</button><li style="margin-top:9000px;content-visibility:auto"><button>Far</button></ul>`,
    tab,
    ["list, 2 items", "Near, button"],
    tab,
    ["Far, button"],
  ],
  "focus under aria-hidden is silent": [`<div aria-hidden="true"><button>Ghost</button></div>`, tab, []],
  "a skip link reads where it leads, each time": [
    `<a href="#m">Skip</a><a href="#n">Nav</a><main id="m"><h1>Title</h1><a href="#z">Inside</a></main>`,
    click("Skip", "link"),
    ["main landmark", "heading level 1, Title"],
    tab,
    ["Inside, link"],
    click("Skip", "link"),
    ["main landmark", "heading level 1, Title"],
  ],
  "a skip link to nowhere is silent": [`<a href="#missing">Skip</a><h1>Title</h1>`, click("Skip", "link"), []],
  "a modal dialog confines the cursor until it closes": [
    `${button("d.hidden = false; ok.focus()")}<div id="d" role="alertdialog" aria-modal="true" aria-label="Sure" hidden><p>Really</p>
     <button id="ok" onclick="d.hidden = true">OK</button></div><p>After</p>`,
    go,
    ["Sure, alert dialog", "OK, button"],
    next(),
    [],
    walk,
    ["Sure, alert dialog", "Really", "OK, button"],
    click("OK"),
    walk,
    ["Go, button", "After"],
  ],
  "Escape reaches a dialog while the cursor is on its text": [
    `${button("d.hidden = false; ok.focus()")}<div id="d" role="dialog" aria-label="Box" hidden onkeydown="note.textContent = event.key"><p>Words</p><button id="ok">OK</button></div>${NOTE}`,
    go,
    goTo("Words"),
    key("Escape"),
    ["Escape"],
  ],
  "activation is a trusted click, with no key and no hover, on anything and through anything": [
    `<div role="button" onmouseover="note.append('hover ')" onmousedown="note.append('down ')" onclick="note.append(event.isTrusted)">Go</div>
     <div style="position:fixed;inset:0"></div>${NOTE}<script>onkeydown = () => note.append("key ")</script>`,
    go,
    ["down true"],
  ],
  "a disabled button does nothing": [
    `<button disabled onclick="note.textContent='No'">Go</button>${NOTE}`,
    goTo("Go"),
    key("Enter"),
    [],
  ],
  "the page sees nothing of the reader": [
    `<p>Text</p><button>Go</button><div role="button">Other</div>${NOTE}<script>
      const before = Object.getOwnPropertyNames(window).length; const seen = [];
      new MutationObserver((records) => seen.push(records[0].type)).observe(document, { subtree: true, childList: true, attributes: true });
      addEventListener("focusin", ({ target }) => target.localName === "button" || seen.push(target.localName), true);
      onkeydown = ({ key }) => key === "F2" && (note.textContent = seen.filter((kind) => kind !== "childList" || window.loaded).length + " " + /native/.test(setTimeout) + " " + ("earshot" in window));
      onload = () => seen.length = 0, window.loaded = true</script>`,
    goTo("Text"),
    tab,
    click("Other"),
    go,
    tabThrough,
    key("F2"),
    ["0 true false"],
  ],
  "a link, a redirect and the way back": [
    `<title>First</title><a href="/moved">On</a>`,
    click("On", "link"),
    ["Second"],
    next(),
    ["heading level 1, Two"],
    goBack,
    ["First"],
  ],
  "a page that takes focus as it loads": [
    `<a href="/search">On</a>`,
    click("On", "link"),
    ["Search", "Words, text field"],
  ],
  "a new tab, and its closing": [
    `<title>First</title><a href="/second" target="_blank" rel="opener">On</a>`,
    click("On", "link"),
    ["Second"],
    walk,
    ["heading level 1, Two", "Close, button"],
    click("Close"),
    ["First", "On, link"],
  ],
  "a download leaves the page where it was": [`<a href="/file">Get</a>`, click("Get", "link"), [], walk, ["Get, link"]],
  "a prompt before leaving is accepted": [
    `<a href="/second">On</a><script>onbeforeunload = (event) => event.preventDefault()</script>`,
    click("On", "link"),
    ["Second"],
  ],
  "an alert box": [
    `${button("alert('Done'); note.textContent = 'After'")}${NOTE}`,
    go,
    ["Done, alert dialog", "OK, button"],
    key("Enter"),
    ["After"],
  ],
  "a confirm box is answered either way": [
    `${button("note.textContent = confirm('Sure?')")}${NOTE}`,
    go,
    key("Escape"),
    ["false"],
    tab,
    key("Shift+Tab"),
    key("Space"),
    walk,
    ["Sure?, alert dialog", "OK, button", "Cancel, button"],
    click("OK"),
    ["true"],
  ],
  "a prompt box takes text": [
    `${button("note.textContent = prompt('Name?', 'none')")}${NOTE}`,
    go,
    ["Name?, alert dialog", "Name?, text field, none"],
    typing("Kit"),
    key("Enter"),
    ["Kit"],
  ],
  "a box that opens while the page loads": [
    `<script>alert("Early")</script><p>Text</p>`,
    ["Early, alert dialog", "OK, button"],
    key("Enter"),
    ["Untitled"],
  ],
});

const framed = async () =>
  `<button>Before</button><iframe title="Card" src="${(await site).otherSite}/card"></iframe><button>After</button>`;
const FRAME_CASES = {
  "focus goes into a frame from another site, and out": [
    framed,
    tab,
    tab,
    ["Card, frame", "Number, text field"],
    tab,
    ["Pay, button"],
    key("Enter"),
    ["Paid"],
    tab,
    ["After, button"],
  ],
  "a frame from another site is read and operated": [
    framed,
    walk,
    ["Before, button", "Card, frame", "Number, text field", "Pay, button", "After, button"],
    click("Pay"),
    ["Paid"],
    click("Before"),
    tab,
    ["Card, frame", "Number, text field"],
  ],
};
hears(visitPage, FRAME_CASES);

const browserPath = which.sync("chromium", { nothrow: true });
describe("in a full Chromium, where that frame has its own process", { skip: !browserPath && !process.env.CI }, () => {
  hears((page) => visitPage(page, { browserPath }), FRAME_CASES);
});
