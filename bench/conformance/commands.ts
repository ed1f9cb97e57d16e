// NVDA's keys as Earshot's actions.
import type { RoleName, ScreenReader } from "../../src/library";

type Command = (reader: ScreenReader) => Promise<unknown>;

/** `u` asks for an unvisited link, and every link is that in a fresh browser. */
const QUICK_KEYS: Record<string, RoleName> = {
  b: "button",
  e: "field",
  h: "heading",
  k: "link",
  r: "radio button",
  t: "table",
  u: "link",
  x: "checkbox",
  three: "level 3 heading",
  // NVDA's form fields include buttons, so this word is the nearest.
  f: "control",
};

const MOVES: Record<string, Command> = {
  down: (reader) => reader.next(),
  up: (reader) => reader.previous(),
  "ctrl+home": (reader) => reader.move("first"),
  "ctrl+alt+up": (reader) => reader.move("above"),
  "ctrl+alt+down": (reader) => reader.move("below"),
  "ctrl+alt+left": (reader) => reader.move("left"),
  "ctrl+alt+right": (reader) => reader.move("right"),
};

/** Nothing when Earshot has no such action. */
export function commandFor(key: string, isBrowsing: boolean): Command | undefined {
  if (key === "ins+up" || key === "ins+tab") return (reader) => reader.move("current");
  if (!isBrowsing || /tab$|^esc$/.test(key)) return (reader) => reader.press(key === "nine" ? "9" : key);
  if (key === "space" || key === "enter") return (reader) => reader.activate();
  const role = QUICK_KEYS[key.replace("shift+", "")];
  return role ? (reader) => reader[key.startsWith("shift+") ? "previous" : "next"](role) : MOVES[key];
}
