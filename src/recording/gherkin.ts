// Writes any text into a feature file so that it is read back unchanged.
import { CouldNotTest } from "../errors";

/** The quotes that a step argument may have, each with what may stand between them. */
const QUOTES: [open: string, close: string, inside: RegExp][] = [
  ['"', '"', /^(?:[^"\\]|\\.)*$/],
  ["'", "'", /^[^']*$/],
  ["“", "”", /^[^“”»]*$/],
];

/** Nothing when no quotes can hold the text: it has a line break, or a backslash among all kinds of quotes. */
export function quoted(text: string): string | undefined {
  if (/[\r\n]/.test(text)) return undefined;
  const escaped = text.replaceAll('"', '\\"');
  const [open, close] = QUOTES.find(([, , inside]) => inside.test(escaped)) ?? [];
  return open && open + escaped + close;
}

/** Cuts one line into pieces that can each be quoted. */
export function quotablePieces(line: string): string[] {
  if (quoted(line)) return [line];
  const characters = [...line];
  const half = characters.length >> 1;
  return [characters.slice(0, half), characters.slice(half)].flatMap((part) => quotablePieces(part.join("")));
}

export function table(rows: (string | string[])[]): string[] {
  const spell = (cell: string): string => cell.replace(/[\\|]/g, "\\$&").replaceAll("\n", "\\n");
  return rows.map((row) => `  | ${[row].flat().map(spell).join(" | ")} |`);
}

export function docString(text: string): string[] {
  const escapeOf = (fence: string): string => fence.replace(/./g, "\\$&");
  // Gherkin turns an escaped fence into a plain one, and has no way to keep it.
  const fence = ['"""', "```"].find((each) => !text.includes(escapeOf(each)));
  if (!fence) throw new CouldNotTest("A feature file cannot hold this HTML. Serve it, and open its address.");
  const lines = text.split(/\r\n?|\n/);
  const inside = lines.map((line) =>
    line.trimStart().startsWith(fence) ? line.replace(fence, escapeOf(fence)) : line,
  );
  return [fence, ...inside, fence].map((line) => `  ${line}`);
}
