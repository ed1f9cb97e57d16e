// Nothing that a page names or replaces may break Earshot, and Earshot may not disturb the page.
import { test } from "node:test";
import { expect } from "chai";
import { expectFocusNotLost } from "../../src/visit/focus";
import { expectHeard, expectNotHeard } from "../../src/visit/hearing";
import { tabThrough, tabTo } from "../../src/visit/tabbing";
import { typeInto } from "../../src/visit/typing";
import { click, key, walk } from "../readers/virtual/cases";
import { heard, target, useVisits } from "../support/visits";

const { visitPage } = useVisits({}, { timeout: 4000 });

/** It works with its own copies of what it needs, and says any error that reaches it. */
const page = (mischief) => `<form id="f" aria-label="Plot" tabindex="0" aria-live="polite"><label>Name <input></label>
  <label>Notes <textarea></textarea></label><button type="button" id="go">Go</button></form><p id="n" role="status"></p>
  <script>{ const [note, form, get, later, Channel] = [n, f, fetch.bind(window), setTimeout.bind(window), MessageChannel];
    onerror = onunhandledrejection = () => note.append("Broken");
    go.onclick = async () => { await get("/slow?ms=1"); const c = new Channel(); c.port1.onmessage = () => later(() => note.append("Saved"), 1500); c.port2.postMessage(0) } }</script>
  <script>${mischief}</script>`;

const GLOBALS =
  "Event CustomEvent Promise Map Set WeakMap JSON Math Reflect Proxy Symbol Node Element Text Date URL performance navigation scheduler getComputedStyle matchMedia MutationObserver requestAnimationFrame";

const MISCHIEF = {
  "declares the browser's globals": GLOBALS.split(" ")
    .map((name) => `let ${name} = 0;`)
    .join(""),
  "replaces the browser's globals": GLOBALS.split(" ")
    .map((name) => `window.${name} = {};`)
    .join(""),
  "adds to prototypes and replaces their methods": `Object.prototype.extra = Object.prototype.toJSON = Array.prototype.toJSON = () => 1;
    for (const name of "map filter find some includes push splice slice concat forEach indexOf".split(" ")) Array.prototype[name] = () => {};
    Array.from = Object.keys = Object.assign = Function.prototype.bind = Element.prototype.matches = Element.prototype.closest = () => {}`,
  "gives a form a field for each of its members": `{ const form = f, names = []; for (const name in form) names.push(name);
    form.insertAdjacentHTML("beforeend", names.map((name) => '<input type="hidden" name="' + name + '">').join("")) }`,
  "names images after the document's members": `{ const names = []; for (const name in document) names.push(name);
    document.body.insertAdjacentHTML("beforeend", names.map((name) => '<img hidden name="' + name + '">').join("")) }`,
};

for (const reader of ["virtual", "guidepup-virtual"]) {
  for (const [name, mischief] of Object.entries(MISCHIEF)) {
    test(`${reader}: a page that ${name}`, async () => {
      const visit = await visitPage(page(mischief), { reader });
      await walk(visit);
      await expectHeard(visit, "Notes");
      await tabThrough(visit);
      await typeInto(visit, "Kit", "Notes");
      await key("Home")(visit);
      await click("Go")(visit);
      await expectHeard(visit, "Saved");
      await expectNotHeard(visit, "Broken");
      await expectFocusNotLost(visit);
    });
  }
}

test("a change that the page makes as the reader moves focus reaches the page's own observer", async () => {
  const visit =
    await visitPage(`<input aria-label="Name" autofocus onblur="this.className = 'left'"><button>Go</button><p id="n" role="status"></p>
    <script>new MutationObserver((records) => window.seen = records.map((each) => each.attributeName).join()).observe(document.querySelector("input"), { attributes: true });
    document.querySelector("button").onclick = () => n.textContent = "Seen " + window.seen</script>`);
  await tabTo(visit, target("Go", "button"));
  await click("Go")(visit);
  expect(await heard(visit)).to.eql(["Seen class"]);
});
