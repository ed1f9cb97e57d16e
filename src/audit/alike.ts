import { toWords } from "../speech/words";

/** The same for names that sound the same. */
export function soundOf(name: string): string {
  return toWords(name)
    .map(({ text }) => text)
    .join(" ");
}
