// NVDA's laptop layout, from globalCommands.py and browseMode.py. The desktop layout needs the number pad, and with
// Num Lock on NVDA+Shift+numpadMinus is no command (keyboardHandler.py).
import { CouldNotTest } from "../../../errors";
import type { RoleQuery, RoleWord } from "../../../speech/roles";
import type { Move } from "../../reader";
import type { Order } from "../shared-desktop/remote";

/** A role that is missing here is found by moving a line at a time. Shift goes backwards. */
const JUMPS: Partial<Record<RoleWord, string>> = {
  heading: "h",
  link: "k",
  button: "b",
  field: "f",
  checkbox: "x",
  "radio button": "r",
  "combo box": "c",
  "list box": "f",
  image: "g",
  table: "t",
  list: "l",
  landmark: "d",
};

const ARROWS = { above: "ArrowUp", below: "ArrowDown", left: "ArrowLeft", right: "ArrowRight" };

export const ORDERS: Record<Order, string> = {
  "describe item": "NVDA+Shift+o",
  "describe focus": "NVDA+Tab",
  "focus cursor": "NVDA+Shift+Backspace",
  activate: "Enter",
};

export const COMMANDS = {
  title: "NVDA+t",
  locate: "NVDA+Delete",
  switchMode: "NVDA+Space",
  nextWindow: "Alt+Escape",
  nextPane: "F6",
};

export const TEXT_COMMANDS = {
  character: { next: "ArrowRight", previous: "ArrowLeft" },
  word: { next: "Control+ArrowRight", previous: "Control+ArrowLeft" },
  line: { next: "ArrowDown", previous: "ArrowUp" },
};

export function jumpFor({ word, level }: RoleQuery): string | undefined {
  return level && level <= 6 ? String(level) : JUMPS[word];
}

export function commandOf(move: Move): string {
  switch (move.to) {
    case "first":
      return "Control+Home";
    case "current":
      return "NVDA+l";
    case "cell":
      return `Control+Alt+${ARROWS[move.side]}`;
    case "next":
    case "previous":
      return move.role ? `${move.to === "next" ? "" : "Shift+"}${jumpFor(move.role)}` : TEXT_COMMANDS.line[move.to];
    case "inside":
    case "outside":
      throw new CouldNotTest("NVDA cannot enter and leave items.");
  }
}
