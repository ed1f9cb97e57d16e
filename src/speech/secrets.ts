import type { Announcement } from "./announcement";

export const MASK = "••••";

/** Values that must appear in no output. */
export class Secrets {
  private readonly forms = new Set<string>();
  readonly passwords = new Set<string>();
  private pattern: RegExp | undefined;

  add(secret: string): void {
    const inQuery = new URLSearchParams({ s: secret }).toString().slice(2);
    // A page may echo a secret with its white space collapsed, or in an address.
    for (const form of [secret, secret.replace(/\s+/g, " ").trim(), inQuery, inQuery.replaceAll("+", "%20")]) {
      if (form.trim()) this.forms.add(form);
    }
    const longestFirst = [...this.forms].sort((a, b) => b.length - a.length);
    const escaped = longestFirst.map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    if (escaped.length) this.pattern = new RegExp(escaped.join("|"), "gi");
  }

  /**
   * A password that a step spells out may be an ordinary word ("password"), so masking it everywhere would
   * change verdicts. It is masked where it is spoken as a field's value.
   */
  addPassword(password: string): void {
    if (password) this.passwords.add(password);
  }

  /** Masks the secrets, and the credentials in any address. */
  mask(text: string): string {
    const masked = this.pattern ? text.replace(this.pattern, MASK) : text;
    return masked.replace(/(?<=:\/\/)[^\s/?#"]+:[^\s/?#"]*@/g, `${MASK}@`);
  }

  maskSpeech(announcement: Announcement): Announcement {
    const shown = announcement.subjects.find(({ value }) => value && this.passwords.has(value))?.value;
    if (!this.pattern && !shown) return announcement;
    const hide = (text: string): string => this.mask(shown ? text.replaceAll(shown, MASK) : text);
    const spoken = new Set(["text", "neutral", "name", "value", "description", "url"]);
    return JSON.parse(JSON.stringify(announcement), (key, value) =>
      typeof value === "string" && (spoken.has(key) || /^\d+$/.test(key)) ? hide(value) : value,
    );
  }
}
