import { test } from "node:test";
import { expect } from "chai";
import { expectHeardIn } from "../../../src/visit/hearing";
import { useVisits } from "../../support/visits";
import { cell, click, goTo, hears, next, previous, shadow, walk } from "./cases";

const { visitPage } = useVisits();
const PICTURE = `src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>" width="40" height="40"`;
const TABLE = `<table><caption>Sales</caption><thead><tr><td rowspan=2></td><th colspan=2>Spring<tr><th aria-sort="ascending">April<th>May
  <tbody><tr><th scope=row>North<td>1<td><a href="#n">2</a><tr><th scope=row>South<td><td>4</table>`;

hears(visitPage, {
  "inline markup is one phrase": [
    `<p>Pay <b>$</b>4<span id="n">9</span>.<em>90</em> to<span onclick="1">day</span><br>or <code>never</code></p>`,
    walk,
    ["Pay $49.90 today or never"],
  ],
  "blocks stand apart, whatever their tags": [
    `<div><div>One</div><div>Two</div></div><span style="display:block">Three</span><span style="display:block">Four</span>`,
    walk,
    ["One", "Two", "Three", "Four"],
  ],
  "boxes in a line are one phrase of separate words": [
    `<p><span style="position:absolute">Error:</span>Too long</p><div style="display:flex"><span>Total</span><span>5</span></div>
     <p>Inbox<span style="display:inline-block">3</span></p>`,
    walk,
    ["Error: Too long", "Total 5", "Inbox 3"],
  ],
  "a drop cap does not split its word": [
    `<style>p::first-letter{font-size:3em}</style><p>Winter came</p>`,
    walk,
    ["Winter came"],
  ],
  "text from CSS, with its alternative and without icons": [
    `<style>.a::before{content:"New";display:block}.b::after{content:"★" / " Starred"}.c::before{content:"\\e900"}.d::before{content:"£"}</style>
     <p class="a">Saw</p><p class="b">Axe</p><p class="c">Awl</p><p class="d">9</p>`,
    walk,
    ["New Saw", "Axe Starred", "Awl", "£9"],
  ],
  "a link splits its sentence, and its full stop is no item": [
    `<p>See <a href="#r">rules</a>.</p>`,
    walk,
    ["See", "rules, link"],
  ],
  "lists are counted and numbered": [
    `<ol type="a"><li><p>Cut</p><li><a href="#g">Glue</a><ul><li>Thinly</ul></ol><dl><dt>Pine<dd>Soft</dl>`,
    walk,
    [
      "list, 2 items",
      "a. Cut",
      "b. Glue, link",
      "list, 1 item",
      "Thinly",
      "out of list",
      "out of list",
      "list, 1 item",
      "Pine",
      "Soft",
    ],
  ],
  "presentational lists and tables keep their items apart": [
    `<ul role="none"><li>One<li>Two</ul><table role="presentation"><tr><th>Three<td>Four</table><table><tr><td>Five<td>Six</table><div role="none">Seven</div><p role="none">Eight</p>Nine`,
    walk,
    ["One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"],
  ],
  "headings and links inside one another": [
    `<h2><a href="#a">Saws</a></h2><a href="#b"><h3>Axes</h3></a><h2>Awls <a href="#c">edit</a></h2><a href="#d"><img alt="Home" ${PICTURE}></a>`,
    walk,
    [
      "heading level 2, Saws, link",
      "Axes, link, heading level 3",
      "heading level 2, Awls edit",
      "edit, link",
      "Home, link, image",
    ],
  ],
  "landmarks, named and not": [
    `<header>A</header><nav aria-label="Site">B</nav><main><section>C</section><section aria-label="News">D</section><form>E</form></main>`,
    walk,
    ["banner landmark", "A", "Site, navigation landmark", "B", "main landmark", "C", "News, region landmark", "D", "E"],
  ],
  "landmarks that start together are each a stop": [
    `<header><nav><a href="#a">Home</a></nav></header><main>Text</main>`,
    next("landmark"),
    ["banner landmark", "navigation landmark", "Home, link"],
    next("landmark"),
    ["navigation landmark", "Home, link"],
    next("landmark"),
    ["main landmark", "Text"],
    previous("link"),
    ["banner landmark", "navigation landmark", "Home, link"],
  ],
  "images and SVG": [
    `<img ${PICTURE}><img alt="" ${PICTURE}><svg width=9 height=9><title>Chart</title><rect width=5 height=5 /></svg>
     <svg role="img" aria-label="Logo"><text y=9>Hidden by role</text></svg><svg><path d="M0 0" /></svg><svg><text y=20>Drawn words</text></svg>
     <figure><img alt="Shed" ${PICTURE}><figcaption>Our shed</figcaption></figure>`,
    walk,
    ["image", "Chart, image", "Logo, image", "Drawn words", "figure", "Shed, image", "Our shed"],
  ],
  MathML: [
    `<math><mfrac><mi>a</mi><mn>2</mn></mfrac><mo>+</mo><msup><mi>x</mi><mn>3</mn></msup><mo>=</mo><msqrt><mi>y</mi></msqrt></math>`,
    walk,
    ["a over 2 + x to the power 3 = square root of y, math"],
  ],
  "every way of hiding": [
    `<p hidden>a</p><p aria-hidden="true">b</p><div style="visibility:hidden">c<p style="visibility:visible">Shown</p></div><p inert>d</p>
     <details><summary>More</summary>e</details><dialog>f</dialog><div popover>g</div><template>h</template><p style="opacity:0">Clear</p>
     <iframe aria-hidden="true" srcdoc="i"></iframe><iframe hidden srcdoc="j"></iframe><div inert><iframe srcdoc="k"></iframe></div>`,
    walk,
    ["Shown", "More, button, collapsed", "Clear"],
  ],
  "content that is off screen and not yet drawn, which stays as it was": [
    `<meta http-equiv="Content-Security-Policy" content="style-src 'nonce-a'"><style nonce="a">.far{margin-top:9000px}.far,li{content-visibility:auto!important}</style>
     <button onclick="n.textContent = seen + ' ' + document.querySelectorAll('[style]').length">Go</button>
     <div class="far"><ul><li>Deep</ul><p id="n" role="status"></p></div>
     <script>let seen = 0; new MutationObserver(() => seen++).observe(document, { subtree: true, attributes: true })</script>`,
    walk,
    ["Go, button", "list, 1 item", "Deep"],
    click("Go"),
    ["0 0"],
  ],
  "a closed shadow root, with facts from its DOM": [
    `<x-part><span>slotted</span></x-part>${shadow(`<div>One</div><div>Two <slot></slot></div><a href="#a" aria-current="step">Here</a>`, "closed")}`,
    walk,
    ["One", "Two slotted", "Here, link, current step"],
  ],
  "a closed shadow root that the parser made": [
    `<div><template shadowrootmode="closed"><button onclick="this.nextSibling.textContent='Done'">Go</button><p role="status"></p>
     <input type="email" aria-label="Mail"></template></div>`,
    click("Go"),
    ["Done"],
    next(),
    ["Done"],
    next(),
    ["Mail, email field"],
  ],
  "frames, nested and added later": [
    `<iframe title="Outer" srcdoc="<p>A</p><iframe title='Inner' srcdoc='B'></iframe>"></iframe>
     <button onclick="document.body.insertAdjacentHTML('beforeend', '<iframe title=Late srcdoc=C></iframe>')">Go</button>`,
    click("Go"),
    walk,
    ["Outer, frame", "A", "Inner, frame", "B", "Go, button", "Late, frame", "C"],
  ],
  "a table gives headers and coordinates as they change": [
    TABLE,
    next("table"),
    ["Sales, table, 4 rows, 3 columns", "blank, row 1, column 1"],
    goTo("North"),
    cell("right"),
    ["Spring, April, 1, column 2"],
    cell("right"),
    ["Spring, May, 2, link, column 3"],
    cell("below"),
    ["South, 4, row 4"],
    cell("left"),
    ["Spring, April, blank, column 2"],
    cell("below"),
    [],
    cell("above"),
    cell("above"),
    ["April, column header, sorted ascending, row 2"],
  ],
  "a cell's own list of headers wins": [
    `<table><tr><th id="a">Crop<th id="b">Kilos<tr><td>Leek<td headers="a b">12</table>`,
    goTo("12"),
    ["Crop, Kilos, 12, row 2, column 2"],
  ],
  "a heading in a summary": [
    `<details><summary><h2>More</h2></summary></details>`,
    next("heading"),
    ["More, button, collapsed, heading level 2"],
  ],
  "a grid's declared size and indexes win": [
    `<div role="grid" aria-label="Log" aria-rowcount="900"><div role="row" aria-rowindex="40"><div role="gridcell" aria-colindex="3">X</div></div></div>`,
    walk,
    ["Log, grid, 900 rows, 1 column", "X, row 40, column 3"],
  ],
  "the cursor does not wrap": [`<p>One</p><p>Two</p>`, next(), previous(), [], next(), ["Two"], next(), []],
  "the cursor keeps its place when its item is removed": [
    `<p>One</p><button onclick="this.remove()">Go</button><p>Two</p>`,
    click("Go"),
    next(),
    ["Two"],
  ],
  "built-ins that the page replaces": [
    `<script>Array.prototype.map = Array.prototype.push = JSON.stringify = Object.keys = null; window.Promise = window.Map = window.MutationObserver = window.Event = undefined;
     window.setTimeout = () => 0;</script><button onclick="note.textContent='Done'">Go</button><p id="note" role="status"></p>`,
    click("Go"),
    ["Done"],
    walk,
    ["Go, button", "Done"],
  ],
});

test("each passage keeps its language, in a link too, and a frame inherits none", async () => {
  const visit = await visitPage(
    `<p>Say <span lang="fr-CA">merci</span> twice</p><a href="#a">Read <i lang="de">Der Spiegel</i></a><iframe srcdoc="Plain"></iframe>`,
  );
  await walk(visit);
  await expectHeardIn(visit, "merci", "French");
  await expectHeardIn(visit, "Der Spiegel", "German");
  expect(visit.announcement[0].passages).to.eql([
    { text: "Say ", language: "en" },
    { text: "merci", language: "fr-CA" },
    { text: " twice", language: "en" },
  ]);
  expect(visit.announcement.at(-1).passages).to.eql([{ text: "Plain", language: "" }]);
});
