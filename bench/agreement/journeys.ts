// The journeys through AG Grid, TipTap and dnd-kit that the tests run on the virtual reader, on real Orca.
import { resolveSettings } from "../../src/settings/settings";
import { Visit } from "../../src/visit/visit";
import { missesOn } from "../../test/components/editor-journey";
import { EDITOR_JOURNEYS, editorRoutes } from "../../test/components/editors";
import { serve } from "../../test/support/server";

export async function compareJourneys(): Promise<void> {
  const site = await serve(editorRoutes());
  let agreed = 0;
  for (const [name, journey] of Object.entries(EDITOR_JOURNEYS)) {
    const visit = await Visit.start(resolveSettings({ reader: "orca", baseUrl: site.url }));
    const misses = await missesOn(visit, journey).catch((error) => [error.message.split("\n")[0]]);
    await visit.close();
    if (misses.length) console.log(`${name}\n  ${misses.join("\n  ")}`);
    else agreed++;
  }
  console.log(`Journeys: ${agreed} of ${Object.keys(EDITOR_JOURNEYS).length} convey the same on Orca`);
  site.close();
}
