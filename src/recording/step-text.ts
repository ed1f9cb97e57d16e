// The step that makes a call again.
import { relative, resolve, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Call, PLACEHOLDER, wordingsOf } from "../actions/action";
import type { InputKind } from "../actions/inputs";
import { CouldNotTest } from "../errors";
import { describeRole, type RoleQuery } from "../speech/roles";
import { describeTarget, type Target } from "../visit/target";
import { docString, quoted, table } from "./gherkin";

function quote(text: string): string {
  const written = quoted(text);
  if (written) return written;
  throw new CouldNotTest("No step could hold this text. Leave out its line breaks and backslashes.");
}

const SPELLINGS: Record<InputKind, (value: never, folder?: string) => string[]> = {
  text: (text: string) => [quote(text)],
  file: (file: string, folder) => [quote((folder ? relative(folder, file) : resolve(file)).replaceAll(sep, "/"))],
  whole: (number: number) => [String(number)],
  number: (number: number) => [String(number)],
  role: (role: RoleQuery) => [describeRole(role)],
  target: (target: Target) => [describeTarget(target, quote)],
  language: (name: string) => [name],
  table: (rows: string[][]) => table(rows),
  // A run takes the replacement character for a sign that the file is not UTF-8.
  block: (html: string) => docString(html.replaceAll("\ufffd", "&#xfffd;")),
  fixed: () => [],
};

/** The step without its keyword, then any lines under it. Paths start from `folder`, or else are whole. */
export function stepFor({ action, given }: Call, folder?: string): string[] {
  const present = Object.keys(given).filter((name) => given[name] !== undefined);
  const wording = wordingsOf(action).find(
    ({ names, fixed }) =>
      names.every((name) => present.includes(name)) &&
      Object.keys(fixed).every((name) => present.includes(name)) &&
      present.every((name) => names.includes(name) || isDeepStrictEqual(fixed[name], given[name])),
  );
  if (!wording) throw new CouldNotTest(`No step takes just these: ${present.join(", ")}.`);
  const spell = (name: string): string[] =>
    SPELLINGS[action.inputs?.[name]?.kind ?? "fixed"](given[name] as never, folder);
  const isOne = present.some((name) => given[name] === 1);
  // Of a Cucumber expression's alternatives the first will do, and of its optional text only a plural's ending.
  const plain = wording.text
    .replace(/(\{\w+\} \w+)\((e?s)\)/g, isOne ? "$1" : "$1$2")
    .replace(/\((e?s)\)/g, isOne ? "$1" : "")
    .replace(/\(.*?\)|\/\w+/g, "");
  const under = wording.names.filter((name) => !plain.includes(`{${name}}`)).flatMap(spell);
  return [plain.replace(PLACEHOLDER, (_, name: string) => spell(name).join()), ...under];
}
