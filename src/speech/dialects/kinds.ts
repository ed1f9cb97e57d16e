// What roles have in common, whichever reader speaks them.
import type { State } from "../announcement";
import { fitsRole, type Role } from "../roles";

const TOGGLES: Role[] = ["checkbox", "radio button", "switch", "menu item checkbox", "menu item radio"];
const CELLS: Role[] = ["cell", "column header", "row header", "row"];
const LEAVES: Role[] = ["heading", "image", "separator", "progress bar", "meter", "scroll bar", "math"];

const isField = (role: Role): boolean => fitsRole({ role }, { word: "field" });
const takesInput = (role: Role): boolean => isField(role) || ["group", "radio group", ...CELLS].includes(role);

/** Read in one go, unlike a container, which is announced before what it holds. */
export function isItem(role: Role): boolean {
  return LEAVES.includes(role) || (role !== "list box" && fitsRole({ role }, { word: "control" }));
}

export function hasValue(role: Role): boolean {
  return (isField(role) && !TOGGLES.includes(role)) || ["progress bar", "meter", "scroll bar"].includes(role);
}

/** Whether two roles are often spoken together with one name, as a link in a heading is. */
export function shareName(a: Role, b: Role): boolean {
  const pair = [a, b];
  const has = (...roles: Role[]): boolean => roles.some((role) => pair.includes(role));
  return a !== b && ((has("heading") && has("link", "button", "image")) || (has("image") && has("link", "button")));
}

/** The states that only some roles have. Beside another role, the word is part of the name. */
const HOLDERS: Partial<Record<State, (role: Role) => boolean>> = {
  checked: (role) => [...TOGGLES, "option", "tree item", "menu item", "list item"].includes(role),
  pressed: (role) => role === "button",
  mixed: (role) => [...TOGGLES, "button", "tree item"].includes(role),
  selected: (role) => ["tab", "option", "tree item", "list item", "list", "list box", "table", ...CELLS].includes(role),
  required: takesInput,
  invalid: (role) => takesInput(role) || role === "button",
  "read only": (role) => takesInput(role) || !isItem(role),
};

export function canHave(role: Role, state: State): boolean {
  return HOLDERS[state.replace(/^not /, "") as State]?.(role) ?? true;
}
