import { test } from "node:test";
import { expect } from "chai";
import { audit } from "../../src/audit/audit";
import { activate } from "../../src/visit/acting";
import { target, useVisits } from "../support/visits";
import { frame } from "./cases";

const { visitPage } = useVisits();
const says = (more = "", code = "m.textContent = 'Booked'") =>
  `<button onclick="${code}">Book</button><p id=m ${more}></p>`;
const shows = (state, code = "") =>
  `<button ${state} onclick="s.hidden = !s.hidden; ${code}">Hours</button><p id=s hidden>Dawn</p>`;
const bold = (state, code = "") =>
  `<style>.on{background:#000}</style><button ${state} onclick="classList.toggle('on'); ${code}">Bold</button>`;
const form = (code, field = "") => `<form novalidate onsubmit="event.preventDefault(); e.hidden = false; ${code}">
  <label>Name <input id=n ${field}></label><p id=e hidden>Enter your name</p><button>Send</button></form>`;
const modal = (
  open,
  close = "o.focus()",
  more = "",
) => `<button id=o onclick="d.hidden = false; ${open}">Rules</button><a id=r href="/r">Rota</a>
  <div id=d role=dialog aria-modal=true aria-label=Rules hidden ${more}><button id=c onclick="d.hidden = true; o.focus()">Close</button></div>
  <script>onkeydown = ({ key }) => { if (key == "Escape") { d.hidden = true; ${close} } }</script>`;
const HOLDS = `onkeydown="event.key == 'Tab' && event.preventDefault()"`;
const CLOCK = `<p id=t></p><script>let n = 0; setInterval(() => t.textContent = "Tick " + n++, 50)</script>`;
const route = (code) =>
  `<a href="/b" onclick="event.preventDefault(); history.pushState(0, '', href); h.textContent = 'Bees'; ${code}">Bees</a><h1 id=h tabindex=-1>Shed</h1>`;

const menuOf = (code) => `<details id=d><summary>Pages</summary><div onclick="d.open = false; ${code}">
  <a href="#">Rota</a> <a href="#">Tools</a></div></details>`;
const ownCurrent = (code) => `<script>let at = 0</script><p id=m role=status></p><div role=menu aria-label=Crop
  onclick="m.textContent = 'Chose ' + event.target.textContent" onkeydown="if (event.key == 'ArrowDown') children[at = 1].focus();
  else if (event.target == children[at]) { ${code} }"><p role=menuitem tabindex=0>Peas<p role=menuitem tabindex=-1>Kale</div>`;

/** A title, a page, and the rule of each finding or piece of advice. */
const CASES = [
  ["a silent message", says(), "change-unheard"],
  ["a message in a live region", says("role=status")],
  ["a silent message in a frame", frame(says()), "change-unheard"],
  [
    "a silent message after a request",
    says("", "fetch('/slow?ms=100').then(() => m.textContent = 'Booked')"),
    "change-unheard",
  ],
  [
    "a silent message that goes again",
    says("", "m.textContent = 'Booked'; setTimeout(() => m.textContent = '', 1500)"),
    "change-unheard",
  ],
  [
    "a message that the control before has shown too",
    says("role=status") + says("", "x.textContent = 'Booked'").replace("id=m", "id=x"),
    "change-unheard",
  ],
  ["a silent message beside a clock", says() + CLOCK, "change-unheard"],
  ["a quiet control beside a clock", `<button>Book</button>${CLOCK}`],
  [
    "a silent message beside a spoken clock",
    says() + CLOCK.replace("id=t", "id=t role=status").replace("50)", "400)"),
    "change-unheard",
  ],
  [
    "a count of results beside a checkbox",
    `<label><input type=checkbox onchange="m.textContent = '3 results'">Free</label><p id=m>9 results</p>`,
    "change-unheard",
  ],
  [
    "a field that a checkbox reveals",
    `<label><input type=checkbox onchange="m.hidden = !checked">Post</label><label id=m hidden>Town <input></label>`,
  ],
  ["a section with no state", shows(""), "state-missing"],
  ["a section with a stale state", shows("aria-expanded=false"), "state-stale"],
  ["a state that is set but never cleared", shows("aria-expanded=false", "ariaExpanded = true"), "state-stale"],
  ["a section with its state", shows("aria-expanded=false", "ariaExpanded = !s.hidden")],
  [
    "the browser's own disclosure and popover",
    `<details><summary>Hours</summary>Dawn</details><button popovertarget=p>Help</button><p id=p popover>Ask</p>`,
  ],
  ["a toggle with no state", bold(""), "state-missing"],
  ["a toggle with a stale state", bold("aria-pressed=false"), "state-stale"],
  ["a toggle with its state", bold("aria-pressed=false", "ariaPressed = classList.contains('on')")],
  ["an error that is not spoken", form(""), "error-unheard"],
  ["an error that is not tied to the field that takes focus", form("n.ariaInvalid = true; n.focus()"), "error-unheard"],
  ["an error of a form that was filled in", form("e.hidden = !!n.value", "value=Ann"), "error-unheard"],
  ["an error that is tied", form("n.setAttribute('aria-describedby', 'e'); n.focus()")],
  ["a button that removes itself", `<button onclick="this.remove()">Hide</button><p>Shed</p>`, "focus-lost"],
  ["a button that disables itself", says("role=status", "disabled = true; m.textContent = 'Booked'"), "focus-lost"],
  [
    "a link that acts, late in a table of contents",
    `${[..."abcde"].map((id) => `<a href="#${id}">Part ${id}</a><h2 id=${id}>${id}</h2>`).join("")}
    <a href="#a" onclick="m.textContent = 'Booked'; return false">Book</a><p id=m></p>`,
    "change-unheard",
  ],
  ["a skip link", `<a href="#m">Skip</a><main id=m>Shed</main>`],
  [
    "a button for the mouse alone",
    `<b role=button tabindex=0 onclick="m.textContent = 'Done'">Go</b><p id=m role=status></p>`,
    "mouse-only",
  ],
  [
    "a button that waits for the pointer to go down",
    `<button onmousedown="m.textContent = 'Done'">Go</button><p id=m role=status></p>`,
    "mouse-only",
  ],
  ["a link that is called a button", `<a role=button href="/next">Continue</a>`, "button-key"],
  [
    "a select that loads a page",
    `<select aria-label=Site onchange="location = '/next'"><option>A<option>B</select>`,
    "change-on-input",
  ],
  ["a dialog that leaves focus behind", modal("", "o.focus()", HOLDS), "dialog-takes-focus"],
  ["a dialog that leaks", modal("c.focus()"), "dialog-holds-focus"],
  ["a dialog that loses focus", modal("c.focus()", "", HOLDS), "dialog-returns-focus"],
  ["a dialog that sends focus elsewhere", modal("c.focus()", "r.focus()", HOLDS), "dialog-returns-focus"],
  ["a sound dialog", modal("c.focus()", "o.focus()", HOLDS)],
  ["a fault inside what opens", `<details><summary>More</summary>${says()}</details>`, "change-unheard"],
  ["a silent route", route(""), "change-unheard"],
  ["a route that moves focus", route("h.focus()")],
  ["a menu whose links lead to the top of the page", menuOf("")],
  ["a menu whose links act, and close it", menuOf("event.preventDefault()"), "focus-lost", "focus-lost"],
  [
    "a link to the top that removes its row",
    `<p>Peas <a href="#" onclick="parentNode.remove()">Delete</a></p>Kale`,
    "focus-lost",
  ],
  [
    "a tooltip that comes a moment after focus",
    `<button onfocus="setTimeout(() => t.hidden = false, 200)">Help</button><p id=t role=tooltip hidden>Ask us</p>`,
  ],
  [
    "a popover that is heard as a description",
    `<button onclick="setAttribute('aria-describedby', 't'); t.hidden = false">Help</button><p id=t hidden>Ask us</p>`,
    "change-perhaps-unheard",
  ],
  ["a menu that keeps its own current item", ownCurrent(`if (event.key == 'Enter') children[at].click()`)],
  ["such a menu with no key to choose", ownCurrent(""), "mouse-only", "mouse-only"],
  ["a field of an unknown type, alone in its form", `<form><label>Code <input type=""></label></form>`],
  ["a spin button that is typed into", `<input role=spinbutton aria-label=Rows aria-valuenow=4 value=4>`],
  ["a box that asks first", `<button onclick="confirm('Sure?') && this.remove()">Delete</button>`],
];

