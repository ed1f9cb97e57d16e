// Plain lines that read well in a screen reader: no colour, drawing or redrawing.
import { printable } from "../reporting/printable";

export const EXIT = { ok: 0, faults: 1, couldNot: 2 } as const;

// A reader of the output, such as `head`, may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

export function print(lines: string | string[]): void {
  const all = [lines].flat();
  if (all.length) process.stdout.write(`${printable(all.join("\n"))}\n`);
}

export function warn(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

/** What `printable` spells out is a JSON escape too. */
export function printJson(data: unknown): void {
  print(JSON.stringify(data, undefined, 2));
}
