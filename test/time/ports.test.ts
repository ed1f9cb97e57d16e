import { test } from "node:test";
import { expect } from "chai";
import { waitOn } from "../../src/app/web/rest";
import { activate } from "../../src/visit/acting";
import { target, useVisits } from "../support/visits";

const { visitPage } = useVisits();

test("a page that renders by messages comes to rest, though the reader has held one back", async () => {
  const visit = await visitPage(`<button onclick="draw()">Draw</button><p id=m role=status></p><script>
    const { port1, port2 } = new MessageChannel();
    let n = 0;
    const draw = () => { m.textContent = ++n; if (n < 60) port2.postMessage(0) };
    port1.onmessage = draw;
  </script>`);
  await activate(visit, target("Draw", "button"));
  expect(await waitOn(visit.reader.tabs, "before verdict", 20_000).finish()).to.equal("at rest");
});
