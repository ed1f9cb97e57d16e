// Text and controls that CSS makes, which have no element of their own.
import { test } from "node:test";
import { expect } from "chai";
import { audit } from "../../../src/audit/audit";
import { activate } from "../../../src/visit/acting";
import { expectFocusOn } from "../../../src/visit/focus";
import { tabTo } from "../../../src/visit/tabbing";
import { target, useVisits } from "../../support/visits";
import { click, goTo, hears, tab } from "./cases";

const { visitPage } = useVisits();

const CAROUSEL = `<style>
  ul { display: flex; overflow: auto; width: 100px; padding: 0; scroll-marker-group: after tabs }
  li { flex: 0 0 100px }
  li::scroll-marker { content: "*" / attr(data-name) }
  ul::scroll-button(right) { content: ">" / "Next" }
</style><ul><li data-name=One>Beans<li data-name=Two>Chard<li data-name=Three>Dill</ul><a href=#a>After</a>`;
const scrolled = (visit) => visit.page.evaluate("document.querySelector('ul').scrollLeft");

hears(visitPage, {
  "text from CSS activates the element that it belongs to": [
    `<style>div::before { content: "Open" }</style><div onclick="n.textContent = 'Opened'"></div><p role=status id=n></p>`,
    goTo("Open"),
    (visit) => activate(visit),
    ["Opened"],
  ],
  "a carousel's markers and buttons are spoken as they take focus": [
    CAROUSEL,
    tab,
    ["tab list", "One, tab, selected, 1 of 3"],
    (visit) => tabTo(visit, target("Next", "button")),
    ["Next, button"],
  ],
});

test("a carousel's button and marker can be activated", async () => {
  const visit = await visitPage(CAROUSEL);
  await click("Next")(visit);
  await expectFocusOn(visit, target("Next", "button"));
  expect(await scrolled(visit)).to.be.within(1, 199);
  await click("Three", "tab")(visit);
  await visit.rest("before verdict");
  expect(await scrolled(visit)).to.equal(200);
});

test("a carousel passes the audit", async () => {
  const { findings, checked } = await audit(await visitPage(CAROUSEL));
  expect(findings).to.eql([]);
  expect(checked).to.be.above(0);
});
