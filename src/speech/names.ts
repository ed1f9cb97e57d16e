// A name in a step is the whole name. docs/writing-scenarios.md says what does not count.
import { CouldNotTest } from "../errors";
import { foldLetters, tidy } from "./words";

/** Stands for any text. */
export const WILDCARD = "{*}";

/** `exact` is the name as written, but for case and spacing. `close` differs only in what does not count. */
export type Fit = "exact" | "close" | undefined;

const MARK_WORDS =
  "required|optional|mandatory|obligatoire|facultatif|requis|pflichtfeld|erforderlich|obligatorio|obrigatório|opcional|" +
  "obbligatorio|facoltativo|verplicht|optioneel|gofynnol|dewisol|必須|任意|必填|选填";
const MARK = `(?:${MARK_WORDS})(?: field)?`;
const BRACKETED_MARK = new RegExp(String.raw`[(\[【] ?${MARK} ?[)\]】]`, "g");
const LAST_MARK = new RegExp(`(?:[,:*.·•] ?| - ?)${MARK}[ .:*]{0,4}$`);
const BARE_MARK = new RegExp(` ?${MARK}[ .:*]{0,4}$`);
/** Trade marks, and footnote signs after a word. In "m²" the digit is part of the name. */
const FOOTNOTE = /[™®℠†‡]|(?<=\p{L}{3})[⁰¹²³⁴-⁹]+/gu;

/** What counts. The rest is punctuation, but for the signs that make one number or name another: "-5", "< 5", "C#". */
const PART = new RegExp(
  [
    String.raw`(?:(?<![\p{L}\p{N}]|\p{N} )-(?=\p{Sc}?\.?\p{N}))`,
    String.raw`(?:(?<![\p{L}\p{N}.])\.(?=\p{N}))`,
    String.raw`[<>](?==? ?\p{Sc}?\p{N})`,
    String.raw`(?<=\p{L})#(?![\p{L}\p{N}])`,
    String.raw`[\p{L}\p{N}\p{M}]+`,
    String.raw`(?![<>|~^\x60])[\p{S}%‰]`,
  ].join("|"),
  "gu",
);

/** A name without its spaces and punctuation, and the offsets in it at which a word ends or begins. */
interface Letters {
  text: string;
  edges: Set<number>;
}

/** The text between two wildcards. Where it was written apart from one, it must end a word there. */
interface Piece {
  text: string;
  beginsWord: boolean;
  endsWord: boolean;
}

export class Name {
  private readonly folded: string;
  private readonly pieces: Piece[];
  private widest: Name | undefined;

  constructor(readonly text: string) {
    this.folded = fold(text);
    if (!this.folded) throw new CouldNotTest(`A name cannot be empty. For any name, write "${WILDCARD}".`);
    const parts = withoutMarks(fold(text.replace(FOOTNOTE, "")) || this.folded).split(WILDCARD);
    this.pieces = parts.map((part) => ({
      text: lettersOf(part).text,
      beginsWord: !/^[\p{L}\p{N}]/u.test(part),
      endsWord: !/[\p{L}\p{N}]$/u.test(part),
    }));
  }

  /** On an item that is required, a last word that says so is a mark even with no punctuation before it. */
  fit(name: string, isRequired = false): Fit {
    const folded = fold(name);
    if (folded === this.folded) return "exact";
    const plain = fold(name.replace(FOOTNOTE, ""));
    const unmarked = withoutMarks(plain);
    const forms = new Set([unmarked, plain, isRequired ? unmarked.replace(BARE_MARK, "") : plain]);
    if (![...forms].some((form) => this.matches(lettersOf(form)))) return undefined;
    return this.pieces.length > 1 ? "exact" : "close";
  }

  /** Whether a name has these words, perhaps among others. */
  isIn(name: string): boolean {
    this.widest ??= new Name(`${WILDCARD} ${this.text} ${WILDCARD}`);
    return this.pieces.some(({ text }) => text) && !!this.widest.fit(name);
  }

  /** How to write this name with wildcards so that it fits a longer one that it `isIn`. */
  widenedFor(name: string): string {
    const forms = [`${this.text} ${WILDCARD}`, `${WILDCARD} ${this.text}`];
    return forms.find((form) => new Name(form).fit(name)) ?? `${WILDCARD} ${this.text} ${WILDCARD}`;
  }

  /** Each piece but the last is taken as early as it can be, so nothing is tried twice. */
  private matches({ text, edges }: Letters): boolean {
    const { pieces } = this;
    // A name that is all punctuation, such as "…", fits only itself.
    if (pieces.length === 1) return text !== "" && text === pieces[0]?.text;
    let from = 0;
    return pieces.every((piece, index) => {
      if (!piece.text) return true;
      const fitsAt = (at: number): boolean =>
        at >= from &&
        text.startsWith(piece.text, at) &&
        (!piece.beginsWord || edges.has(at)) &&
        (!piece.endsWord || edges.has(at + piece.text.length));
      if (index === pieces.length - 1) return fitsAt(text.length - piece.text.length);
      let at = index ? text.indexOf(piece.text, from) : 0;
      while (at >= 0 && !fitsAt(at)) at = index ? text.indexOf(piece.text, at + 1) : -1;
      from = at + piece.text.length;
      return at >= 0;
    });
  }
}

/** The first that fits exactly or, failing that, the first that is close. */
export function bestFit<Item>(items: Item[], fitOf: (item: Item) => Fit): Item | undefined {
  return items.find((item) => fitOf(item) === "exact") ?? items.find(fitOf);
}

function fold(text: string): string {
  const normal = text
    .replace(/[‘’‚‛ʼ`´“”„‟"]/g, "'")
    // Without the space, "1½" would become "11⁄2".
    .replace(/(?<=\d)(?=[¼-¾⅐-⅞])/g, " ")
    .normalize("NFKC");
  return tidy(
    foldLetters(normal)
      .replace(/[\p{Pd}−]/gu, "-")
      .replaceAll("⁄", "/"),
  );
}

/** A name that is nothing but a mark keeps it. */
function withoutMarks(folded: string): string {
  const rest = folded.replace(BRACKETED_MARK, " ").replace(LAST_MARK, "");
  return /[\p{L}\p{N}{]/u.test(rest) ? rest : folded;
}

function lettersOf(folded: string): Letters {
  const edges = new Set([0]);
  let [text, end, last] = ["", 0, ""];
  for (const { 0: part, index } of folded.matchAll(PART)) {
    // What stands between two digits counts: "1.5" is not "15", and neither is "1 5".
    const gap = /\p{N}$/u.test(last.slice(-2)) && /^\p{N}/u.test(part) ? folded.slice(end, index) : "";
    const joint = gap.includes("-") ? "-" : gap.length > 1 ? " " : gap;
    if (joint === "." || joint === ",") edges.delete(text.length);
    else edges.add(text.length + joint.length);
    if (last === "-" || last === ".") edges.delete(text.length);
    text += joint + part;
    edges.add(text.length);
    [end, last] = [index + part.length, part];
  }
  return { text, edges };
}
