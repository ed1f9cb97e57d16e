// NVDA's desktop keyboard layout.
import { NVDAKeyCodeCommands as KEYS, type nvda, WindowsKeyCodes, WindowsModifiers } from "@guidepup/guidepup";
import type { RoleWord } from "../../speech/roles";
import type { Order } from "../desktop/remote";
import type { Move } from "../reader";

export type Keys = Parameters<typeof nvda.perform>[0];
type Name = keyof typeof KEYS;
type Target<Key = Name> = Key extends `moveToNext${infer Kind}` ? Kind : never;

/** A role that is missing here is found by moving a line at a time. */
const JUMPS: Partial<Record<RoleWord, Target>> = {
  heading: "Heading",
  link: "Link",
  button: "Button",
  field: "FormField",
  checkbox: "Checkbox",
  "radio button": "RadioButton",
  "combo box": "ComboBox",
  "list box": "FormField",
  image: "Graphic",
  table: "Table",
  list: "List",
  landmark: "Landmark",
};

const CELLS = {
  above: KEYS.moveToPreviousRow,
  below: KEYS.moveToNextRow,
  left: KEYS.moveToPreviousColumn,
  right: KEYS.moveToNextColumn,
};

export const ORDERS: Record<Order, Keys> = {
  "describe item": KEYS.reportCurrentObject,
  "describe focus": KEYS.reportCurrentFocus,
  // Guidepup's name for NVDA+Shift+numpad minus, which sets focus to the navigator object.
  "focus cursor": KEYS.moveToReviewPosition,
  activate: KEYS.activate,
};

export const NEXT_WINDOW: Keys = { keyCode: [WindowsKeyCodes.Escape], modifiers: [WindowsModifiers.Alt] };
export const NEXT_PANE: Keys = { keyCode: [WindowsKeyCodes.F6], modifiers: [] };
const TOP: Keys = { keyCode: [WindowsKeyCodes.Home], modifiers: [WindowsModifiers.Control] };

/** After a jump NVDA says the name first, as it does on focus. */
export function keysFor(move: Move): { keys: Keys; nameFirst?: boolean } {
  if (move.to === "cell") return { keys: CELLS[move.side] };
  if (move.to !== "next" && move.to !== "previous") return { keys: move.to === "first" ? TOP : KEYS.readLine };
  const { word, level } = move.role ?? {};
  const jump = level && level <= 6 ? `HeadingLevel${level}` : (word && JUMPS[word]) || "";
  return { keys: KEYS[`moveTo${move.to === "next" ? "Next" : "Previous"}${jump}` as Name], nameFirst: !!jump };
}
