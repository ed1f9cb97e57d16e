// Follows a secret into the page, which may echo it key by key, change its form or split it over several boxes.
import type { ElementHandle } from "playwright";
import { focusedElement } from "../app/web/focus";
import { fieldValue, isPasswordField, readFilledFields } from "../app/web/injected/visit/filled-fields";
import { readShownText, type ShownText } from "../app/web/injected/visit/shown-text";
import type { Announcement } from "../speech/announcement";
import { isEveryday } from "../speech/disguises";
import { isShownPassword, PASSWORD_NAME, type Secrets } from "../speech/secrets";
import { subjectsOf } from "./stops";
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
  return !!field && !!(await tabs.answer(field.evaluate(isPasswordField)));
}

async function typeUnseen(visit: Visit, secret: string, showsDots: boolean): Promise<void> {
  const { reader, secrets, log } = visit;
  const field = showsDots ? undefined : await focusedElement(reader.tabs);
  fields.set(visit, [...secretFieldsOf(visit), ...(field ? [field] : [])]);
  const fieldValues = async (): Promise<string[]> =>
    showsDots ? [] : (await shownIn(visit)).flat().flatMap(({ text, isField }) => (isField ? text : []));
  const [before, heldBefore] = [log.all.length, new Set(await fieldValues())];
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
  // The page may have cut it short, changed its form or moved on to the next box.
  const own = field && (await reader.tabs.answer(field.evaluate(fieldValue).catch(() => undefined)));
  for (const value of await fieldValues()) {
    if (heldBefore.has(value) || value === secret || (value !== own && !secrets.includesPiece(value))) continue;
    if (isEveryday(value)) secrets.addPart(value);
    else secrets.addPassword(value);
  }
}

/** A reader's echo of a key, or a page's echo of what has been typed so far. */
function isEcho({ text, cause, subjects }: Announcement, secret: string, showsDots: boolean): boolean {
  if (text.includes(secret)) return false;
  if (cause !== "live region" && subjects.every(({ role }) => role === "text")) return !showsDots;
  // Focus that moves on to "Digit 1" says nothing of a code that starts with 1.
  const said = (cause === "focus" ? subjects.map(({ value = "" }) => value).join(" ") : text).toLowerCase();
  const start = secret.toLowerCase();
  return (
    (start.length > 3 && said.includes(start.slice(0, 4))) ||
    (!showsDots && said.split(/[\s"'“”‘’]+/).some((word) => word && start.startsWith(word)))
  );
}

/** Learns what the page's password fields hold, however it got there, and how it shows a secret that was typed. */
export async function protectFilledPasswords(visit: Visit): Promise<void> {
  const { reader, secrets } = visit;
  if (reader.program) return;
  const read = reader.tabs.frames.map((frame) => frame.evaluate(readFilledFields).catch(() => []));
  for (const { value, label, isPassword } of (await reader.tabs.answer(Promise.all(read)))?.flat() ?? []) {
    if (isPassword || PASSWORD_NAME.test(label)) secrets.addPassword(value);
  }
  if (!hasTypedSecret(visit)) return;
  const holders = (await shownIn(visit)).flatMap((shown) => holdersOfSecrets(shown, secrets));
  secrets.isOnShow = holders.length > 0;
  for (const { text } of holders) if (secrets.includesPiece(text) && secrets.mask(text) === text) secrets.addPart(text);
}

/** The texts that hold a secret, alone or together: a code in six boxes, or a word that a search highlights in part. */
export function holdersOfSecrets(shown: ShownText[], secrets: Secrets): ShownText[] {
  // Labels may stand between the boxes.
  return [shown, shown.filter(({ isField }) => isField)].flatMap((texts) =>
    ["", " "].flatMap((gap) => {
      const spans = secrets.spansIn(texts.map(({ text }) => text.trim()).join(gap));
      let [next, end] = [0, -gap.length];
      return texts.filter(({ text }) => {
        const start = end + gap.length;
        end = start + text.trim().length;
        while ((spans[next]?.[1] ?? Number.POSITIVE_INFINITY) <= start) next++;
        return (spans[next]?.[0] ?? end) < end;
      });
    }),
  );
}

/** By frame. The page's text comes to the secrets, because a secret must not be handed to a frame. */
async function shownIn({ reader: { tabs } }: Visit): Promise<ShownText[][]> {
  if (!tabs.hasPage) return [];
  // A frame is gone if the last key sent its form.
  const read = tabs.frames.map((frame) => frame.evaluate(readShownText, false).catch(() => []));
  return (await tabs.answer(Promise.all(read))) ?? [];
}
