import { test } from "node:test";
import { expect } from "chai";
import { useVisits } from "../support/visits";
import { missesOn } from "./editor-journey";
import { EDITOR_JOURNEYS, editorRoutes } from "./editors";

const { start } = useVisits(editorRoutes(), { timeout: 5000 });

for (const [name, journey] of Object.entries(EDITOR_JOURNEYS)) {
  test(name, async () => expect(await missesOn(await start(), journey)).to.eql([]));
}
