import { after, test } from "node:test";
import { expect } from "chai";
import { runFeature } from "../support/cucumber";
import { serve } from "../support/server";
import { JOURNEYS, journeyFeature, journeyRoutes } from "./journeys";

const site = serve(journeyRoutes());
after(async () => (await site).close());

async function run(feature, env = {}) {
  const { scenarios } = await runFeature(feature, {
    env: { EARSHOT_BASE_URL: (await site).url, EARSHOT_TIMEOUT: "4000", ...env },
  });
  return scenarios;
}

test("every journey passes, and is heard the same with time skipped and not", async () => {
  const skipped = await run(journeyFeature({ copies: 2 }));
  expect(skipped.flatMap(({ name, failure }) => (failure ? `${name}: ${failure.message}` : []))).to.eql([]);
  expect(skipped).to.have.length(2 * Object.keys(JOURNEYS).length);
  const waited = await run(journeyFeature(), { EARSHOT_SKIP_TIME: "0" });
  // A message may come at the end of its action's step or at the start of the next.
  const transcripts = (scenarios) =>
    scenarios.map(({ steps }) =>
      steps.flatMap(({ status, log }) => (status === "passed" ? log || [] : status)).join("\n"),
    );
  expect(transcripts(skipped)).to.eql([...transcripts(waited), ...transcripts(waited)]);
});

test("every journey fails at its last step when its fault is planted", async () => {
  const scenarios = await run(journeyFeature({ withFaults: true }));
  const endings = scenarios.map(
    ({ steps, failure }) => failure === steps.at(-1) && /^\w*:? ?Expected/.test(failure.message),
  );
  expect(endings).to.eql(Object.keys(JOURNEYS).map(() => true));
});
