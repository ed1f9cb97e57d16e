// The shortcuts for many presses of Tab change nothing that is heard, and leave nothing in the page.
import { test } from "node:test";
import { expect } from "chai";
import { press } from "../../../src/visit/acting";
import { heard, useVisits } from "../../support/visits";

const { visitPage } = useVisits();
const links = (from, to) =>
  Array.from({ length: to - from }, (_, index) => `<a href="#${from + index}">Tool ${from + index}</a>`).join(", ");

test("among many links, what is around each is heard as it is when focus comes", async () => {
  const visit = await visitPage(`<style>#styled:focus::after { content: " now" }</style>
    <p id="many">${links(0, 2)} <a id="styled" href="#s">Styled</a> <span role="group" aria-label="Spare">${links(2, 3)}</span>
    ${links(3, 4)} <a href="#c" onblur="many.lang = 'fr'">Change</a> ${links(4, 400)}</p>`);
  await press(visit, "Tab", 7);
  expect(await heard(visit)).to.eql([
    "Tool 0, link",
    "Tool 1, link",
    "Styled now, link",
    "Spare, group",
    "Tool 2, link",
    "Tool 3, link",
    "Change, link",
    "Tool 4, link",
  ]);
  expect(visit.announcement.slice(-2).map(({ passages }) => passages[0].language)).to.eql(["en", "fr"]);
});

test("the focus ring is back after many presses, and the page keeps its own sheets", async () => {
  const visit = await visitPage(`${links(0, 3)}<script>document.adoptedStyleSheets = [new CSSStyleSheet()]</script>`);
  await press(visit, "Tab", 2);
  const state = "[getComputedStyle(document.activeElement).outlineStyle, document.adoptedStyleSheets.length]";
  expect(await visit.page.evaluate(state)).to.eql(["auto", 1]);
});
