import { test } from "node:test";
import { expect } from "chai";
import { expectHeard } from "../../../src/visit/hearing";
import { heard, useVisits } from "../../support/visits";
import { button, click, go, goTo, hears, shadow, tab, typing } from "./cases";

const { visitPage } = useVisits({
  "/unread": (_, response) => response.writeHead(200, { "cache-control": "no-store" }).end("ok"),
  "/drip": (_, response) => {
    response.write("Sa");
    setTimeout(() => response.end("ved"), 400);
  },
});
const POLITE = `<div id="n" aria-live="polite"></div>`;
const after = (script, markup, speech) => [button(script) + markup, go, speech];

hears(visitPage, {
  "what a page loads with is not news": [`<title>T</title><p role="alert">Old</p><p role="status">Old</p>`, ["T"]],
  "each state of a quick sequence is heard, in order": after(
    "n.textContent='1'; for (const k of [2, 3, 4]) setTimeout(() => n.textContent = k, k * 5)",
    POLITE,
    ["1", "2", "3", "4"],
  ),
  "a message that is gone after 10 ms": after("n.textContent='Blink'; setTimeout(() => n.textContent='', 10)", POLITE, [
    "Blink",
  ]),
  "a region that is filled by an instant timer came with its text": after(
    "const p = document.createElement('p'); p.role='status'; document.body.append(p); setTimeout(() => p.textContent='Lost')",
    "",
    [],
  ),
  "a region that is filled 100 ms later is heard": after(
    "const p = document.createElement('p'); p.role='status'; document.body.append(p); setTimeout(() => p.textContent='Kept', 100)",
    "",
    ["Kept"],
  ),
  "a region that is shown with its text": after("n.hidden=false", `<p id="n" role="status" hidden>Lost</p>`, []),
  "a region that CSS hides while it is empty": after(
    "n.textContent='Lost'",
    `<style>:empty{display:none}</style>${POLITE}`,
    [],
  ),
  "an element that becomes an alert": after("n.role='alert'", `<p id="n">Wrong</p>`, ["Wrong"]),
  "an alert shown by a class on an ancestor": after(
    "document.body.className='bad'",
    `<style>p{display:none}.bad p{display:block}</style><p role="alert">Wrong</p>`,
    ["Wrong"],
  ),
  "a part shown by CSS alone": [
    `<style>p{display:none}:checked~div p{display:block}</style><input type="checkbox" aria-label="More"><div aria-live="polite"><p>Extra</p></div>`,
    click("More", "checkbox"),
    ["checked", "Extra"],
  ],
  "the same text again is silent, unless it was cleared for a while": [
    `${button("n.textContent='Same'")}<button onclick="n.textContent=''; setTimeout(() => n.textContent='Same', 100)">Again</button>${POLITE}`,
    go,
    ["Same"],
    go,
    [],
    click("Again"),
    ["Same"],
  ],
  "only the changed part of a region that is not atomic": after(
    "c.textContent=3",
    `<p aria-live="polite">Cart: <b id="c">2</b> items</p>`,
    ["3"],
  ),
  "a status is atomic unless it says not": after(
    "a.textContent=b.textContent=3",
    `<p role="status">A <b id="a">2</b></p><p role="status" aria-atomic="false">B <b id="b">2</b></p>`,
    ["A 3", "3"],
  ),
  "an atomic part of a region": after(
    "c.textContent=3",
    `<div aria-live="polite"><p>Other</p><p aria-atomic="true">Score <b id="c">2</b></p></div>`,
    ["Score 3"],
  ),
  "assertive speech comes first": after(
    "n.textContent='Later'; a.textContent='Now'",
    `${POLITE}<p id="a" role="alert"></p>`,
    ["Now", "Later"],
  ),
  "a nested region speaks once": after(
    "i.textContent='Inner'",
    `<div aria-live="polite"><p id="i" role="status"></p></div>`,
    ["Inner"],
  ),
  "the same words in a new element are spoken again": [
    button("n.innerHTML='<b>Same</b>'") + POLITE,
    go,
    ["Same"],
    go,
    ["Same"],
  ],
  "a new alert inside a region speaks as itself and through the region": after(
    "n.innerHTML='<p role=alert>Inner</p>'",
    POLITE,
    ["Inner", "Inner"],
  ),
  "a new region inside an old one is heard through the old one": after(
    "n.innerHTML='<p role=status>Toast</p>'",
    POLITE,
    ["Toast"],
  ),
  "a part that is switched off, a timer and a marquee": after(
    "a.textContent=b.textContent=c.textContent=9",
    `<div aria-live="polite"><p id="a" aria-live="off">1</p></div><p id="b" role="timer">1</p><p id="c" role="marquee">1</p>`,
    [],
  ),
  "an output": after("n.value=42", `<output id="n"></output>`, ["42"]),
  "a removal is silent by default": after("x.remove()", `<ul aria-live="polite"><li id="x">Saw<li>Axe</ul>`, []),
  "removals only": after(
    "x.remove(); n.append('New')",
    `<div id="n" aria-live="polite" aria-relevant="removals"><p id="x">Saw</p></div>`,
    ["removed, Saw"],
  ),
  "additions only leave out a change of text": after(
    "x.firstChild.data='Axe'",
    `<div aria-live="polite" aria-relevant="additions"><p id="x">Saw</p></div>`,
    [],
  ),
  "a busy region speaks once, when it is done": after(
    "n.ariaBusy=true; n.append('Half '); setTimeout(() => { n.append('whole'); n.ariaBusy=false }, 100)",
    POLITE,
    ["Half whole"],
  ),
  "a region that stays busy": after("n.ariaBusy=true; n.append('Half')", POLITE, []),
  "images and controls in a message": after(
    "n.innerHTML='<span role=img aria-label=Tick></span> Sent <button>Undo</button>'",
    POLITE,
    ["Tick Sent Undo"],
  ),
  "slotted text in a region in a closed shadow root": after(
    "document.querySelector('x-part').append('Slotted')",
    `<x-part></x-part>${shadow("<p role=status><slot></slot></p>", "closed")}`,
    ["Slotted"],
  ),
  "a region from ElementInternals": after(
    "n.textContent='Inner'",
    `<x-note id="n"></x-note><script>customElements.define("x-note", class extends HTMLElement { constructor() { super(); this.attachInternals().role = "status" } })</script>`,
    ["Inner"],
  ),
  "a region in a hidden frame": after(
    "f.contentDocument.querySelector('p').textContent='Lost'",
    `<iframe id="f" aria-hidden="true" srcdoc="<p role=status></p>"></iframe>`,
    [],
  ),
  "an old alert is not repeated when a dialog closes": [
    `${button("d.showModal()")}<p role="alert">Old</p><dialog id="d"><button onclick="d.close()">Shut</button></dialog>`,
    go,
    click("Shut"),
    ["Go, button"],
  ],
  "ariaNotify, but not from a hidden element": after(
    "this.ariaNotify('Sent'); h.ariaNotify('Lost')",
    `<p id="h" hidden></p>`,
    ["Sent"],
  ),
  "a validation message follows its field, and checking alone shows none": [
    `<form><input aria-label="Plot" required oninput="this.setCustomValidity('Not a plot'); this.checkValidity()"><button>Go</button></form>`,
    tab,
    typing("x"),
    ["invalid"],
    go,
    ["Plot, text field, x, required, invalid", "Not a plot"],
  ],
  "rest waits for a chain of request, timer, frame and animation": after(
    "fetch('/slow?ms=200').then(() => setTimeout(() => requestAnimationFrame(() => this.animate({ opacity: 0 }, 200).onfinish = () => n.textContent='End'), 200))",
    POLITE,
    ["End"],
  ),
  "rest waits for a body that is slow": after(
    "fetch('/drip').then((r) => r.text()).then((t) => n.textContent=t)",
    POLITE,
    ["Saved"],
  ),
  "rest waits for a timer whose code is a string": after("setTimeout(`n.textContent='End'`, 200)", POLITE, ["End"]),
  "rest waits for XMLHttpRequest": after(
    "const x = new XMLHttpRequest(); x.open('GET', '/slow?ms=300'); x.onload = () => n.textContent='End'; x.send()",
    POLITE,
    ["End"],
  ),
  "rest waits for an interval that the action started": after(
    "let k = 0; const t = setInterval(() => { if (++k === 8) { clearInterval(t); n.textContent='End' } }, 60)",
    POLITE,
    ["End"],
  ),
  "rest waits for the same timers a second time": [
    `<script>const nap = () => new Promise((done) => setTimeout(done, 150)); let k = 0</script>
     ${button("nap().then(nap).then(nap).then(() => n.textContent = ++k)")}${POLITE}`,
    go,
    ["1"],
    go,
    ["2"],
  ],
  "a late message is not credited to the next action": [
    `${button("setTimeout(() => n.textContent='Late', 400)")}<p>Text</p>${POLITE}`,
    go,
    goTo("Text"),
    ["Text"],
  ],
});

