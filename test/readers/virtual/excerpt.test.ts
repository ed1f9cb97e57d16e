// A search fetches only part of the tree. It must find what the whole tree would, and say the same of it.
import { test } from "node:test";
import { expect } from "chai";
import fc from "fast-check";
import { heard, useVisits } from "../../support/visits";
import { button, click, go, goTo, hears, key, next, previous, shadow, tab, walk } from "./cases";
import { compareSearches } from "./excerpts";

const { visitPage } = useVisits();

/** `#` stands for a name of its own. */
const LEAVES = [
  "Text #",
  ".",
  "<span></span>",
  "<svg></svg>",
  "<img alt=#>",
  "<button>#</button>",
  "<button>Twin</button>",
  "<button hidden>Twin</button>",
  "<a href=/>#</a>",
  "<a href=/><img alt=#></a>",
  "<h2>#</h2>",
  "<a href=/><div>#</div><div lang=de>#</div></a>",
  "<div>#</div><div>,</div>",
  "<h2><a href=/>#</a></h2>",
  "<a href=/><h3>#</h3></a>",
  "<label># <input required></label>",
  "<input type=radio name=r aria-label=#>",
  "<input type=date aria-label=#>",
  "<select aria-label=#><option>#<option>#</select>",
  "<div role=radio aria-checked=false>#</div>",
  "<div contenteditable aria-label=#><a href=/>#</a></div>",
  "<div role=listbox aria-label=#><div role=option>#</div></div>",
  "<div role=tablist><b role=tab>#</b><b role=tab>#</b></div>",
  "<nav aria-label=#></nav>",
  "<x-part></x-part>",
];
/** `@` stands for content. */
const BOXES = [
  "@@",
  "<div>@@</div>",
  "<span>@</span>",
  "<section aria-label=#>@@</section>",
  "<ul><li>@<li>@</ul>",
  "<ol><li>@<li>@</ol>",
  "<fieldset>@<legend>#</legend>@</fieldset>",
  "<table><caption>#</caption><tr><th>#<th>#<tr><td>@<td>@<tr><td><td>@</table>",
  "<table><tr><th scope=row>#<td colspan=2>@<tr><th scope=row>#<td>@<td>.</table>",
  "<details><summary>#</summary>@</details>",
  "<div lang=fr>@</div>",
  "<div aria-hidden=true>@</div>",
  "<div role=button>@</div>",
];

const { content } = fc.letrec((tie) => ({
  content: fc.oneof({ maxDepth: 3 }, fc.constantFrom(...LEAVES), { weight: 3, arbitrary: tie("box") }),
  box: fc
    .tuple(fc.constantFrom(...BOXES), fc.array(tie("content"), { minLength: 3, maxLength: 3 }))
    .map(([box, inner]) => box.replaceAll("@", () => inner.pop())),
}));

test("on any page, an excerpt and the whole tree agree", async () => {
  let [excerpts, searches] = [0, 0];
  const property = fc.asyncProperty(fc.array(content, { minLength: 2, maxLength: 3 }), async (parts) => {
    let count = 0;
    const markup = parts.join("").replaceAll("#", () => `N${++count}`);
    const visit = await visitPage(shadow("<button>Inner</button>", "closed") + markup);
    const result = await compareSearches(visit);
    await visit.close();
    expect(result.differences).to.eql([]);
    excerpts += result.excerpts;
    searches += result.searches;
  });
  await fc.assert(property, { seed: 8, numRuns: 25 });
  expect(excerpts).to.be.above(searches / 2);
});

const TRAPS = {
  "a twin that aria-owns puts first": `<div role=group aria-owns=b></div><button>Go</button><button id=b>Go</button>`,
  "a twin in a frame": `<iframe srcdoc="<button>Go</button>"></iframe><button>Go</button>`,
  "a twin whose role is in no attribute": `<x-go>Go</x-go><button>Go</button><script>customElements.define("x-go",
    class extends HTMLElement { constructor() { super(); this.attachInternals().role = "button" } })</script>`,
  "a twin among a player's controls": `<audio controls></audio><button>play</button>`,
  "a twin that is not laid out yet": `<p style="height:9000px"></p>
    <div style="content-visibility:auto"><button>Go</button></div><button>Go</button>`,
  "a button behind a modal dialog": `<button>Go</button>
    <div role=dialog aria-modal=true aria-label=Ask><button autofocus>Stay</button></div>`,
  "a button after many empty elements": `<main>Start${"<p></p>".repeat(99)}<button>Go</button></main>`,
};
for (const [title, markup] of Object.entries(TRAPS)) {
  test(`they agree on ${title}`, async () => {
    expect((await compareSearches(await visitPage(markup), ["Go", "play"])).differences).to.eql([]);
  });
}

test("a lent page's tree is kept until a Playwright call may have changed it", async () => {
  const visit = await visitPage("<input type=checkbox aria-label=Wrap>");
  const { page, reader } = visit;
  const treeOfWalk = () => walk(visit).then(() => reader.listening.freshItems);
  // The pool readies its next tab with Playwright calls too, and until it has, no tree is kept.
  let isKept = false;
  for (let tries = 0; tries < 500 && !isKept; tries++) {
    const [first, second] = [await treeOfWalk(), await treeOfWalk()];
    isKept = !!first && first === second;
  }
  expect(isKept).to.equal(true);
  await page.evaluate("document.querySelector('input').checked = true");
  await walk(visit);
  expect(await heard(visit)).to.eql(["Wrap, checkbox, checked"]);
});

const AROUND = (middle) => `<main><h1>Top</h1><ul><li>One<li>Two</ul>${middle}<p>After</p></main>`;
hears(visitPage, {
  "the cursor keeps its place when the item that was found removes itself": [
    AROUND(`<div>${button("this.parentNode.remove()")}</div>`),
    go,
    next(),
    ["After"],
  ],
  "and so it does after Tab": [AROUND(button("this.remove()")), tab, key("Enter"), next(), ["After"]],
  "text that closes up around the item is behind the cursor": [
    AROUND(`<p>Left <a href=# onclick="this.remove(); return false">Drop</a> right</p>`),
    click("Drop", "link"),
    previous(),
    ["Left right"],
  ],
  "and the text after a full stop is ahead of it": [
    AROUND(`<a href=/>Keep</a>.<a href=# onclick="this.remove(); return false">Drop</a>`),
    click("Drop", "link"),
    next(),
    ["After"],
  ],
  "a move goes on from an item that was found": [AROUND(button("")), goTo("Go", "button"), next(), ["After"]],
});
