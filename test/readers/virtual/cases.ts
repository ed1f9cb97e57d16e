import { test } from "node:test";
import { expect } from "chai";
import { activate, press } from "../../../src/visit/acting";
import { readText, switchMode } from "../../../src/visit/modes";
import { moveToTarget, moveToText, tryMove, walk } from "../../../src/visit/moving";
import { type } from "../../../src/visit/typing";
import { heard, target } from "../../support/visits";

export const next = (word?) => (visit) => tryMove(visit, { to: "next", role: word && { word } });
export const previous = (word?) => (visit) => tryMove(visit, { to: "previous", role: word && { word } });
export const cell = (side) => (visit) => tryMove(visit, { to: "cell", side });
export const goTo = (name, word?) => (visit) =>
  word ? moveToTarget(visit, target(name, word)) : moveToText(visit, name);
export const click =
  (name, word = "button") =>
  (visit) =>
    activate(visit, target(name, word));
export const key = (keys, times?) => (visit) => press(visit, keys, times);
export const typing = (text) => (visit) => type(visit, text);
export const mode = (name) => (visit) => switchMode(visit, name);
export const read = (direction, unit) => (visit) => readText(visit, { direction, unit });
export const tab = key("Tab");
export const go = click("Go");
export { walk };

/** A button named "Go" that runs a script. */
export const button = (script) => `<button onclick="${script}">Go</button>`;

export const shadow = (content, mode = "open") =>
  `<script>customElements.define("x-part", class extends HTMLElement { constructor() { super();
    window.root = this.attachShadow({ mode: "${mode}" }); root.innerHTML = \`${content}\`; } })</script>`;

/**
 * Each case is a page and a script of actions. After an action comes the whole of what it should make the
 * reader say, where the case cares.
 */
export function hears(visitPage, cases) {
  for (const [title, [page, ...script]] of Object.entries(cases)) {
    test(title, async () => {
      const visit = await visitPage(typeof page === "function" ? await page() : page);
      for (const line of script) {
        if (Array.isArray(line)) expect(await heard(visit)).to.eql(line);
        else await line(visit);
      }
    });
  }
}
