// A baseline on disk: a line that gives the format, then a line for each action and each announcement.
import { isUtf8 } from "node:buffer";
import { join } from "node:path";
import { CouldNotTest } from "../errors";
import type { ReaderName } from "../settings/settings";
import { tidy } from "../speech/words";

const FORMAT = 1;
const HEADER = /^# Earshot baseline, format (\d+)/;

/** Stands for any text within a line. */
export const WILDCARD = "{*}";
export const ACTION_MARK = "> ";

export function baselinePath(folder: string, name: string, reader: ReaderName): string {
  if (!/^[\p{L}\p{N}][\p{L}\p{N}\p{M} _.,'’()+&-]{0,99}$/u.test(name.trim())) {
    throw new CouldNotTest(
      `"${name}" cannot name a baseline. Use up to 100 letters, digits, spaces and hyphens, starting with a letter or digit.`,
    );
  }
  // Lower case, so that a name means one file on every file system.
  const stem = tidy(name).normalize().toLowerCase().replaceAll(" ", "-");
  return join(folder, "baselines", `${stem}.${reader}.txt`);
}

/** One line, without the differences that editors make and that nobody can see. */
export function toLine(text: string): string {
  return tidy(text.replace(/\p{Cc}/gu, " ").replaceAll("\u200b", "")).normalize();
}

export function formatBaseline(lines: string[]): string {
  const body = lines.map((line) => (line.startsWith(ACTION_MARK) ? `\n${line}` : `  ${line}`));
  return `# Earshot baseline, format ${FORMAT}. ${WILDCARD} stands for any text.\n${body.join("\n")}\n`;
}

export function isFromLaterRelease(content: Buffer): boolean {
  return Number(HEADER.exec(new TextDecoder().decode(content).trimStart())?.[1]) > FORMAT;
}

export function parseBaseline(content: Buffer, path: string): string[] {
  if (isFromLaterRelease(content)) throw new CouldNotTest(`${path} is in a newer format. Update Earshot to read it.`);
  const text = new TextDecoder().decode(content);
  const [header = "", ...lines] = text
    .split(/\r\n?|\n/)
    .map(toLine)
    .filter(Boolean);
  if (content.includes(0) || !isUtf8(content)) {
    throw new CouldNotTest(`${path} is not UTF-8 text. Save it as UTF-8, or write it again with EARSHOT_UPDATE=1.`);
  }
  if (HEADER.test(header)) return lines;
  throw new CouldNotTest(
    `${path} does not start with "# Earshot baseline, format ${FORMAT}". Restore that line, or write the file again with EARSHOT_UPDATE=1.`,
  );
}

/** Whether a line that was heard is the one that a baseline has. */
export function fitsLine(expected: string, heard: string): boolean {
  const [first = "", ...rest] = expected.split(WILDCARD);
  const last = rest.pop();
  if (last === undefined) return expected === heard;
  if (!heard.startsWith(first)) return false;
  let from = first.length;
  for (const part of rest) {
    const at = heard.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return heard.length - last.length >= from && heard.endsWith(last);
}
