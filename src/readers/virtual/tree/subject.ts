// What there is to say about one node.
import type { State, Subject } from "../../../speech/announcement";
import { fitsRole, type Role } from "../../../speech/roles";
import { wordMath } from "./math";
import { type AxNode, attributeOf, closest } from "./node";
import { isInFieldWithParts, isTable, roleOf } from "./roles";
import { positionOf, sizeOfSet } from "./sets";
import { Table } from "./table";
import { spokenText } from "./text";

/** A property or attribute, and the state that each of its values is spoken as. */
const STATES: [string, Record<string, State>][] = [
  ["checked", { true: "checked", false: "not checked", mixed: "mixed" }],
  ["pressed", { true: "pressed", false: "not pressed", mixed: "mixed" }],
  ["selected", { true: "selected", false: "not selected" }],
  ["expanded", { true: "expanded", false: "collapsed" }],
  ["disabled", { true: "disabled" }],
  ["required", { true: "required" }],
  ["invalid", { true: "invalid", grammar: "invalid", spelling: "invalid" }],
  ["readonly", { true: "read only" }],
  ["busy", { true: "busy", 1: "busy" }],
  ["aria-sort", { ascending: "sorted ascending", descending: "sorted descending", other: "sorted" }],
];
/** https://html.spec.whatwg.org/multipage/input.html#concept-input-apply */
const NATIVE_FIELDS = new Set(["input", "select", "textarea"]);
const CURRENT = ["page", "step", "location", "date", "time"] as const;
const POPUPS: Record<string, string> = {
  menu: "menu",
  true: "menu",
  listbox: "list box",
  tree: "tree",
  grid: "grid",
  dialog: "dialog",
};
const RANGES = new Set<Role>([
  "slider",
  "spin button",
  "number field",
  "scroll bar",
  "separator",
  "progress bar",
  "meter",
]);

export function subjectOf(node: AxNode): Subject {
  const role = roleOf(node) ?? "text";
  const name = nameOf(node, role);
  const states = statesOf(node, role);
  const error = states.includes("invalid") ? spokenText(node.element?.errorMessage ?? "") : "";
  const description = spokenText(node.description);
  const descriptions = [description === name ? "" : description, description.includes(error) ? "" : error];
  const details = detailsOf(node, role, name);
  const hasLevel = role === "heading" || role === "tree item" || role === "row";
  return {
    role,
    name,
    states,
    level: hasLevel ? (node.properties.level as number | undefined) : undefined,
    value: spokenValue(node, role) || undefined,
    position: role === "list item" ? undefined : positionOf(node),
    details: details.length ? details : undefined,
    description: descriptions.filter(Boolean).join(", ") || undefined,
    url: role === "link" ? (node.properties.url as string | undefined) : undefined,
    roleDescription: spokenText(String(node.properties.roledescription ?? "")) || undefined,
  };
}

function nameOf(node: AxNode, role: Role): string {
  const name = spokenText(node.name);
  if (role === "math") return name || spokenText(wordMath(node));
  // Chromium doubles the names of a date field's parts: "Month Month".
  return isInFieldWithParts(node) ? name.replace(/^(.+) \1\b.*$/, "$1") : name;
}

export function statesOf(node: AxNode, role: Role): State[] {
  const states: State[] = [];
  for (const [name, words] of STATES) {
    const value = stateValue(node, role, name);
    const state = value === undefined ? undefined : words[String(value)];
    if (state) states.push(state);
  }
  const current = attributeOf(node, "aria-current")?.toLowerCase();
  if (current && current !== "false") states.push(`current ${CURRENT.find((kind) => kind === current) ?? "item"}`);
  return states;
}

