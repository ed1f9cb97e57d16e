// A table that must list all of something, in order.
import type { Visit } from "./visit";

/** Fails with a line for each row and each thing heard, unless they pair off one to one. `what` follows "Expected". */
export function expectListed<Row extends { text: string }, Heard extends { text: string }>(
  visit: Visit,
  what: string,
  rows: Row[],
  heard: Heard[],
  fits: (row: Row, heard: Heard) => boolean,
): void {
  if (rows.length === heard.length && rows.every((row, index) => fits(row, heard[index] as Heard))) return;
  const { diffArrays }: typeof import("diff") = require("diff");
  const changes = diffArrays<Row | Heard>(rows, heard, { comparator: (row, each) => fits(row as Row, each as Heard) });
  throw visit.wrongSpeech(
    `Expected ${what}.`,
    'Lines marked "-" were expected and not heard. Lines marked "+" were heard and not expected.',
    ...changes.flatMap(({ added, removed, value }) =>
      value.map(({ text }) => `${added ? "+" : removed ? "-" : " "} ${text}`),
    ),
  );
}
