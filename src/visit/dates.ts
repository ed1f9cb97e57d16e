// Dates and times are written one way in a step, however a field shows them.
import { focusedElement } from "../app/web/focus";
import { kindOf, pick, rangeOf } from "../app/web/injected/visit/fields";
import { CouldNotTest } from "../errors";
import { WILDCARD } from "../speech/names";
import { travelTo } from "./finding";
import { bringFocus, expectEnabled, noFocus, type Operand, refusal } from "./input";
import { matchStops } from "./matching";
import { typeGuarded } from "./secret-fields";
import type { Target } from "./target";
import type { Visit } from "./visit";

/** https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#dates-and-times */
const FORMS: Record<string, string> = {
  date: "1990-03-15",
  time: "14:30",
  "datetime-local": "1990-03-15 14:30",
  month: "1990-03",
  week: "1990-W11",
};

const DATE_AND_TIME =
  /^(?:(?<year>\d{4})-(?<month>\d\d)(?:-(?<day>\d\d))?)?(?:(?:^|[T ])(?<hour>\d\d):(?<minute>\d\d)(?::(?<second>\d\d))?)?$/;

/** In the order of typing: a day is checked against its month and year. `half` is a.m. or p.m. */
const UNITS = ["year", "month", "day", "hour", "minute", "second", "half"] as const;
type Unit = (typeof UNITS)[number];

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

/** Each part of a date field is spoken by itself, with or without a leading zero. */
function maskNumbers({ secrets }: Visit, text: string): void {
  secrets.add(inHtmlForm(text));
  for (const number of text.match(/\d+/g) ?? [])
    for (const form of [number, `${Number(number)}`]) secrets.addPart(form);
}

function badValue(text: string, kind: string): Error {
  return new CouldNotTest(
    `A ${kind} field cannot take "${text}". However the field shows it, write a value that exists, in this form: ${FORMS[kind]}.`,
  );
}

/** Gives the value to a browser's own date or time field, if one has focus, and tells whether it did. */
export async function pickDate(visit: Visit, operand: Operand, text: string, isSecret: boolean): Promise<boolean> {
  const { reader } = visit;
  const field = await focusedElement(reader.tabs);
  const kind = field && (await reader.tabs.answer(field.evaluate(kindOf)));
  if (!field || !kind || !Object.hasOwn(FORMS, kind)) return false;
  if (isSecret) {
    maskNumbers(visit, text);
    // No key is typed, but the field must be known for one that holds a secret.
    await typeGuarded(visit, "", true);
  }
  const outcome = await reader.during(() => reader.tabs.answer(field.evaluate(pick, inHtmlForm(text))));
  if (text && outcome?.wanted === "") throw badValue(text, kind);
  if (!outcome || outcome.held === outcome.wanted) return true;
  throw refusal(visit, operand, `the page changed "${outcome.wanted}" to "${outcome.held}"`);
}

/** Many libraries build a date field as a named group of spin buttons. Gives those, if that is what a step means. */
export async function segmentsOf(visit: Visit, field: Target, text: string): Promise<Target[] | undefined> {
  const isGroup = field.role.word === "group";
  if (!/^\d+[-/.:]\d/.test(inHtmlForm(text)) || !/^(group|field|control)$/.test(field.role.word)) return undefined;
  if (!isGroup && (await matchStops(visit, field)).found.length) return undefined;
  const scope: Target = { ...field, role: { word: "group" }, number: field.number ?? 1 };
  const segment: Target = { name: WILDCARD, role: { word: "spin button" }, scope };
  const { found } = await matchStops(visit, segment, { wantsAll: true });
  return found.length > 1 ? found.map((_, index) => ({ ...segment, number: index + 1 })) : undefined;
}

/** Types each number into its own segment, and then asks the segments what they hold. */
export async function typeSegments(visit: Visit, purpose: string, segments: Target[], text: string): Promise<void> {
  const { reader } = visit;
  const wanted = DATE_AND_TIME.exec(inHtmlForm(text))?.groups ?? {};
  const { year = "2000", month = "01", day = "01", hour = "00", minute = "00", second = "00" } = wanted;
  const moment = `${year}-${month}-${day}T${hour}:${minute}:${second}`;
  if (!Object.keys(wanted).length || !new Date(`${moment}Z`).toJSON()?.startsWith(moment))
    throw badValue(text, text.includes(":") ? "time" : "date");
  const goTo = async (segment: Target): Promise<Operand & { most: number; now: number }> => {
    const subject = await travelTo(visit, segment);
    const element = await reader.cursorElement?.();
    const range = element && (await reader.tabs.answer(element.evaluate(rangeOf)));
    return { purpose, subject, element, most: Number.NaN, now: Number.NaN, ...range };
  };
  const mosts: number[] = [];
  for (const segment of segments) mosts.push((await goTo(segment)).most);
  const units = unitsOf(mosts);
  const hasHalf = units.includes("half");
  const isAfterNoon = Number(wanted.hour) >= 12;
  const keys: Partial<Record<Unit, string>> = { ...wanted, half: hasHalf ? (isAfterNoon ? "P" : "A") : undefined };
  if (hasHalf && wanted.hour) keys.hour = String(Number(wanted.hour) % 12 || 12).padStart(2, "0");
  if (units.includes(undefined) || UNITS.some((unit) => units.includes(unit) !== (keys[unit] !== undefined))) {
    throw new CouldNotTest(
      `Could not ${purpose}: "${text}" does not give one value for each of its ${segments.length} parts. Type into each spin button by its name.`,
    );
  }
  const segmentFor = (unit: Unit): Target => segments[units.indexOf(unit)] as Target;
  const present = UNITS.filter((unit) => units.includes(unit));
  for (const unit of present) {
    const operand = await goTo(segmentFor(unit));
    await expectEnabled(visit, operand);
    if (!(await bringFocus(visit, operand))) throw await noFocus(visit, operand);
    await reader.type(keys[unit] as string);
    await visit.rest("after action");
  }
  for (const unit of present) {
    const operand = await goTo(segmentFor(unit));
    const difference = operand.now - Number(keys[unit]);
    const isHeld =
      unit === "half"
        ? operand.now > 0 === isAfterNoon
        : (unit === "hour" && hasHalf ? difference % 12 : difference) === 0;
    if (!isHeld) throw refusal(visit, operand, `its ${unit === "half" ? "a.m. or p.m." : unit} did not take the value`);
  }
}

/** Their names and their order differ between languages, but not the highest value that each can have. */
function unitsOf(mosts: number[]): (Unit | undefined)[] {
  const minute = mosts.indexOf(59);
  const isOfDate = (most = 0): boolean => most >= 28 && most !== 59;
  const month = mosts.findIndex(
    (most, index) => most === 12 && index !== minute - 1 && (isOfDate(mosts[index - 1]) || isOfDate(mosts[index + 1])),
  );
  return mosts.map((most, index) => {
    if (most === 59) return index === minute ? "minute" : "second";
    if (isOfDate(most)) return most > 31 ? "year" : "day";
    if (index === month) return "month";
    if (minute < 0 || Number.isNaN(most)) return undefined;
    return index === minute - 1 ? "hour" : "half";
  });
}
