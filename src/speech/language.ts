// Language names as steps give them, and BCP 47 tags as pages give them.
import { CouldNotTest } from "../errors";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
let names: Intl.DisplayNames | undefined;

function nameOf(tag: string): string | undefined {
  names ??= new Intl.DisplayNames("en", { type: "language", fallback: "none" });
  return names.of(tag);
}

/** The tag in its canonical form, or nothing when it is malformed. */
function canonical(tag: string): Intl.Locale | undefined {
  try {
    return new Intl.Locale(tag.trim());
  } catch {
    return undefined;
  }
}

/** The tag for an English language name ("French"), or for a tag ("fr-CA"). */
export function parseLanguage(text: string): string {
  const wanted = text.trim().toLowerCase();
  const codes = [...LETTERS.flatMap((first) => LETTERS.map((second) => first + second)), "fil", "yue", "haw", "ckb"];
  const locale = canonical(codes.find((code) => nameOf(code)?.toLowerCase() === wanted) ?? wanted);
  if (locale && nameOf(locale.language)) return locale.baseName;
  throw new CouldNotTest(`"${text}" is not a language. Give its English name, such as French, or a tag, such as fr.`);
}

/** Whether a declared tag is the wanted language: "en-GB" is "en", but "en" is not "en-GB". */
export function isLanguage(declared: string, wanted: string): boolean {
  const tag = canonical(declared)?.baseName;
  return tag === wanted || !!tag?.startsWith(`${wanted}-`) || (wanted === "no" && /^n[bn]\b/.test(tag ?? ""));
}

export function describeLanguage(tag: string): string {
  if (!tag) return "no declared language";
  const locale = canonical(tag);
  return (locale && nameOf(locale.baseName)) ?? `the unknown language "${tag}"`;
}
