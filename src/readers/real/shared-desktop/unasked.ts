// What the words themselves tell of speech that no command asked for.
import type { Announcement, Cause } from "../../../speech/announcement";
import { interpret } from "../../../speech/dialects/interpret";
import { toWords } from "../../../speech/words";
import type { Signs } from "../causes";
import type { Remote } from "./remote";
import type { Utterance } from "./speech-capture";

/** From NVDA's locale/en/symbols.dic, and VoiceOver's usual names. */
const KEY_NAME =
  /^(?:cap(?:ital)?,? .|space|tab|new ?line|return|star|bullet|at|dot|period|comma|dash|hyphen|line|underscore|bang|exclamation(?: mark)?|question(?: mark)?|number|pound|dollar|percent|caret|and|ampersand|plus|equals|(?:back)?slash|(?:semi)?colon|semi|tick|apostrophe|quote|graav|tilda|tilde|bar|less|greater|(?:left|right) (?:paren|bracket|brace))$/i;

/** The words without what a reader puts around a live region's text. NVDA reads an alert, and then its content. */
export function messageOf({ dialect }: Remote, { text, parts }: Utterance): string {
  const { neutral } = interpret(dialect, text, "live region");
  return (neutral !== text && parts?.[1]) || neutral;
}

/** An echo would spell out a password, in pieces that no mask could match. */
export function isEcho({ text }: Utterance, typed: string | undefined): boolean {
  return !!typed?.toLowerCase().includes(text.toLowerCase());
}

/** In a program, a short message cannot be told from an echo by where it stands, so only the names of keys are echoes. */
export function isKeyEcho(utterance: Utterance, typed: string | undefined): boolean {
  return typed !== undefined && (isEcho(utterance, typed) || KEY_NAME.test(utterance.text));
}

/** Corrects the cause that was guessed from the page. Nothing for speech that is not about the page. */
export function settleCause(item: Announcement, signs: Signs, isTyping: boolean): Cause | undefined {
  const { subjects, text, cause } = item;
  const hasRole = subjects.some(({ role }) => role !== "text" && role !== "document");
  if (signs.isNewPage) return signs.hasFocusMoved && hasRole ? cause : "page load";
  if (!subjects.length) return undefined;
  if (signs.hasFocusMoved || hasRole || subjects.some(({ states, position }) => states.length || position))
    return cause;
  // While typing, a bare word or two is an echo: "star", "at". Otherwise it is a value, or a region out of sight.
  return isTyping && toWords(text).length <= 2 ? undefined : "live region";
}
