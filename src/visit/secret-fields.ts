// Follows a secret into the page, which may echo it key by key or change its form.
import type { ElementHandle } from "playwright";
import { focusedElement } from "../app/web/focus";
import { readFilledFields } from "../app/web/injected/visit/filled-fields";
import type { Announcement } from "../speech/announcement";
import { isShownPassword, PASSWORD_NAME } from "../speech/secrets";
import { subjectsOf } from "./finding";
import type { Visit } from "./visit";

const fields = new WeakMap<Visit, ElementHandle<Element>[]>();

/** The fields that a secret was typed into, other than password fields. */
export function secretFieldsOf(visit: Visit): ElementHandle<Element>[] {
  return fields.get(visit) ?? [];
}

export function hasTypedSecret(visit: Visit): boolean {
  return fields.has(visit);
}

/** Types into the field with focus. What goes into a password field is a secret too: a page may show it again. */
export async function typeGuarded(visit: Visit, text: string, isSecret: boolean): Promise<void> {
  const focus = subjectsOf(await visit.reader.describeFocus());
  const showsDots = focus.some(({ role }) => role === "password field") || (await isInPasswordField(visit));
  const isPassword = showsDots || focus.some(isShownPassword);
  if (isPassword) visit.secrets.addPassword(text);
  await (isSecret || isPassword ? typeUnseen(visit, text, showsDots) : visit.reader.type(text));
}

/** A real reader does not always say so. */
async function isInPasswordField({ reader: { tabs } }: Visit): Promise<boolean> {
  const field = await focusedElement(tabs);
  return !!field && !!(await tabs.answer(field.evaluate((element) => element.matches("input[type=password i]"))));
}

async function typeUnseen(visit: Visit, secret: string, showsDots: boolean): Promise<void> {
  const { reader, secrets, log } = visit;
  const field = showsDots ? undefined : await focusedElement(reader.tabs);
  fields.set(visit, [...secretFieldsOf(visit), ...(field ? [field] : [])]);
  const before = log.all.length;
  try {
    await reader.type(secret);
  } finally {
    for (const heard of log.all.slice(before)) {
      if (!isEcho(heard, secret, showsDots)) continue;
      secrets.addEcho(heard.text);
      secrets.addEcho(heard.neutral);
      for (const { name, value } of heard.subjects) secrets.addEcho(value ?? name);
    }
  }
  // The field may have put spaces into a card number, say. It is gone if the last key sent the form.
  const held = field?.evaluate((element) => (element as HTMLInputElement).value).catch(() => undefined);
  const value = held && (await reader.tabs.answer(held));
  if (typeof value === "string" && value !== secret) secrets.addPassword(value);
}

/** A reader's echo of a key, or a page's echo of what has been typed so far. */
function isEcho({ text, cause, subjects }: Announcement, secret: string, showsDots: boolean): boolean {
  if (text.includes(secret)) return false;
  if (cause !== "live region" && subjects.every(({ role }) => role === "text")) return !showsDots;
  const words = text.toLowerCase().split(/[\s"'“”‘’]+/);
  const start = secret.toLowerCase();
  return (
    (start.length > 3 && text.toLowerCase().includes(start.slice(0, 4))) ||
    (!showsDots && words.some((word) => word && start.startsWith(word)))
  );
}

/** Learns what the page's password fields hold, however it got there. */
export async function protectFilledPasswords({ reader: { tabs }, secrets }: Visit): Promise<void> {
  const frames = tabs.frames;
  const read = frames.map((frame) => frame.evaluate(readFilledFields).catch(() => []));
  for (const { value, label, isPassword } of (await tabs.answer(Promise.all(read)))?.flat() ?? []) {
    if (isPassword || PASSWORD_NAME.test(label)) secrets.addPassword(value);
  }
}
