// Steps that type.
import { focusedElement } from "../app/web/focus";
import { kindOf, pick } from "../app/web/injected/visit/fields";
import { CouldNotTest } from "../errors";
import type { Subject } from "../speech/announcement";
import type { Role } from "../speech/roles";
import { travelTo } from "./finding";
import { bringFocus, currentOperand, expectEnabled, noFocus, type Operand, refusal, withArticle } from "./input";
import { typeGuarded } from "./secret-fields";
import { subjectsOf } from "./stops";
import { asField, describeTarget, type Target } from "./target";
import type { Visit } from "./visit";

/** Keys do something else on these, or nothing. Lists, menus and grids take text as a search. */
const TAKE_NO_TEXT: Role[] = [
  ...(["checkbox", "radio button", "switch", "slider", "colour field", "file field"] as const),
  ...(["button", "link", "tab", "heading", "image", "progress bar"] as const),
];

/** How each kind of input wants its value. https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#dates-and-times */
const PICKED: Record<string, string> = {
  date: "1990-03-15",
  time: "14:30",
  "datetime-local": "1990-03-15 14:30",
  month: "1990-03",
  week: "1990-W11",
};

function takesText({ role, details }: Subject): boolean {
  return !TAKE_NO_TEXT.includes(role) || (role === "button" && !!details?.includes("has list box"));
}

/** Types where the cursor is. */
export function type(visit: Visit, text: string, isSecret = false): Promise<void> {
  const { reader } = visit;
  return visit.act("typing", async () => {
    const operand = await currentOperand(visit, "type where the cursor is");
    await expectEnabled(visit, operand);
    if (!(await bringFocus(visit, operand))) throw await noFocus(visit, operand);
    const focus = subjectsOf(await reader.describeFocus()).at(-1);
    expectToTakeText(visit, { ...operand, subject: focus ?? operand.subject });
    // Keys that are not a whole date, such as "03" for one of its parts, are typed as they are.
    if (/\d[-:]/.test(text) && (await pickValue(visit, operand, text))) return;
    await typeGuarded(visit, text, isSecret);
  });
}

/** Replaces what the field holds, as typing does after tabbing into it. */
export function typeInto(visit: Visit, text: string, field: Target | string, isSecret = false): Promise<void> {
  const target = asField(field);
  const { reader } = visit;
  const operand: Operand = { purpose: `type into ${describeTarget(target)}`, subject: undefined };
  const travel = async (): Promise<void> => {
    operand.subject = await travelTo(visit, target, { prefers: takesText });
    operand.element = await reader.cursorElement?.();
    await expectEnabled(visit, operand);
    expectToTakeText(visit, operand);
  };
  const replace = async (): Promise<void> => {
    if (!(await bringFocus(visit, operand))) throw await noFocus(visit, operand);
    if (await pickValue(visit, operand, text)) return;
    await reader.during(() => reader.tabs.answer(reader.tabs.page.keyboard.press("ControlOrMeta+a")));
    await (text ? typeGuarded(visit, text, isSecret) : reader.press({ modifiers: [], key: "Backspace" }));
  };
  return visit.act(`typing into ${describeTarget(target)}`, replace, travel);
}

/** Types the value of an environment variable, which from then on is masked in every output. */
export async function typeSecret(visit: Visit, variable: string, field?: Target | string): Promise<void> {
  const secret = process.env[variable];
  if (!secret) throw new CouldNotTest(`The environment variable ${variable} is not set. Set it to the secret to type.`);
  visit.secrets.add(secret);
  await (field === undefined ? type(visit, secret, true) : typeInto(visit, secret, field, true));
}

function expectToTakeText(visit: Visit, operand: Operand): void {
  const { subject } = operand;
  if (subject?.states.includes("read only")) throw refusal(visit, operand, "it is read only");
  if (subject && !takesText(subject))
    throw refusal(visit, operand, `it is ${withArticle(subject.role)}, which takes no text`);
}

/** Gives the value to a date or time field that has focus. Tells whether there is one. */
async function pickValue(visit: Visit, operand: Operand, text: string): Promise<boolean> {
  const { reader } = visit;
  const field = await focusedElement(reader.tabs);
  const kind = field && (await reader.tabs.answer(field.evaluate(kindOf)));
  if (!field || !kind || !Object.hasOwn(PICKED, kind)) return false;
  const outcome = await reader.during(() => reader.tabs.answer(field.evaluate(pick, inHtmlForm(text))));
  if (text && outcome?.wanted === "") {
    throw new CouldNotTest(
      `A ${kind} field cannot take "${text}". However the field shows it, write a value that exists, in this form: ${PICKED[kind]}.`,
    );
  }
  if (!outcome || outcome.held === outcome.wanted) return true;
  throw refusal(visit, operand, `the page changed "${outcome.wanted}" to "${outcome.held}"`);
}

/** Allows "1990-3-5", "9:30" and "2:30 pm". */
function inHtmlForm(text: string): string {
  const toHours = (_: string, hours: string, rest: string, half: string): string =>
    `${(Number(hours) % 12) + (half.toUpperCase() === "P" ? 12 : 0)}${rest}`;
  return text
    .normalize("NFKC")
    .trim()
    .replace(/\p{Pd}/gu, "-")
    .replace(/(?<![\d:])(0?[1-9]|1[0-2])((?::[\d.]+){1,2}) ?([ap])\.?m\.?$/i, toHours)
    .replace(/(?<=^|[-WT ])\d(?=$|[-:T ])/g, "0$&");
}
