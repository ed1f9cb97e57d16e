// Fields whose question, hint or error is seen but not tied to them.
import { closest, LIVE_REGION, lineage, matches, native } from "../../dom";
import { attribute, idOf, namedBy, textOf } from "../elements";
import { CONTROL, type Content, countWords, HEADING, type MarkupRules, type Report, textsFrom } from "./content";

const GROUP = "fieldset,[role=group],[role=radiogroup]";
const TYPED =
  "select,textarea,input:not([type=radio],[type=checkbox],[type=submit],[type=button],[type=reset],[type=image])";
const BARE_ANSWER = /^(?:yes|no|true|false|other|maybe|none|\d+)$/i;
const HINT_CLASS = /hint|help|error|invalid-feedback|form-text|description/i;
const HINT_WORDS = /\b(?:for example|e\.g\.|must|at least|at most|format|dd\/mm|mm\/dd)/i;

const labelsOf = (field: Element): Element[] => [
  ...((field as HTMLInputElement).labels ?? []),
  ...namedBy(field, "aria-labelledby"),
];

function isNamed(group: Element): boolean {
  const parts = [native(group).querySelector(":scope > legend"), ...namedBy(group, "aria-labelledby")];
  return !!attribute(group, "aria-label") || !!attribute(group, "title") || parts.some((part) => part && textOf(part));
}

function choiceGroups(content: Content): Element[][] {
  const groups = new Map<string, Element[]>();
  for (const choice of content.all<HTMLInputElement>("input:is([type=radio],[type=checkbox])[name],[role=radio]")) {
    const owner = choice.name ? choice.form : closest(choice, "[role=radiogroup]");
    const key = `${owner && idOf(owner)} ${choice.name}`;
    if (!groups.get(key)?.push(choice)) groups.set(key, [choice]);
  }
  return [...groups.values()].filter((group) => group.length > 1);
}

function questions(content: Content, report: Report): void {
  const reported = new Set<Element | undefined>();
  for (const group of choiceGroups(content)) {
    const first = group[0] as Element;
    const isTold = (choice: Element): boolean =>
      namedBy(choice, "aria-describedby").length > 0 || namedBy(choice, "aria-labelledby").length > 1;
    const isInNamed = lineage(first).some((each) => matches(each, GROUP) && isNamed(each));
    if (isInNamed || group.every(isTold) || closest(first, "td,th,[role=gridcell],[role=cell]")) continue;
    const labels = group.flatMap(labelsOf);
    const [before] = [...textsFrom(first, "previousNode", content, 3)].filter(
      (text) => !labels.some((label) => label.contains(text)),
    );
    const lead = before && !closest(before, `${CONTROL},h1`) ? textOf(before) : "";
    const isQuestion =
      /[?:？]\s*\*?$/.test(lead) || (!!before && !!lead && !!closest(before, "label:not([for],:has(input))"));
    const isBare = labels.some((label) => BARE_ANSWER.test(textOf(label)));
    const what = matches(first, "[type=checkbox]") ? "checkboxes" : "radio buttons";
    reported.add(closest(first, GROUP));
    if (isQuestion) report("group-question", first, `The ${what} are heard without their question, "${lead}".`);
    else report(isBare ? "group-question" : "group-unnamed", first, `The ${what} are in no named group.`);
  }
  for (const group of content.all("fieldset:not([role=none],[role=presentation],[disabled])")) {
    if (!isNamed(group) && !reported.has(group))
      report("group-unnamed", group, "The fieldset has no legend with text.");
  }
}

function hints(field: Element, content: Content, report: Report): void {
  const [label] = labelsOf(field);
  const around = lineage(field).filter((each) => each === field || matches(each, GROUP));
  const tied = [
    ...labelsOf(field),
    ...around.flatMap((each) => namedBy(each, "aria-describedby", "aria-errormessage")),
  ];
  const told = [
    ...tied.map(textOf),
    ...["aria-label", "aria-description", "title"].map((name) => attribute(field, name)),
  ];
  const isLoose = (text: Text): boolean =>
    !closest(text, `${CONTROL},${HEADING},${LIVE_REGION},label,legend`) &&
    !told.some((each) => each.includes(textOf(text)));
  const isSharedWith = (text: Text): boolean => {
    const box = lineage(text).find((each) => native(each).contains(field));
    return !box || native(box).querySelectorAll(TYPED).length > 1;
  };
  const looksLikeHint = (text: Text): boolean =>
    lineage(text).some(
      (each) => !native(each).contains(field) && (matches(each, "small") || HINT_CLASS.test(attribute(each, "class"))),
    );

  const isAfterLabel = (text: Text): boolean =>
    !!label && !label.contains(field) && label.compareDocumentPosition(text) === Node.DOCUMENT_POSITION_FOLLOWING;
  const before = [...textsFrom(field, "previousNode", content, 5)];
  const between = before.some((text) => label?.contains(text)) ? before.filter(isAfterLabel).find(isLoose) : undefined;
  if (between && (countWords(between.data) > 2 || looksLikeHint(between))) {
    // What follows a heading belongs to its whole section, though the heading also names the field.
    const isSure = looksLikeHint(between) || !matches(label as Element, HEADING);
    report(
      isSure ? "hint-not-tied" : "text-beside-field",
      field,
      `"${textOf(between)}" is shown with the field, but not heard with it.`,
    );
    return;
  }
  const [after] = textsFrom(field, "nextNode", content, 1);
  if (!after || !isLoose(after)) return;
  const next = native(closest(field, "label") ?? field).nextElementSibling;
  if (!next?.contains(after) && isSharedWith(after)) return;
  const problem = `"${textOf(after)}" is shown after the field, but not heard with it.`;
  // What follows a field directly on the page may describe the whole page.
  const box = lineage(after).find((each) => native(each).contains(field)) as Element;
  const mayBeGeneral = matches(box, "body,main,section,article") && !!closest(after, "[class*=description i]");
  if (looksLikeHint(after) && !mayBeGeneral) report("hint-not-tied", field, problem);
  else if (looksLikeHint(after) || HINT_WORDS.test(after.data)) report("text-beside-field", field, problem);
}

export const formRules: MarkupRules = (content, report) => {
  questions(content, report);
  for (const field of content.all(TYPED)) {
    if (!matches(field, ":disabled")) hints(field, content, report);
    const labels = labelsOf(field);
    if (attribute(field, "placeholder") && !labels.length && !matches(field, "[aria-label],[title]")) {
      report("placeholder-as-label", field, "The field's only label is its placeholder.");
    }
    const isStyledWrong = [...field.classList].some((name) => /^(?!ng-)[\w-]*\b(?:errors?|invalid)$/.test(name));
    const isTold = matches(field, "[aria-invalid=true],[aria-describedby],:user-invalid");
    const isInLabel = labels.some(
      (label) => label.querySelector("[class*=error],[class*=invalid]:not(input)")?.textContent,
    );
    if (isStyledWrong && !isTold && !isInLabel) {
      report("error-by-looks", field, "The field is styled as wrong, and nothing that is heard says so.");
    }
  }
};
