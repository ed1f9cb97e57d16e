// Measures the dialects. bench/README.md gives the method. Usage: npm run dialects -- RECORDINGS.jsonl [--misses]
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import type { Announcement, Cause, Subject } from "../../src/speech/announcement";
import type { Dialect } from "../../src/speech/dialects/dialect";
import { interpret } from "../../src/speech/dialects/interpret";
import { NVDA } from "../../src/speech/dialects/nvda";
import { ORCA } from "../../src/speech/dialects/orca";
import { PageText } from "../../src/speech/dialects/page-text";
import { VOICEOVER } from "../../src/speech/dialects/voiceover";
import type { Role } from "../../src/speech/roles";
import { absencesIn, type Claim, claimsIn } from "./claims";
import { NAMES, readProse, TEMPLATES } from "./traps";

interface Row {
  reader: string;
  command: string | null;
  output: string;
  capture: string;
  assertions?: { pass?: string[]; fail?: string[] };
  expectations?: string[];
}

const DIALECTS: Record<string, Dialect> = { voiceover: VOICEOVER, nvda: NVDA, orca: ORCA };
const { values, positionals } = parseArgs({ allowPositionals: true, options: { misses: { type: "boolean" } } });
const [path] = positionals;
if (!path) {
  console.error("Give the path of the recordings: npm run dialects -- RECORDINGS.jsonl");
  process.exit(2);
}
const rows: Row[] = readFileSync(path, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

function hear(dialect: Dialect, { output, capture, command }: Row): Announcement[] {
  const cause: Cause = /focusable|tab\b|activate|space|enter/i.test(command ?? "") ? "focus" : "cursor";
  return output.split("\n").map((line) => {
    if (capture === "at-driver") return interpret(dialect, line, cause, { parts: line.split("  ") });
    // A tester's capitals are not the reader's, and case is one of the things that tell a role from a name.
    return interpret(dialect, capture === "human" ? line.toLowerCase() : line, cause);
  });
}

/** How many cases have the fault, or with `isSuccess`, how many do not. */
function share<Case>(what: string, cases: Case[], faultOf: (each: Case) => string | false, isSuccess = false): string {
  const faults = cases.flatMap((each) => faultOf(each) || []);
  if (values.misses) for (const fault of faults) console.error(`${what}: ${fault}`);
  const count = isSuccess ? cases.length - faults.length : faults.length;
  return cases.length ? `${count} of ${cases.length} (${((100 * count) / cases.length).toFixed(1)}%)` : "no rows";
}

function measure(reader: string, dialect: Dialect, prose: string[]): Record<string, string> {
  const own = rows.filter((row) => row.reader === reader);
  const judged = (claimsOf: (row: Row) => Claim[] | undefined) =>
    own.map((row) => ({ row, claims: claimsOf(row) ?? [] })).filter(({ claims }) => claims.length);
  const wrong =
    (isWanted: boolean) =>
    ({ row, claims }: { row: Row; claims: Claim[] }) => {
      const speech = hear(dialect, row);
      const told = speech.flatMap(({ subjects, neutral }): Subject[] => {
        const ended = subjects.length ? undefined : /^end of (.+)/.exec(neutral)?.[1];
        return ended ? [{ role: ended as Role, name: "", states: [] }] : subjects;
      });
      const faults = claims.filter(({ holds }) => told.some(holds) !== isWanted);
      const heard = speech.map(({ neutral }) => neutral).join(" / ");
      return faults.length > 0 && `[${faults.map(({ label }) => label)}] ${JSON.stringify(row.output)} as "${heard}"`;
    };
  const conveyed = judged((row) => row.assertions?.pass?.flatMap(claimsIn));
  const unconveyed = judged(({ assertions: { pass = [], fail = [] } = {} }) => {
    const passed = pass.flatMap(claimsIn).map(({ label }) => label);
    return [...fail.flatMap(claimsIn).filter(({ label }) => !passed.includes(label)), ...pass.flatMap(absencesIn)];
  });
  const expected = judged((row) => row.expectations?.flatMap(claimsIn));

  // The drivers know the page's text, and NVDA's also knows the parts of an utterance.
  const say = (parts: string[], text: string, isHelped: boolean): Announcement => {
    const clues = { parts: reader === "nvda" ? parts : undefined, page: new PageText([text]) };
    return interpret(dialect, parts.join(", "), "cursor", isHelped ? clues : {});
  };
  const misread = (isHelped: boolean) => (text: string) => {
    const { subjects, neutral } = say([text], text, isHelped);
    return (
      (!subjects.length || subjects.some(({ role, states }) => role !== "text" || states.length)) &&
      `"${text}" as "${neutral}"`
    );
  };
  const named = Object.entries(TEMPLATES[reader] ?? {}).flatMap(([role, word]) =>
    NAMES.map((name) => ({ role, name, word })),
  );
  const misnamed =
    (isHelped: boolean) =>
    ({ role, name, word }: (typeof named)[number]) => {
      const { subjects, text } = say(word(name), name, isHelped);
      const isRight = subjects.length === 1 && subjects[0]?.role === role && subjects[0].name === name;
      return !isRight && `"${text}" as ${subjects.map((subject) => `${subject.role} "${subject.name}"`).join(", ")}`;
    };

  return {
    "Conveyed, and recognised": share(`${reader} missed`, conveyed, wrong(true), true),
    "Expected of a machine capture, and recognised": share(`${reader} expected`, expected, wrong(true), true),
    "Not conveyed, but recognised": share(`${reader} invented`, unconveyed, wrong(false)),
    "Prose misread, from the words alone": share(`${reader} bare prose`, prose, misread(false)),
    "Prose misread, as the driver hears it": share(`${reader} prose`, prose, misread(true)),
    "Hard names misread, from the words alone": share(`${reader} bare name`, named, misnamed(false)),
    "Hard names misread, as the driver hears it": share(`${reader} name`, named, misnamed(true)),
  };
}

const prose = readProse();
const results = Object.entries(DIALECTS).map(([reader, dialect]) => measure(reader, dialect, prose));
console.log(`| | ${Object.keys(DIALECTS).join(" | ")} |\n|---|---|---|---|`);
for (const line of Object.keys(results[0] ?? {}))
  console.log(`| ${line} | ${results.map((result) => result[line]).join(" | ")} |`);