function stateValue(node: AxNode, role: Role, name: string): unknown {
  const value = node.properties[name];
  if (name === "aria-sort") return attributeOf(node, name)?.toLowerCase();
  // Chromium gives no state to the summary that it makes for a details element without one.
  if (name === "expanded" && value === undefined && node.role.startsWith("Disclosure")) {
    const details = closest(node, ({ element }) => element?.tag === "details");
    return details && attributeOf(details, "open") !== undefined;
  }
  if (name === "selected" && value === false)
    return role === "tab" || role === "option" || attributeOf(node, "aria-selected") === "false" ? value : undefined;
  if (name !== "required" && name !== "readonly") return value;
  if (!fitsRole({ role }, { word: "field" }) && role !== "radio group") return name === "required" ? value : undefined;
  // The protocol leaves these two off some kinds of field.
  const takesAttribute = NATIVE_FIELDS.has(node.element?.tag ?? "") && role !== "slider" && role !== "colour field";
  const isTypedIn = role === "combo box" && node.element?.tag === "input";
  const isNative = takesAttribute && (name === "required" || isTypedIn) && attributeOf(node, name) !== undefined;
  return value || isNative || attributeOf(node, `aria-${name}`) === "true";
}

function spokenValue(node: AxNode, role: Role): string {
  if (
    role === "password field" ||
    (node.element?.tag === "input" && attributeOf(node, "type")?.toLowerCase() === "password")
  )
    return "";
  if (!RANGES.has(role)) return fitsRole({ role }, { word: "field" }) ? spokenText(node.value) : "";
  const text =
    spokenText(attributeOf(node, "aria-valuetext") ?? "") || spokenText(String(node.properties.valuetext ?? ""));
  if (text || node.value === "" || (role === "separator" && !node.properties.focusable)) return text;
  const number = Number(node.value);
  if (Number.isNaN(number)) return spokenText(node.value);
  if (isInFieldWithParts(node) && number < Number(node.properties.valuemin)) return "";
  const [least, most] = [Number(node.properties.valuemin ?? 0), Number(node.properties.valuemax ?? 100)];
  if (role === "progress bar" && most > least) return `${Math.round(((number - least) / (most - least)) * 100)}%`;
  return spokenNumber(number);
}

function detailsOf(node: AxNode, role: Role, name: string): string[] {
  const { hasPopup, multiline, multiselectable, autocomplete, orientation } = node.properties;
  const placeholder = spokenText(attributeOf(node, "placeholder") ?? attributeOf(node, "aria-placeholder") ?? "");
  const size = isTable(node) && Table.of(node).size;
  const popup = role !== "combo box" && POPUPS[String(hasPopup)];
  return [
    popup && `has ${popup}`,
    multiline && "multi-line",
    multiselectable && role === "list box" && "multiple selection",
    autocomplete && autocomplete !== "none" && "has autocomplete",
    (role === "slider" || (orientation === "vertical" && (role === "tab list" || role === "toolbar"))) && orientation,
    ...boundsOf(node, role),
    (role === "spin button" || (role === "combo box" && !stateValue(node, role, "readonly"))) &&
      node.properties.editable &&
      "editable",
    role === "list" && count(sizeOfSet(node), "item"),
    size && count(size.rows, "row"),
    size && count(size.columns, "column"),
    !node.value && placeholder !== name && placeholder !== spokenText(node.description) && placeholder,
  ].filter((detail): detail is string => typeof detail === "string" && detail !== "");
}

/** A value that is given in words has no numeric bounds worth hearing. */
function boundsOf(node: AxNode, role: Role): string[] {
  const isRange = role === "slider" || role === "spin button";
  if (!isRange || attributeOf(node, "aria-valuetext") || isInFieldWithParts(node)) return [];
  const bound = (word: string, name: string): string[] =>
    role === "slider" || attributeOf(node, `aria-${name}`)
      ? [`${word} ${spokenNumber(Number(node.properties[name]))}`]
      : [];
  return [...bound("minimum", "valuemin"), ...bound("maximum", "valuemax")];
}

/** The tree holds single-precision numbers: 0.1 arrives as 0.10000000149. */
function spokenNumber(number: number): string {
  return String(Number.isInteger(number) ? number : Number(number.toPrecision(7)));
}

function count(number: number | undefined, noun: string): string {
  return number === undefined ? "" : `${number} ${noun}${number === 1 ? "" : "s"}`;
}
