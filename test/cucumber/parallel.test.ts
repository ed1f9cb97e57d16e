import { test } from "node:test";
import { expect } from "chai";
import { runCucumber } from "../support/cucumber";

const FEATURES = ["features/loans.feature", "features/catalogue.feature"];
const outcome = async (...args) => (await runCucumber([...FEATURES, ...args])).scenarios;
const transcripts = (scenarios) =>
  scenarios
    .map(({ name, failure, steps }) => [name, failure?.text, ...steps.flatMap(({ log }) => log || [])].join("\n"))
    .sort();

test("workers, shards and a shuffled order give the verdicts and the speech of a plain run", async () => {
  const plain = transcripts(await outcome());
  expect(plain).to.have.length.above(11);
  expect(transcripts(await outcome("--parallel", "2"))).to.eql(plain);
  expect(transcripts(await outcome("--order", "random:5"))).to.eql(plain);
  expect(transcripts([...(await outcome("--shard", "1/2")), ...(await outcome("--shard", "2/2"))])).to.eql(plain);
});
