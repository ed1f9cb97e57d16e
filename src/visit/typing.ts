// Steps that type.
import { shownByWidget } from "../app/web/injected/visit/fields";
import { CouldNotTest } from "../errors";
import type { Subject } from "../speech/announcement";
import type { Role } from "../speech/roles";
import { pickDate, segmentsOf, typeSegments } from "./dates";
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
    if (/\d[-:]/.test(text) && (await pickDate(visit, operand, text, isSecret))) return;
    await typeGuarded(visit, text, isSecret);
  });
}

/** Replaces what the field holds, as typing does after tabbing into it. */
export function typeInto(visit: Visit, text: string, field: Target | string, isSecret = false): Promise<void> {
  const target = asField(field);
  const { reader } = visit;
  const operand: Operand = { purpose: `type into ${describeTarget(target)}`, subject: undefined };
  let segments: Target[] | undefined;
  const travel = async (): Promise<void> => {
    segments = await segmentsOf(visit, target, text);
    if (segments) return;
    operand.subject = await travelTo(visit, target, { prefers: takesText });
    operand.element = await reader.cursorElement?.();
    await expectEnabled(visit, operand);
    expectToTakeText(visit, operand);
  };
  const replace = async (): Promise<void> => {
    if (segments && isSecret)
      throw new CouldNotTest("This field speaks its date in words, so a secret could not be masked. Type a test date.");
    if (segments) return typeSegments(visit, operand.purpose, segments, text);
    if (!(await bringFocus(visit, operand))) throw await noFocus(visit, operand);
    if (await pickDate(visit, operand, text, isSecret)) return;
    const expectChange = await watchWidget(visit, operand, text);
    const { program } = reader;
    if (program) await visit.offRecord(() => reader.press(program.selectAll));
    else await reader.during(() => reader.tabs.answer(reader.tabs.page.keyboard.press("ControlOrMeta+a")));
    await (text ? typeGuarded(visit, text, isSecret) : reader.press({ modifiers: [], key: "Backspace" }));
    await expectChange?.();
  };
  return visit.act(`typing into ${describeTarget(target)}`, replace, travel);
}

/** For a field that the browser does not edit itself, gives a way to check that typing did something. */
async function watchWidget(visit: Visit, operand: Operand, text: string): Promise<(() => Promise<void>) | undefined> {
  const { element } = operand;
  // The element may go with its page.
  const shown = async (): Promise<string | undefined> =>
    element && visit.reader.tabs.answer(element.evaluate(shownByWidget).catch(() => undefined));
  const before = await shown();
  if (before === undefined || before.toLowerCase().startsWith(text.toLowerCase())) return undefined;
  return async () => {
    if (await visit.listenUntil(async () => visit.announcement.length > 0 || (await shown()) !== before)) return;
    throw refusal(visit, operand, "it cannot be edited, and the keys changed nothing");
  };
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
