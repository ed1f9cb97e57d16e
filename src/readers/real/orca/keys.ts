// Orca's commands in its desktop layout, and the names that X gives to keys.
import type { Chord, Modifier } from "../../../app/web/keys";
import { CouldNotTest } from "../../../errors";
import type { Subject } from "../../../speech/announcement";
import { fitsRole, type RoleWord } from "../../../speech/roles";
import type { Move, Side } from "../../reader";

export const COMMANDS = { whereAmI: "KP_Enter", switchMode: "Insert+a" } as const;

/** From caret_navigation.py. With layout mode off, a line ends with its item. */
export const TEXT_COMMANDS = {
  character: { next: "Right", previous: "Left" },
  word: { next: "ctrl+Right", previous: "ctrl+Left" },
  line: { next: "Down", previous: "Up" },
} as const;

/** Orca 48's own key. Our preferences give it to older releases too. */
const NEXT_FIELD = "f";

const CELL_COMMANDS: Record<Side, string> = {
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
  "[role=slider], [role=switch], [role=listbox], select[multiple], select[size], [contenteditable], [readonly], [aria-readonly=true], [type=range], [type=file], [type=color], [type=date], [type*=time], [type=month], [type=week]";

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

export function keysFor(move: Move): string {
  switch (move.to) {
    case "first":
      return "ctrl+Home";
    case "current":
      return COMMANDS.whereAmI;
    case "cell":
      return CELL_COMMANDS[move.side];
    case "next":
    case "previous":
      if (!move.role) return TEXT_COMMANDS.line[move.to];
      return `${move.to === "next" ? "" : "shift+"}${move.role.level ?? JUMPS[move.role.word]?.keys}`;
    case "inside":
    case "outside":
      throw new CouldNotTest("Orca cannot enter and leave items.");
  }
}

/** Nothing for a field that is only typed into, where Enter would send its form. */
export function activationKey(item: Subject | undefined): "Enter" | "Space" | undefined {
  const isA = (...words: RoleWord[]): boolean => !!item && words.some((word) => fitsRole(item, { word }));
  if (isA("checkbox", "radio button", "switch")) return "Space";
  return !isA("field") || isA("button", "combo box") ? "Enter" : undefined;
}
