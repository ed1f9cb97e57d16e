import type { Announcement } from "../../speech/announcement";

/** An announcement, and the row of the comparison that has it. */
export type Said = Announcement & { row: number };

/** How one run differs from another. Its text completes the run's name: `did not say "required"`. */
export interface Remark {
  row: number;
  text: string;
}

const LONGEST_QUOTED = 160;

export function inQuotes(text: string): string {
  return `"${text.length > LONGEST_QUOTED ? `${text.slice(0, LONGEST_QUOTED)}…` : text.replace(/(?<=\w)\.$/, "")}"`;
}
