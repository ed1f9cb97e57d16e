// Each rule that needs no key pressed, on a page with its fault and on pages without.
import { test } from "node:test";
import { expect } from "chai";
import { audit } from "../../src/audit/audit";
import { useVisits } from "../support/visits";
import { frame, shadow } from "./cases";

const { visitPage } = useVisits();
const PROSE = "Members can borrow any tool for a week, and it costs nothing at all to join the library. ".repeat(2);
const IMAGE = `src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>" width=40 height=40`;
const radios = (a = "Yes", b = "No") =>
  `<label><input type=radio name=r>${a}</label><label><input type=radio name=r>${b}</label>`;
const rows = (...all) => all.map((row) => `<tr>${row}`).join("");
const listens = (markup) => `${markup}<script>b.addEventListener("click", () => {})</script>`;

/** A rule, its kind on the first page, that page, and then sound pages. */
const CASES = [
  [
    "clickable-text",
    "finding",
    listens(`<span id=b style="cursor:pointer">Book</span>`),
    listens(`<button><span id=b style="cursor:pointer">Book</span></button>`),
    listens(`<div id=b style="cursor:pointer">Rake <a href="/r">Borrow it</a></div>`),
    listens(
      `<div id=b style="cursor:pointer"><template shadowrootmode=open><button><slot></slot></button></template>Book</div>`,
    ),
    listens(`<x-book id=b style="cursor:pointer">Book</x-book><script>customElements.define("x-book",
      class extends HTMLElement { own = (this.attachInternals().role = "button") })</script>`),
  ],
  ["clickable-text", "finding", frame(listens(`<b id=b style="cursor:pointer">Book</b>`))],
  [
    "clickable-text",
    "finding",
    `${shadow(`<b style="cursor:pointer">Book</b>`)}<script>host.shadowRoot.firstChild.addEventListener("click", () => {})</script>`,
  ],
  [
    "clickable-looks",
    "advice",
    `<p style="cursor:pointer">Book</p>`,
    `<label style="cursor:pointer"><input>Name</label>`,
  ],
  [
    "hover-only",
    "advice",
    `<style>i{display:none}p:hover i{display:block}</style><p>Help <i>Ask us</i></p>`,
    `<style>i{display:none}p:hover i,p:focus-within i{display:block}</style><p><a href="/h">Help</a> <i>Ask us</i></p>`,
  ],
  [
    "group-question",
    "finding",
    `<p>Which pot?</p>${radios("Clay", "Tin")}`,
    `<div role=radiogroup aria-label="Bees">${radios()}</div>`,
    `<fieldset><legend>Bees?</legend>${radios()}</fieldset>`,
  ],
  ["group-unnamed", "advice", radios("Pay by card", "Pay in cash"), `<fieldset aria-label=Pay>${radios()}</fieldset>`],
  [
    "hint-not-tied",
    "finding",
    `<label for=n>Code</label><p>It is on your card</p><input id=n>`,
    `<label for=n>Code</label><p id=h>It is on your card</p><input id=n aria-describedby=h>`,
    `<label for=n>Price</label><span>£</span><input id=n>`,
  ],
  [
    "hint-not-tied",
    "finding",
    `<div><label>Code <input></label><small>Six digits</small></div>`,
    `<label>Code <input></label><p>We open at dawn every day</p>`,
  ],
  ["text-beside-field", "advice", `<label>Code <input></label><p class=page-description>We open at dawn</p>`],
  [
    "image-name",
    "advice",
    `<style>b::before{content:url(data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7)}</style><b>Peas</b>`,
  ],
  [
    "label-content-name-mismatch",
    "advice",
    `<button aria-label="Step 3: Confirm">Confirm<div>Pay first</div></button>`,
  ],
  ["tab-stop-role", "advice", `<p tabindex=0>Dawn to dusk</p>`],
  ["tab-stop-role", "finding", listens(`<p id=b tabindex=0>Book</p>`)],
  [
    "keyboard-reach",
    "finding",
    `<div><b role=link>Browse</b></div>`,
    `<div><b role=link>Browse</b><input type=file aria-label=Photo></div>`,
    `<table onkeydown="event.key == 'ArrowRight' && b.focus()"><tr><td><button tabindex=0>1</button><td><button id=b tabindex=-1>2</button>
      <td><button tabindex=-1>3</button></table>`,
    `<div tabindex=0 onkeydown="event.key == 'ArrowDown' && o.focus()"><ul role=listbox aria-label=Crop>
      <li role=option id=o tabindex=-1>Peas</ul></div>`,
    `<div role=combobox aria-label=Crop aria-expanded=false><input aria-label=Crop></div>`,
    `<div role=tablist><b role=tab tabindex=0><a href=#p tabindex=-1>Peas</a></b></div>`,
  ],
  [
    "language-of-part",
    "finding",
    `<p>Les membres peuvent emprunter un outil pendant une semaine.</p>`,
    "<p>a b c d e f g h i j k l m n o p q r s t u v w x y z</p>",
  ],
  [
    "focus-visible",
    "finding",
    `<button style="outline:0">Book</button>`,
    `<style>@keyframes p{to{scale:.5}}button{outline:0}u{display:inline-block}:focus u{background:red;animation:p 1s infinite}</style>
      <button aria-label=Close><i><u>x</u></i></button>`,
    `<div role=menu aria-label=Crop tabindex=0 style="outline:0" onfocus="clearTimeout(window.t); i.style.background = 'red'"
      onblur="t = setTimeout(() => i.style.background = '', 300)"><p><b role=menuitem id=i>Peas</b></p></div>`,
  ],
  ["color-contrast", "advice", `<ul><li class=is-disabled style="color:#ccc">Previous</ul>`],
  ["text-beside-field", "advice", `<div><label>Code <input></label><p>It must have six digits</p></div>`],
  [
    "error-by-looks",
    "advice",
    `<label>Code <input class=is-invalid></label>`,
    `<label>Code <input class=is-invalid aria-invalid=true></label>`,
    `<label>Code <input class=ng-invalid></label>`,
  ],
  ["placeholder-as-label", "advice", `<input placeholder=Search>`, `<label>Tool <input placeholder=Rake></label>`],
  [
    "fields-alike",
    "advice",
    "<label>Town <input></label>".repeat(2),
    ["Home", "Plot"].map((name) => `<fieldset><legend>${name}</legend><label>Town <input></label></fieldset>`).join(""),
  ],
  [
    "table-headers-missing",
    "finding",
    `<table>${rows("<td>Crop<td>Rows", "<td>Peas<td>3")}</table>`,
    `<table>${rows("<th>Crop<th>Rows", "<td>Peas<td>3")}</table>`,
    `<table role=none>${rows("<td>Crop<td>Rows", "<td>Peas<td>3")}</table>`,
  ],
  ["table-headers-unsure", "advice", `<table>${rows("<td><h2>Shed</h2><td>Open")}</table>`],
  [
    "table-header-scope",
    "advice",
    `<table>${rows("<td><th>May", "<th>Peas<td>3")}</table>`,
    `<table>${rows("<td><th scope=col>May", "<th scope=row>Peas<td>3")}</table>`,
  ],
  ["table-nested", "advice", `<table>${rows(`<td>A<td><table>${rows("<td>B<td>C")}</table>`)}</table>`],
  [
    "table-irregular",
    "advice",
    `<table>${rows("<th>A<th>B<th>C", "<td>1<td>2")}</table>`,
    `<table>${rows("<th rowspan=2>A<th colspan=2>B", "<td>1<td>2")}</table>`,
  ],
  [
    "table-unnamed",
    "advice",
    `<table>${rows("<th>A<th>B")}</table>`,
    `<h2>Rota</h2><table>${rows("<th>A<th>B")}</table>`,
  ],
  [
    "heading-by-looks",
    "finding",
    `<div style="font:bold 24px serif">Opening hours</div><p>${PROSE}`,
    `<h2>Opening hours</h2><p>${PROSE}`,
    `<p><b>Note</b> ${PROSE}`,
  ],
  [
    "list-by-looks",
    "finding",
    "<p>- Peas<br>- Kale<br>- Leeks</p>",
    "<pre>- Peas\n- Kale\n- Leeks</pre>",
    "<p>1. Peas</p><p>7. Kale</p><p>3. Leeks</p>",
  ],
  [
    "reading-order",
    "advice",
    `<div style="display:flex;flex-direction:column-reverse"><p>Eat<p>Pick<p>Sow</div>`,
    `<div dir=rtl style="display:flex"><p>Sow<p>Pick<p>Eat</div>`,
  ],
  [
    "focus-order",
    "finding",
    `<div style="display:flex;flex-direction:row-reverse"><button>C</button><button>B</button><button>A</button></div>`,
    `<div style="display:flex;flex-wrap:wrap;width:40px"><button>A</button><button>B</button><button>C</button></div>`,
  ],
  ["sensory-instruction", "advice", "<p>Press the green button</p>", "<p>You are on the right track</p>"],
  [
    "content-from-css",
    "advice",
    `<style>p::after{content:"Sold out"}</style><p>Rake</p>`,
    `<style>p::after{content:"→"}</style><p>Rake</p>`,
  ],
  [
    "abbreviation-unexplained",
    "advice",
    "<p><abbr>RHS</abbr></p>",
    `<p><abbr title="Royal Horticultural Society">RHS</abbr> <abbr>RHS</abbr></p>`,
  ],
  ["text-direction", "advice", "<p lang=he>שלום עולם</p>", "<p lang=he dir=rtl>שלום עולם</p>"],
  [
    "media-transcript",
    "advice",
    `<a href="/talk.mp3">The talk</a>`,
    `<a href="/talk.mp3">The talk</a> <a href="/t">Transcript</a>`,
  ],
  ["image-text-unheard", "advice", `<p>Shed <img ${IMAGE} role=none alt="A plan">`, `<p>Shed <img ${IMAGE} alt="">`],
  ["name-generic", "advice", `<img ${IMAGE} alt=image>`, "<button>Image</button>"],
  [
    "link-purpose",
    "finding",
    `<p>${PROSE}</p><p><a href="/a">Click here</a></p>`,
    `<p>Bees are welcome. <a href="/a">Read more</a></p>`,
    `<ul><li><h2>Bees</h2><p><a href="/a">Read more</a></ul>`,
  ],
  ["link-purpose-alone", "advice", `<p>Bees are welcome. <a href="/a">Read more</a></p>`],
  ["link-as-button", "advice", `<a href="#">Save</a>`, `<a href="#">Back to top</a>`],
  [
    "link-new-window",
    "advice",
    `<a href="/a" target=_blank>Rota</a>`,
    `<a href="/a" target=_blank>Rota (opens in a new tab)</a>`,
  ],
  ["link-file-type", "advice", `<a href="/r.pdf">Rota</a>`, `<a href="/r.pdf">Rota</a> (PDF, 2 MB)`],
  [
    "link-repeated",
    "advice",
    `<a href="/r"><img ${IMAGE} alt=Rake></a><a href="/r">Rake</a>`,
    `<a href="/r">Rake</a> and again <a href="/r">Rake</a>`,
  ],
  ["title-unhelpful", "finding", "<title>React App</title><p>Shed", "<title>Documents</title><p>Shed"],
  ["text-tiny", "advice", `<p style="font-size:7px">Terms`, `<p style="font-size:12px">Terms`],
  ["text-block-style", "advice", `<p style="text-align:justify">${PROSE}`, `<p>${PROSE}`],
  ["text-scrolls-sideways", "advice", `<p style="width:4000px">${PROSE.repeat(3)}`, `<pre>${PROSE.repeat(3)}</pre>`],
  [
    "text-clipped-when-enlarged",
    "advice",
    `<p style="height:40px;width:900px;overflow:hidden">${PROSE}`,
    `<p style="overflow:hidden">${PROSE}`,
  ],
  ["button-name", "finding", frame("<button></button>"), `<p>Shed</p><div hidden>${frame("<button></button>")}</div>`],
  [
    "color-contrast",
    "finding",
    `<p style="color:#bbb">Dusk`,
    `<style>p{animation:in 60s}@keyframes in{from{opacity:.2}}</style><p>Dusk`,
  ],
];

for (const [rule, kind, faulty, ...sound] of CASES) {
  test(`${rule}: ${faulty.slice(0, 50)}`, async () => {
    const kindsOn = async (markup) => {
      const visit = await visitPage(markup);
      const { findings, advice } = await audit(visit, { rules: [rule] });
      await visit.close();
      return [...findings.map(() => "finding"), ...advice.map(() => "advice")];
    };
    expect(await kindsOn(faulty)).to.eql([kind]);
    for (const markup of sound) expect(await kindsOn(markup), markup).to.eql([]);
  });
}

test("a wrong child of a menu is one finding", async () => {
  const visit = await visitPage(`<ul role=menu aria-label=Crop><li><b role=menuitem tabindex=0>Peas</b></ul>`);
  expect((await audit(visit)).findings.map(({ rule }) => rule)).to.eql(["aria-required-children"]);
});
