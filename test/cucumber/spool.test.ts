import { readdirSync } from "node:fs";
import { test } from "node:test";
import { expect } from "chai";
import fc from "fast-check";
import { Spool } from "../../src/cucumber/spool";
import { scratch } from "../support/cucumber";

test("bodies come back whole, also when masked later, and no file holds them by name", () => {
  process.env.TMPDIR = scratch();
  const spool = new Spool();
  const body = fc.tuple(fc.string({ unit: "grapheme" }), fc.nat(2000)).map(([text, times]) => text.repeat(times));
  const property = fc.property(fc.array(body, { minLength: 1 }), body, (bodies, masked) => {
    const attachments = bodies.map((each) => ({ body: each }));
    for (const attachment of attachments) spool.take(attachment);
    attachments[0].body = masked;
    expect(JSON.parse(JSON.stringify(attachments))).to.eql(bodies.with(0, masked).map((each) => ({ body: each })));
  });
  fc.assert(property, { seed: 8, numRuns: 30 });
  expect(spool.file).to.be.a("number");
  expect(readdirSync(process.env.TMPDIR)).to.eql([]);
});
