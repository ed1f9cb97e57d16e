// Masking is for output only. Steps judge the true speech, so a secret never changes a verdict.
import { unescape as percentDecode } from "node:querystring";
import type { Announcement, Subject } from "./announcement";
import { escapePattern, isEveryday, regroupingsOf, skeletonOf, spellingsOf } from "./disguises";

export const MASK = "••••";

/** The name of a field that holds a password, whatever its type is just now. */
export const PASSWORD_NAME = /(?:pass ?(?:word|phrase|code)|\bpin)\s*(?:$|[:*(]|again|confirm)/i;

const CREDENTIAL_NAME = String.raw`[\w-]{0,40}(?:token|secret|passw(?:or)?d|pwd|(?:api|access|auth)[_-]?key|signature|session[_-]?id)`;
const IS = String.raw`\\?["']?\s{0,3}[:=]\s{0,3}\\?["']?`;

/** Each matches what comes before a credential, as its first group, and then the credential. */
const CREDENTIALS = [
  /(:\/\/)[^\s/?#"'\\]+(?=@)/g,
  new RegExp(String.raw`([?&#](?:${CREDENTIAL_NAME}|key|sig|auth|jwt)=)[^\s&#"'<>\\|]+`, "gi"),
  new RegExp(String.raw`(authorization${IS}(?:basic|bearer|token|negotiate|ntlm) )[^\s"'\\]+`, "gi"),
  new RegExp(String.raw`(\b(?:x-${CREDENTIAL_NAME}|api-key)${IS})[^\s"'\\]+`, "gi"),
  new RegExp(String.raw`(\bcookie${IS})[\w.-]+=[^\n"'\\]+`, "gi"),
];

/** Text without one of these is not searched, so a new pattern above needs its sign here. */
const IN_EVERY_CREDENTIAL = /:\/\/|=|authorization|\bx-|api-key|cookie/i;

/** Keys whose values are our own fixed words. */
const FIXED_KEYS = new Set([
  ...["cause", "politeness", "role", "states", "language"],
  ...["matrix", "kind", "check", "criterion", "file"],
]);

/** A longer secret would hold some piece of every page by chance. */
const LONGEST_IN_PIECES = 40;
/** Has a digit and is no year, or is longer than most words. */
const TELLING_PIECE = /(?<![\p{L}\p{N}])(?!(?:19|20)\d\d\b)(?:(?=\p{L}{0,40}\p{N})[\p{L}\p{N}]{4,}|\p{L}{12,})/gu;

/** A password field whose text is on show. */
export function isShownPassword({ role, name }: Subject): boolean {
  return role === "text field" && PASSWORD_NAME.test(name);
}

export interface Secret {
  value: string;
  isPassword: boolean;
}

/** Values that must appear in no output. */
export class Secrets {
  /** Told of each new secret and password. */
  onAdd: (secret: Secret) => void = () => {};
  /** The page shows a secret just now, so a reader that goes by character or by word may be spelling it out. */
  isOnShow = false;
  private readonly values = new Set<string>();
  private readonly skeletons: string[] = [];
  /** This and `parts` hold patterns. The others hold plain text. */
  private readonly regrouped = new Set<string>();
  private readonly parts = new Set<string>();
  private readonly anywhere = new Set<string>();
  private readonly alone = new Set<string>();
  private patterns: RegExp[] | undefined;

  get isEmpty(): boolean {
    return !this.values.size;
  }

  /** Masks the value wherever it stands, in any letter case or grouping, and as addresses, JSON and HTML spell it. */
  add(value: string): void {
    this.learn({ value, isPassword: false });
  }

  /**
   * A test's password may be an everyday word, such as "short". Masking that in every sentence would give it away,
   * so it is masked only where it stands alone: in quotes, in a table cell or as a field's value.
   */
  addPassword(value: string): void {
    this.learn({ value, isPassword: true });
  }

  /** Masks an utterance that gives a secret away in part, such as the echo of one key. */
  addEcho(text: string): void {
    if (text.trim()) this.alone.add(text.trim());
    this.patterns = undefined;
  }

  /**
   * Masks one box of a secret that a page has split, where it stands alone or as a field's value. For one or two
   * digits it masks all others too, or the gaps in "1, 2, 3" would tell which they were.
   */
  addPart(text: string): void {
    const part = text.trim();
    if (part) this.parts.add(/^\d\d?$/.test(part) ? `\\d{${part.length}}` : escapePattern(part));
    this.patterns = undefined;
  }

  /** Masks the user information of an address, also in the header that a browser makes of it. */
  addCredentialsOf(address: string): void {
    if (!URL.canParse(address)) return;
    const { username, password } = new URL(address);
    if (!username && !password) return;
    const [user, secret] = [percentDecode(username), percentDecode(password)];
    this.addPassword(secret || user);
    this.add(Buffer.from(`${user}:${secret}`).toString("base64"));
  }

  learn(secret: Secret): void {
    const { value, isPassword } = secret;
    if (!value.trim() || value === MASK) return;
    const forms = isPassword && isEveryday(value) ? this.alone : this.anywhere;
    if (forms.has(value)) return;
    for (const form of spellingsOf(value)) forms.add(form);
    if (forms === this.anywhere) {
      for (const pattern of regroupingsOf(value)) this.regrouped.add(pattern);
      if (value.length <= LONGEST_IN_PIECES) this.skeletons.push(skeletonOf(value));
    }
    this.values.add(value);
    this.patterns = undefined;
    this.onAdd(secret);
  }

  /** Whether the text is a secret or a piece of one, as in a field that took only its first characters. */
  includesPiece(text: string): boolean {
    const piece = skeletonOf(text);
    return [...this.values].some((value) => (piece ? skeletonOf(value).includes(piece) : value === text));
  }

  /** Where the secrets are in the text, each from its start to its end. Those that overlap are joined. */
  spansIn(text: string): [number, number][] {
    this.patterns ??= this.compile();
    const found = this.patterns.flatMap((pattern) =>
      [...text.matchAll(pattern)].map(({ index, 1: match = "" }): [number, number] => [index, index + match.length]),
    );
    for (const { 0: piece, index } of this.skeletons.length ? text.matchAll(TELLING_PIECE) : []) {
      const bare = skeletonOf(piece);
      if (this.skeletons.some((skeleton) => skeleton.includes(bare))) found.push([index, index + piece.length]);
    }
    const spans: [number, number][] = [];
    for (const span of found.sort((a, b) => a[0] - b[0])) {
      const last = spans.at(-1);
      if (last && span[0] < last[1]) last[1] = Math.max(last[1], span[1]);
      else spans.push(span);
    }
    return spans;
  }

  /** Masks the secrets, and the credentials in any address or header. */
  mask(text: string): string {
    // Nearly all speech is so, and a walk has a great deal of it.
    if (!this.anywhere.size && !this.alone.size && !this.parts.size && !IN_EVERY_CREDENTIAL.test(text)) return text;
    let [masked, end] = ["", 0];
    for (const [from, to] of this.spansIn(text)) [masked, end] = [masked + text.slice(end, from) + MASK, to];
    return CREDENTIALS.reduce((rest, pattern) => rest.replace(pattern, `$1${MASK}`), masked + text.slice(end));
  }

  maskSpeech(announcement: Announcement): Announcement {
    for (const subject of announcement.subjects) if (isShownPassword(subject)) this.addPassword(subject.value ?? "");
    if (this.isOnShow && this.spellsOut(announcement)) this.addEcho(announcement.text);
    const masked = this.maskData(announcement);
    const { passages, text } = masked;
    // A secret may lie across two passages.
    if (passages && text !== announcement.text && passages.map((passage) => passage.text).join("") !== text) {
      masked.passages = [{ text, language: passages[0]?.language ?? "" }];
    }
    return masked;
  }

  /** A copy of plain data with its texts masked. */
  maskData<Data>(data: Data): Data {
    if (typeof data === "string") return this.mask(data) as Data;
    if (Array.isArray(data)) return data.map((each) => this.maskData(each)) as Data;
    if (!data || typeof data !== "object") return data;
    const copy = { ...data };
    for (const key in copy) if (!FIXED_KEYS.has(key)) copy[key] = this.maskData(copy[key]);
    return copy;
  }

  private spellsOut({ text, cause, subjects }: Announcement): boolean {
    const isBare = cause !== "live region" && cause !== "page load" && subjects.every(({ role }) => role === "text");
    return isBare && (skeletonOf(text).length === 1 || this.includesPiece(text));
  }

  /** The patterns look ahead and consume nothing, so that they find secrets that overlap. */
  private compile(): RegExp[] {
    const oneOf = (forms: Set<string>): string =>
      [...forms]
        .sort((a, b) => b.length - a.length)
        .map(escapePattern)
        .join("|");
    const alone = String.raw`(?<=^|["'“”„«‘]|[,:] |\| {0,200})(?=(${oneOf(this.alone)})(?:$|\\?["'“”»’,]| {0,200}\|))`;
    // Not every reader pauses around a value: "Digit 1 entry 7 selected."
    const part = String.raw`(?<=^|["“]|, |\b(?:entry|edit|text|field|box|spin button|blank) )(?=(${[...this.parts].join("|")})(?:\.?(?:$|\\?["”])|[,.] | selected| required| invalid))`;
    return [
      ...[...this.regrouped].map((pattern) => new RegExp(`(?=(${pattern}))`, "gi")),
      ...(this.parts.size ? [new RegExp(part, "gim")] : []),
      ...(this.anywhere.size ? [new RegExp(`(?=(${oneOf(this.anywhere)}))`, "gi")] : []),
      ...(this.alone.size ? [new RegExp(alone, "gm")] : []),
    ];
  }
}