test("a poll that the action had no part in, and an unread response, do not keep a page from rest", async () => {
  const poll = `<script>(function poll() { fetch("/slow?ms=1").then(() => setTimeout(poll, 500)) })()</script>`;
  for (const page of [button("") + poll, button("fetch('/unread')")]) {
    const visit = await visitPage(page, { timeout: 600_000 });
    await go(visit);
    expect(await heard(visit)).to.eql([]);
  }
});

const SILENCES = [
  [
    "n.textContent='Saved'",
    `<p id="n"></p>`,
    "appeared on the page, but it is in no live region and focus did not move to it",
  ],
  ["n.textContent='Saved'", `<p id="n" role="status" hidden></p>`, "it is hidden: it is not displayed"],
  ["n.textContent='Saved'", `<div aria-hidden="true"><p id="n" role="status"></p></div>`, "by aria-hidden"],
  [
    "d.showModal(); n.textContent='Saved'",
    `<p id="n" role="status"></p><dialog id="d">Box</dialog>`,
    "behind a modal dialog",
  ],
  ["n.innerHTML='<p role=status>Saved</p>'", `<div id="n"></div>`, "with its text already in it. Readers differ"],
  ["n.textContent='Saved'", `<p id="n" role="status" aria-live="off"></p>`, "switched off"],
  ["n.ariaBusy=true; n.textContent='Saved'", POLITE, "aria-busy"],
  ["n.textContent='Saved'; n.textContent=''", POLITE, "removed again"],
  ["document.title='Saved'", "", "only in the page's title"],
  ["f.focus()", `<p>Saved</p><input id="f">`, "not tied to the field"],
  ["f.focus(); n.hidden=false", `<p id="n" hidden>Saved</p><input id="f">`, "not tied to the field"],
];
for (const [script, markup, cause] of SILENCES) {
  test(`silence is explained: ${cause}`, async () => {
    const visit = await visitPage(button(script) + markup, { timeout: 100 });
    await go(visit);
    const error = await expectHeard(visit, "Saved").catch((failure) => failure);
    expect(error.message).to.include(cause);
  });
}
