// Text between quotes in a step, as people and their editors type it.

export const QUOTED_PATTERN = String.raw`"(?:[^"\\]|\\.)*"|[“”„«][^“”»]*[”“»]|"[^"“”]*[”“]|[“”][^"“”]*"|'[^']*'|‘[^‘]*’`;

export function unquote(quoted: string): string {
  return quoted.slice(1, -1).replaceAll('\\"', '"');
}
