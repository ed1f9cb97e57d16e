// Splits speech into the page's words and terms that may be the reader's own.
import type { Dialect, Meaning } from "./dialect";

/** A piece of speech whose bounds the driver knows. An object holds words that are known to be the page's. */
export type Part = string | { content: string; as?: "value" | "description" };

export interface Token {
  text: string;
  /** What stood between it and the token before. */
  gap: string;
  /** Tokens with no pause between them share a number. */
  clause: number;
  /** Absent on the page's words. */
  term?: { meaning: Meaning; match: RegExpExecArray };
  as?: "value" | "description";
}

interface Lexicon {
  any: RegExp;
  terms: { pattern: RegExp; meaning: Meaning }[];
}

const WORD_END = String.raw`(?=[.,;]*(?:\s|$))`;
const WORD = new RegExp(String.raw`\S+?${WORD_END}`, "y");
const GAP = /(?:[.,;]*(?:\s+|$))*/y;
const lexicons = new WeakMap<Dialect, Lexicon>();

function lexiconOf(dialect: Dialect): Lexicon {
  const sticky = (source: string): RegExp => new RegExp(`(?:${source})${WORD_END}`, "y");
  const lexicon = lexicons.get(dialect) ?? {
    any: sticky(
      Object.keys(dialect.terms)
        .join("|")
        .replace(/\?<\w+>/g, ""),
    ),
    terms: Object.entries(dialect.terms).map(([source, meaning]) => ({ pattern: sticky(source), meaning })),
  };
  lexicons.set(dialect, lexicon);
  return lexicon;
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function longestTerm({ any, terms }: Lexicon, text: string, at: number): Token["term"] {
  if (!matchAt(any, text, at)) return undefined;
  let longest: Token["term"];
  for (const { pattern, meaning } of terms) {
    const match = matchAt(pattern, text, at);
    if (match && match[0].length > (longest?.match[0].length ?? 0)) longest = { meaning, match };
  }
  return longest;
}

/** For speech that is one run of text. Every term is a candidate, wherever it stands. */
export function tokenise(dialect: Dialect, text: string): Token[] {
  const lexicon = lexiconOf(dialect);
  const tokens: Token[] = [];
  for (let at = 0, clause = 0; ; ) {
    const gap = matchAt(GAP, text, at)?.[0] ?? "";
    at += gap.length;
    if (at >= text.length) return tokens;
    if (gap !== " ") clause++;
    const term = longestTerm(lexicon, text, at);
    const word = (term?.match ?? matchAt(WORD, text, at))?.[0] ?? text.slice(at);
    tokens.push({ text: word, gap, clause, term });
    at += word.length;
  }
}

/** For speech in parts. A part is the reader's own only when all of it is terms. */
export function tokeniseParts(dialect: Dialect, parts: Part[]): Token[] {
  return parts.flatMap((part, clause): Token[] => {
    const text = (typeof part === "string" ? part : part.content).trim();
    if (!text) return [];
    if (typeof part !== "string") return [{ text, gap: ", ", clause, as: part.as }];
    const tokens = tokenise(dialect, text);
    const roles = tokens.filter(({ term }) => term?.meaning.role);
    const isOwn = tokens.every(({ term }) => term) && roles.length <= 1 && joinTokens(tokens) === text;
    if (!isOwn) return [{ text, gap: ", ", clause }];
    return tokens.map((token, index) => ({ ...token, gap: index ? token.gap : ", ", clause }));
  });
}

export function joinTokens(tokens: Token[]): string {
  return tokens.map(({ text, gap }, index) => (index ? gap.replace(/\s+/g, " ") : "") + text).join("");
}
