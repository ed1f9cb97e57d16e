// Corrects what Guidepup's reader finds in the DOM, for the length of one call. The reader awaits only promises, so
// nothing else runs while a correction is in place.
import type { Role } from "../../../../speech/roles";
import { native } from "../dom";

/** As src/speech/secrets.ts has it, which is no pure module. */
const MASK = "••••";
const LAYOUT_TABLE = "table:not([role], [summary], [aria-label], [aria-labelledby], :has(th, caption, thead))";

/** ARIA has no role for these, so the reader says none. */
const UNKNOWN_FIELDS: Record<string, Role> = {
  date: "date field",
  "datetime-local": "date field",
  month: "date field",
  week: "date field",
  time: "time field",
  color: "colour field",
  file: "file field",
};

const passwords = new WeakSet<Node>();
const formsBehind = new WeakMap<object, Node>();
const standIns = new WeakMap<Node, Node>();
let undo: (() => void)[] = [];

export const isPassword = (node: Node): boolean => passwords.has(node);

export function fieldRoleOf(node: Node): Role | undefined {
  return node instanceof HTMLInputElement && !node.role ? UNKNOWN_FIELDS[node.type] : undefined;
}

/** The reader's node as the DOM has it. */
export const realNode = (node: Node): Node => formsBehind.get(node) ?? node;

/** A node as the reader is given it: a form whose fields hide its members gets a stand-in without them. */
export function readersNode<Kind extends Node | null>(node: Kind): Kind {
  if (!(node instanceof HTMLFormElement)) return node;
  if (!standIns.has(node)) {
    const named = [...native(node).elements, ...native(node).querySelectorAll("img")];
    const names = named.flatMap((field) => [field.id, field.getAttribute("name") ?? ""]);
    if (!names.some((name) => name in HTMLFormElement.prototype)) return node;
    const standIn = native(node);
    standIns.set(node, standIn);
    formsBehind.set(standIn, node);
  }
  return standIns.get(node) as Kind;
}

export function patch(owner: object, name: string, get: (this: never) => unknown): void {
  const own = Object.getOwnPropertyDescriptor(owner, name);
  // A form's field of that name cannot be replaced.
  if (!Reflect.defineProperty(owner, name, { configurable: true, get })) return;
  undo.push(() => (own ? Object.defineProperty(owner, name, own) : Reflect.deleteProperty(owner, name)));
}

export function patchAttributes(element: Element, values: Record<string, string | null>): void {
  const read = native(element).getAttribute.bind(element);
  const get = (name: string): string | null => (name in values ? (values[name] ?? null) : read(name));
  patch(element, "getAttribute", () => get);
  patch(element, "hasAttribute", () => (name: string) => get(name) !== null);
}

function patchInput(input: HTMLInputElement): void {
  // A field stays a password when a "Show password" button changes its type.
  if (input.type === "password") passwords.add(input);
  if (passwords.has(input)) {
    const value = input.value && MASK;
    patch(input, "value", () => value);
    // The reader gives a password field no role, so it could not be found as a field.
    patchAttributes(input, { role: input.getAttribute("role") ?? "textbox" });
  } else if (input.type in UNKNOWN_FIELDS) {
    patchAttributes(input, { role: input.getAttribute("role") ?? "textbox" });
  } else if (input.type === "checkbox" || input.type === "radio") {
    // The reader takes the attribute for the state.
    patchAttributes(input, { checked: input.indeterminate ? "mixed" : input.checked ? "" : null });
  }
}

function patchForms(): void {
  if ([...document.forms].every((form) => readersNode(form) === form)) return;
  const getter = (name: string): (() => never) => Object.getOwnPropertyDescriptor(Node.prototype, name)?.get as never;
  const childNodes = getter("childNodes");
  patch(Node.prototype, "childNodes", function (this: Node) {
    return Array.from<Node, Node>(childNodes.call(this), readersNode);
  });
  for (const name of ["parentElement", "parentNode"]) {
    const parent = getter(name);
    patch(Node.prototype, name, function (this: Node) {
      return readersNode(parent.call(this));
    });
  }
}

export async function withPatches<Result>(work: () => Promise<Result>): Promise<Result> {
  for (const input of document.querySelectorAll("input")) patchInput(input);
  // The reader says an option's value, which nobody hears.
  for (const option of document.querySelectorAll("option")) patch(option, "value", () => option.label);
  for (const summary of document.querySelectorAll("details > summary:first-of-type:not([role])")) {
    patchAttributes(summary, { role: "button", "aria-expanded": String(summary.matches("[open] > *")) });
  }
  // https://www.w3.org/TR/html-aam-1.0/#att-popovertarget
  for (const button of document.querySelectorAll<HTMLButtonElement>("[popovertarget]:not([aria-expanded])")) {
    const popover = button.popoverTargetElement;
    if (popover) patchAttributes(button, { "aria-expanded": String(native(popover).matches(":popover-open")) });
  }
  for (const table of document.querySelectorAll(LAYOUT_TABLE)) {
    for (const part of [table, ...table.querySelectorAll(":scope > *, :scope > * > tr, :scope > * > tr > td")]) {
      if (!part.hasAttribute("role")) patchAttributes(part, { role: "none" });
    }
  }
  patchForms();
  // The reader calls it with no `this`, which Firefox refuses in an isolated world.
  const styleOf = window.getComputedStyle.bind(window);
  patch(window, "getComputedStyle", () => (node: Node, pseudo?: string) => styleOf(realNode(node) as Element, pseudo));
  try {
    return await work();
  } finally {
    for (const step of undo.reverse()) step();
    undo = [];
  }
}
