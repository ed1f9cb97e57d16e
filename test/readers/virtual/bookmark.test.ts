import { test } from "node:test";
import { expect } from "chai";
import { activate } from "../../../src/visit/acting";
import { moveToTarget } from "../../../src/visit/moving";
import { heard, target, useVisits } from "../../support/visits";

const { visitPage } = useVisits();

test("a bookmark puts the cursor and focus back, unheard", async () => {
  const visit = await visitPage(`<button>One</button><h1>Middle</h1><button>Two</button>`);
  await activate(visit, target("One", "button"));
  await moveToTarget(visit, target("Middle", "heading"));
  const restore = await visit.reader.bookmark();
  await activate(visit, target("Two", "button"));
  await restore();
  expect(await heard(visit)).to.eql([]);
  expect((await visit.reader.describeFocus())[0].text).to.equal("One, button");
  expect(await (await visit.reader.cursorElement()).textContent()).to.equal("Middle");
});
