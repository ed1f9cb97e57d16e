// Input goes where the step says, or the step fails. Every reader is held to that here.
import type { ElementHandle } from "playwright";
import { holdsFocus, isDisabled } from "../app/web/injected/visit/fields";
import type { Subject } from "../speech/announcement";
import { Name } from "../speech/names";
import { quote } from "./heard";
import { subjectsOf } from "./stops";
import type { Visit } from "./visit";

/** The item under the cursor, which a step is about to operate. */
export interface Operand {
  /** Completes "Expected to …". */
  purpose: string;
  subject: Subject | undefined;
  /** Where the reader can tell, and it was asked. */
  element?: ElementHandle<Element>;
}

export function refusal(visit: Visit, { purpose }: Operand, reason: string, ...lines: (string | undefined)[]): Error {
  return visit.wrongSpeech(`Expected to ${purpose}, but ${reason}.`, ...lines);
}

/** Not every reader says so of a control in a disabled group, or of a disabled control's label. */
export async function expectEnabled(visit: Visit, operand: Operand): Promise<void> {
  const { subject, element } = operand;
  if (
    subject?.states.includes("disabled") ||
    (element && (await visit.reader.tabs.answer(element.evaluate(isDisabled))))
  ) {
    throw refusal(visit, operand, "it is disabled");
  }
}

/** Brings focus to the cursor, and tells whether it is there. */
export async function bringFocus({ reader }: Visit, { subject, element }: Operand): Promise<boolean> {
  const before = await reader.focusId();
  await reader.focusCursor();
  if (reader.tabs.dialog) return true;
  // The element may have gone with its page.
  if (element && (await reader.tabs.answer(element.evaluate(holdsFocus).catch(() => false)))) return true;
  const now = await reader.focusId();
  // A field with the same name will do if focus went to it just now: the page has replaced the one with the other.
  if (now === undefined || (element && now === before)) return false;
  const isIt = (other: Subject): boolean =>
    subject?.name ? !!new Name(subject.name).fit(other.name) : other.role === subject?.role;
  return !subject || subjectsOf(await reader.describeFocus()).some(isIt);
}

export async function noFocus(visit: Visit, operand: Operand): Promise<Error> {
  const focus = await visit.reader.describeFocus();
  const where = focus.length ? `Focus is on ${quote(focus)}.` : "Nothing has focus.";
  return refusal(visit, operand, "it did not take focus", where);
}

export function withArticle(role: string): string {
  return `${/^[aeio]/.test(role) ? "an" : "a"} ${role}`;
}

/** What the reader says that its cursor is on. Nothing before the first item. */
export async function currentOperand(visit: Visit, purpose: string): Promise<Operand> {
  const { reader } = visit;
  const subject = (await reader.move({ to: "current" }))?.at(-1)?.subjects.at(-1);
  return { purpose, subject, element: await reader.cursorElement?.() };
}
