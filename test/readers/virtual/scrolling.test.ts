import { test } from "node:test";
import { expect } from "chai";
import { activate } from "../../../src/visit/acting";
import { expectHeard } from "../../../src/visit/hearing";
import { heard, useVisits } from "../../support/visits";
import { next, walk } from "./cases";

const { visitPage } = useVisits({}, { timeout: 5000 });
const ROWS = Array.from({ length: 40 }, (_, index) => `Row ${index + 1}`);

const lazy = (
  watch,
) => `<h1>Top</h1><div id="rows"></div><p id="more">Loading</p><p style="height:3000px">Foot</p><script>
  let count = 0, isLoading = false;
  async function load() {
    if (isLoading || count == 40) return;
    isLoading = true; await fetch("/slow?ms=20"); isLoading = false;
    for (let k = 0; k < 10; k++) rows.insertAdjacentHTML("beforeend", '<p style="height:150px">Row ' + ++count);
    if (count == 40) more.remove();
  }
  load(); ${watch}</script>`;

const virtual = (
  draw,
) => `<h1>Top</h1><div id="box" style="height:200px;overflow:auto"><div id="rows" role="list" style="height:2000px;position:relative"></div></div>
  <p>Foot</p><p id="n" role="status"></p><script>
  const row = (k) => '<div role="listitem" style="position:absolute;top:' + k * 50 + 'px"><span>Row ' + (k + 1) + '</span> <button>Open</button></div>';
  const shown = () => Array.from({ length: 6 }, (_, k) => Math.min(34, Math.floor(box.scrollTop / 50)) + k);
  rows.innerHTML = shown().map(row).join(""); box.onscroll = () => { ${draw} };
  onclick = ({ target }) => n.textContent = target.previousElementSibling.textContent + " opened"</script>`;

const LISTS = {
  "a list that loads on scrolling": lazy(
    "onscroll = () => rows.getBoundingClientRect().bottom < innerHeight + 300 && load()",
  ),
  "a list that loads when its end comes into view": lazy(
    "new IntersectionObserver(([e]) => e.isIntersecting && count && load()).observe(more)",
  ),
  "a virtual list that draws its rows anew": virtual(`rows.innerHTML = shown().map(row).join("")`),
  "a virtual list that recycles its rows": virtual(
    `shown().forEach((k, at) => { const item = rows.children[at]; item.style.top = k * 50 + "px"; item.firstChild.firstChild.data = "Row " + (k + 1) })`,
  ),
};

for (const [name, page] of Object.entries(LISTS)) {
  test(`a walk reads each row once, in order: ${name}`, async () => {
    const visit = await visitPage(page);
    await walk(visit);
    const speech = await heard(visit);
    expect(speech.filter((text) => /Top|Row|Foot|Loading/.test(text))).to.eql([
      "heading level 1, Top",
      ...ROWS,
      "Foot",
    ]);
    expect(speech.filter((text) => text === "Open, button")).to.have.length(name.includes("virtual") ? 40 : 0);
  });

  test(`moving item by item reaches rows that were not drawn: ${name}`, async () => {
    const visit = await visitPage(page);
    const speech = [];
    for (let moves = 0; moves < 30 && !speech.includes("Row 13"); moves++) {
      await next()(visit);
      speech.push(...visit.announcement.map(({ text }) => text));
    }
    expect(speech.filter((text) => text.startsWith("Row"))).to.eql(ROWS.slice(0, 13));
  });
}

test("a search scrolls to a row that is not drawn", async () => {
  const visit = await visitPage(LISTS["a virtual list that recycles its rows"]);

  await activate(visit, {
    name: "Open",
    role: { word: "button" },
    scope: { name: "Row 31", role: { word: "list item" } },
  });
  await expectHeard(visit, "Row 31 opened");
});
