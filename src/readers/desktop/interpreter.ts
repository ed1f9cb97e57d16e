// Gives a desktop reader's utterances their causes, which the reader does not tell.
import type { Announcement, Cause } from "../../speech/announcement";
import { interpret } from "../../speech/dialects/interpret";
import type { PageText } from "../../speech/dialects/page-text";
import { MASK } from "../../speech/secrets";
import { toWords } from "../../speech/words";
import type { Utterance } from "./ear";
import type { Remote } from "./remote";

export interface Occasion {
  isNewPage: boolean;
  /** Focus has moved, and nothing has been said of it yet. */
  isFocusNew: boolean;
  /** The text that is being typed. */
  typed?: string;
}

const wordsOf = (text: string): string =>
  ` ${toWords(text)
    .map((word) => word.text)
    .join(" ")} `;

export class Interpreter {
  private readonly live: string;

  constructor(
    private readonly remote: Remote,
    private readonly page: PageText | undefined,
    liveTexts: string[],
    private readonly passwords: string[],
  ) {
    this.live = liveTexts.map(wordsOf).join("");
  }

  as(cause: Cause, { text, parts }: Utterance, nameFirst?: boolean): Announcement {
    // A page may show a password again, and speech does not always mark where a field's value begins. One that is
    // also in the page's text is an ordinary word, and masking it would change verdicts.
    const hidden = this.passwords.filter((password) => !this.page?.mentions(password));
    const mask = (words: string): string => hidden.reduce((rest, password) => rest.replaceAll(password, MASK), words);
    return interpret(this.remote.dialect, mask(text), cause, { parts: parts?.map(mask), page: this.page, nameFirst });
  }

  /** Whether the words are in one of the page's live regions. */
  isLive(utterance: Utterance): boolean {
    const [marked, { parts }] = [this.as("live region", utterance).neutral, utterance];
    const forms = [marked, ...(parts && marked !== utterance.text ? parts.slice(1, 2) : [])].map(wordsOf);
    return forms.some((words) => words.trim() && this.live.includes(words));
  }

  /** For speech that no command asked for. Nothing for what is not about the page. */
  unasked(utterance: Utterance, { isNewPage, isFocusNew, typed }: Occasion): Announcement | undefined {
    if (this.remote.chatter.test(utterance.text)) return undefined;
    // An echo would spell out a password, in pieces that no mask could match.
    if (typed?.toLowerCase().includes(utterance.text.toLowerCase())) return undefined;
    if (this.isLive(utterance)) return this.as("live region", utterance);
    const item = this.as(isFocusNew ? "focus" : "change", utterance);
    const hasRole = item.subjects.some(({ role }) => role !== "text" && role !== "document");
    if (isNewPage) return isFocusNew && hasRole ? item : this.as("page load", utterance);
    if (!item.subjects.length) return undefined;
    if (isFocusNew || hasRole || item.subjects.some(({ states, position }) => states.length || position)) return item;
    // While typing, a bare word or two is an echo: "star", "at". Otherwise it is a value, or a region out of sight.
    return typed !== undefined && toWords(utterance.text).length <= 2 ? undefined : this.as("live region", utterance);
  }
}
