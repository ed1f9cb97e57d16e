// npm run conformance -- <a checkout of w3c/aria-at> [--plan <name>] [--break <what>] [--verbose]
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { serveFolder } from "../../src/app/web/serve";
import { openHtml } from "../../src/library";
import { describeMatrix } from "../../src/readers/matrix";
import type { Subject } from "../../src/speech/announcement";
import { commandFor, isInFocusMode } from "./commands";
import { type Case, readCases } from "./plans";
import { score } from "./rules";

const TARGETS = { 1: 98, 2: 95 };

/** What the reader is made to forget, to show that the score depends on it. */
const BREAKAGES: Record<string, Partial<Subject>> = {
  names: { name: "" },
  roles: { role: "text" },
  states: { states: [] },
  positions: { position: undefined },
};

function breakReader(what: string): void {
  if (!BREAKAGES[what]) throw new Error(`--break takes one of ${Object.keys(BREAKAGES).join(", ")}.`);
  const subjects = require("../../src/readers/virtual/tree/subject");
  const { subjectOf } = subjects;
  subjects.subjectOf = (node: unknown) => ({ ...subjectOf(node), ...BREAKAGES[what] });
}

let matrix = "";

const SWITCHED = /switched from reading mode to interaction mode/;

interface Heard {
  speech: string[];
  hasSwitched: boolean;
}

/** Nothing when one of the case's keys has no action. */
async function hear(site: string, { page, hasSetup, keys, isBrowsing, assertions }: Case): Promise<Heard | undefined> {
  const commands = keys.map((key) => commandFor(key, isBrowsing));
  if (commands.includes(undefined)) return undefined;
  const reader = await openHtml("");
  matrix = describeMatrix(reader.matrix);
  try {
    await reader.page.context().route(
      ({ hostname }) => hostname !== "127.0.0.1",
      (route) => route.abort(),
    );
    await reader.open(new URL(page, site));
    // The set-up button has focus when the page opens.
    if (hasSetup) await reader.activate();
    await reader.listen();
    await reader.switchMode(isBrowsing ? "browse" : "focus");
    const start = reader.transcript.length;
    for (const command of commands) await command(reader);
    await reader.listen();
    const speech = reader.transcript.slice(start);
    const isAsked = isBrowsing && assertions.some(({ statement }) => SWITCHED.test(statement));
    return { speech, hasSwitched: isAsked && (await isInFocusMode(reader)) };
  } finally {
    await reader.close();
  }
}

async function main(): Promise<void> {
  const options = { plan: { type: "string" }, break: { type: "string" }, verbose: { type: "boolean" } } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const site = join(resolve(process.env.INIT_CWD ?? "", positionals[0] ?? ""), "tests");
  if (!positionals[0] || !existsSync(site)) throw new Error("Give the folder of a checkout of w3c/aria-at.");
  if (values.break) breakReader(values.break);
  const { url } = await serveFolder(site);
  const cases = readCases(site).filter(({ plan }) => plan.includes(values.plan ?? ""));
  const tally = { 1: { passed: 0, failed: 0, unmapped: 0 }, 2: { passed: 0, failed: 0, unmapped: 0 } };
  let unmappedRows = 0;

  for (const each of cases) {
    const { speech, hasSwitched } = (await hear(url, each)) ?? {};
    if (!speech) unmappedRows++;
    for (const { statement, priority } of each.assertions) {
      const result = speech && (SWITCHED.test(statement) ? hasSwitched : score(statement, speech));
      const outcome = result === undefined ? "unmapped" : result ? "passed" : "failed";
      tally[priority][outcome]++;
      if (!values.verbose || result) continue;
      const mode = each.isBrowsing ? "browse" : "focus";
      console.log(
        `${outcome} ${each.plan} ${each.test} [${each.keys}] ${mode} P${priority} ${statement}\n    ${speech?.join(" | ")}`,
      );
    }
  }

  console.log(
    `${new Set(cases.map(({ plan }) => plan)).size} plans, ${cases.length} rows, ${unmappedRows} of them unmapped. ${matrix}`,
  );
  for (const [priority, { passed, failed, unmapped }] of Object.entries(tally)) {
    const percent = (100 * passed) / (passed + failed);
    console.log(
      `Priority ${priority}: ${passed} passed, ${failed} failed (${percent.toFixed(1)}% passed), ${unmapped} unmapped`,
    );
    if (!(percent >= TARGETS[priority])) process.exitCode = 1;
  }
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 2;
});
