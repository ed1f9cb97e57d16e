import { test } from "node:test";
import { expect } from "chai";
import fc from "fast-check";
import { renderJunit } from "../../src/reporting/junit";
import { RunReader } from "../../src/reporting/run-reader";
import { said, savedRun } from "../support/runs";
import { readXml } from "./xml";

function junitOf(play) {
  const reader = new RunReader();
  const stream = savedRun("Feature: <F>\nScenario: A & B\nWhen I look\nThen I judge", { play });
  for (const line of stream.trim().split("\n")) reader.take(JSON.parse(line));
  return readXml(renderJunit(reader.run("")));
}

test("it is well-formed whatever was said", () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("]]>", "<!--", "&#0;", "\0", "\ud800", "\uffff"),
  );
  const property = fc.property(fc.array(piece), (pieces) => {
    const text = `a${pieces.join("")}`;
    expect(junitOf(() => ({ speech: [said(text)], message: text })).elements).to.include("failure");
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});

test("a message comes back as it was, and could not test is an error", () => {
  const message = 'Heard "a[b[0]]> 1".\nIt & <b>';
  const { messages, elements } = junitOf(() => ({ message, failure: { kind: "could not test" } }));
  expect([messages, elements]).to.eql([[message], ["testsuite", "testcase", "error", "system-out"]]);
});

test("speech that a later step found to be cut off, or that came late, says so", () => {
  const { text } = junitOf((step) =>
    step === "I look"
      ? { speech: [said("Saved")] }
      : {
          speech: [said("Sent", {}, { belongsTo: "typing" })],
          record: { restated: [{ index: 0, cutOffBy: "focus" }] },
          message: "No",
        },
  );
  expect(text).to.include('"Saved" (cut off by focus)\n  "Sent" (came late, after typing)');
});