for (const [title, markup, ...rules] of CASES) {
  test(`${rules.length ? "finds" : "allows"} ${title}`, async () => {
    const { findings, advice, checked, notJudged } = await audit(await visitPage(markup), { audit: "controls" });
    expect(
      [...findings, ...advice].map(({ rule }) => rule),
      JSON.stringify([findings, advice]),
    ).to.eql(rules);
    expect([checked > 0, notJudged]).to.eql([true, []]);
  });
}

test("a finding gives the steps that reproduce it, and the place where the control was", async () => {
  const row = `<li><button onclick="parentNode.remove()">Delete</button>`;
  const visit = await visitPage(
    `<details><summary>Crops</summary><ul><li><button>Delete</button>${row}</ul></details>`,
  );
  const [{ steps, place }] = (await audit(visit, { audit: "controls" })).findings;
  expect(steps).to.eql(['I activate the "Crops" button', 'I activate the 2nd "Delete" button']);
  expect(place).to.include("li:nth-of-type(2) > button");
});

test("each control meets the storage that the page had, and so does the next step", async () => {
  const visit =
    await visitPage(`<button onclick="localStorage.seen = 1; document.cookie = 'seen=1'; m.textContent = 'Hidden'">Hide</button>
    <p id=m role=status></p><script>if (!localStorage.seen && !document.cookie) document.write(\`${says().replaceAll("m.t", "x.t").replace("id=m", "id=x")}\`)</script>`);
  expect((await audit(visit, { audit: "controls" })).findings.map(({ item }) => item)).to.eql(["Book"]);
  expect(await visit.page.evaluate(() => [localStorage.length, document.cookie])).to.eql([0, ""]);
});

test("the scenario's own steps are done again after a reload", async () => {
  const visit = await visitPage(
    `<button onclick="d.showModal()">Open</button><dialog id=d aria-label=Plot><button onclick="d.close()">Close</button>${says()}</dialog>`,
  );
  const replay = () => activate(visit, target("Open", "button"));
  await replay();
  expect((await audit(visit, { audit: "controls", replay })).findings.map(({ item }) => item)).to.eql(["Book"]);
  expect(await visit.page.evaluate(() => document.querySelector("dialog").open)).to.equal(true);
});

test("the full audit reads what opens", async () => {
  const visit = await visitPage(`<main><h1>Shed</h1><details><summary>More</summary><input></details></main>`);
  const { findings } = await audit(visit, { audit: "full" });
  expect(findings.map(({ rule, steps }) => [rule, steps])).to.eql([["label", ['I activate the "More" button']]]);
});

test("one wait that runs out does not shorten the next", async () => {
  const visit = await visitPage(
    `<button onclick="fetch('/slow?ms=3000')">Wait</button>${says("", "setTimeout(() => m.textContent = 'Booked', 300)")}`,
    { timeout: 1000 },
  );
  expect((await audit(visit, { audit: "controls" })).findings.map(({ item }) => item)).to.eql(["Book"]);
});
