// Orca's commands in its desktop layout, and the names that X gives to keys.
import type { Chord, Modifier } from "../../app/web/keys";
import type { RoleWord } from "../../speech/roles";
import type { Side } from "../reader";

export const COMMANDS = {
  top: "ctrl+Home",
  next: "Down",
  previous: "Up",
  whereAmI: "KP_Enter",
  switchMode: "Insert+a",
} as const;

/** Orca 48's own key. Our preferences give it to older releases too. */
export const NEXT_FIELD = "f";

export const CELL_COMMANDS: Record<Side, string> = {
  above: "alt+shift+Up",
  below: "alt+shift+Down",
  left: "alt+shift+Left",
  right: "alt+shift+Right",
};

export interface Jump {
  keys: string;
  /** Elements with the role that the jump passes over. A page that has one is searched item by item. */
  misses?: string;
}

const UNUSABLE = ":disabled, [aria-disabled=true], [aria-disabled=true] *";
const UNFOCUSABLE = "[role]:not(input, select, textarea, button, [tabindex], [contenteditable])";
const inert = (selector: string): string => `:is(${selector}):is(${UNUSABLE}, ${UNFOCUSABLE})`;
const FIELDS =
  "input, select, textarea, [role$=box], [role=radio], [role=spinbutton], [role=menuitemcheckbox], [role=menuitemradio]";
const UNUSUAL_FIELDS =
  "[role=slider], [role=switch], [contenteditable], [type=range], [type=color], [type=date], [type*=time], [type=month], [type=week]";

/** Orca has no key for the other roles. Shift goes backwards. */
export const JUMPS: Partial<Record<RoleWord, Jump>> = {
  heading: { keys: "h" },
  link: { keys: "k", misses: inert("[role=link]") },
  image: { keys: "g" },
  list: { keys: "l" },
  table: { keys: "t" },
  landmark: { keys: "m" },
  button: {
    keys: "b",
    misses: `:is(button, [role=button], [type=submit], [type=button], [type=reset], [type=file], [type=image]):is(${UNUSABLE})`,
  },
  checkbox: { keys: "x", misses: `${inert("[type=checkbox], [role=checkbox]")}, [role=menuitemcheckbox]` },
  "radio button": { keys: "r", misses: `${inert("[type=radio], [role=radio]")}, [role=menuitemradio]` },
  "combo box": { keys: "c", misses: inert("select, [role=combobox]") },
  field: { keys: NEXT_FIELD, misses: `${inert(FIELDS)}, ${UNUSUAL_FIELDS}` },
};

const MODIFIERS: Record<Modifier, string> = { Shift: "shift", Control: "ctrl", Alt: "alt", Meta: "super" };
const NAMES: Record<string, string> = {
  ...MODIFIERS,
  Enter: "Return",
  Space: "space",
  Backspace: "BackSpace",
  PageUp: "Prior",
  PageDown: "Next",
  ArrowUp: "Up",
  ArrowDown: "Down",
  ArrowLeft: "Left",
  ArrowRight: "Right",
  ContextMenu: "Menu",
};

/** The chord as xdotool spells it. The number of an ASCII character is its X keysym. */
export function spellForX({ modifiers, key }: Chord): string {
  const name = key.length === 1 ? `0x${key.charCodeAt(0).toString(16)}` : (NAMES[key] ?? key);
  return [...modifiers.map((modifier) => MODIFIERS[modifier]), name].join("+");
}

/** In browse mode Orca keeps nearly every other key for itself. */
export function reachesPageInBrowseMode({ key }: Chord): boolean {
  return ["Tab", "Enter", "Space", "Escape"].includes(key);
}
