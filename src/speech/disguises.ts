// The forms in which a page, an address or a feature file may repeat a secret.

const HTML_ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
/** Spaces and punctuation. Unicode's own classes would make a pattern that repeats this slow to compile. */
const GAP = String.raw`[\s!-/:-@[-\x60{-~\u00a0-\u00bf\u2000-\u206f\u2212\u3001\u3002]{0,8}`;
/** Nobody regroups a longer secret. */
const LONGEST_REGROUPED = 100;

/** It may be an everyday word or number, such as "short". */
export function isEveryday(value: string): boolean {
  return /^(?:.{1,5}|\p{L}{1,8})$/u.test(value);
}

/** Only the letters and digits, without case or accents. */
export function skeletonOf(text: string): string {
  return text
    .normalize("NFKD")
    .toUpperCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

export function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

export function spellingsOf(value: string): string[] {
  const inQuery = new URLSearchParams({ s: value }).toString().slice(2);
  return [
    ...casesOf(value),
    value.replace(/\s+/g, " ").trim(),
    inQuery,
    encodeURIComponent(Buffer.from(value).toString()),
    encodeURI(Buffer.from(value).toString()),
    JSON.stringify(value).slice(1, -1),
    // As a step and a table cell of a feature file escape it.
    value.replaceAll('"', '\\"'),
    value.replace(/[\\|]/g, "\\$&"),
    value.replace(/[&<>"]/g, (character) => HTML_ESCAPES[character] as string),
  ];
}

/** Patterns for the value's letters and digits in any grouping: "4539 1488" for "45391488", and the reverse. */
export function regroupingsOf(value: string): string[] {
  // The patterns ignore case, so most forms would repeat the first.
  const forms = new Map(casesOf(value).map((form) => [form.toLowerCase(), form]));
  return [...forms.values()].flatMap((form) => {
    const characters = form.match(/[\p{L}\p{N}]\p{M}*/gu) ?? [];
    const bare = characters.join("");
    // Masking every "Welcome" would give away the password "Welcome!".
    if (characters.length < 4 || bare.length > LONGEST_REGROUPED || (bare !== form && isEveryday(bare))) return [];
    const pattern = characters.join(GAP);
    return characters.length < 6 ? String.raw`(?<!\w)${pattern}(?!\w)` : pattern;
  });
}

/** Ignoring case does not find "STRASSE" for "Straße", nor what Turkish and Greek make of a capital. */
function casesOf(value: string): string[] {
  const inLocales = ["en", "tr", "el"].flatMap((tag) => [value.toLocaleUpperCase(tag), value.toLocaleLowerCase(tag)]);
  return [...new Set([value, value.normalize("NFC"), value.normalize("NFD"), ...inLocales])];
}
