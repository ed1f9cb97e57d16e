// NVDA's keys as Earshot's actions.
import type { Move } from "../../src/readers/reader";
import { parseRole } from "../../src/speech/roles";
import { activate, press } from "../../src/visit/acting";
import { tryMove } from "../../src/visit/moving";
import type { Visit } from "../../src/visit/visit";

type Command = (visit: Visit) => Promise<unknown>;

/** `u` asks for an unvisited link, and every link is that in a fresh browser. */
const QUICK_KEYS: Record<string, string> = {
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

const MOVES: Record<string, Move> = {
  down: { to: "next" },
  up: { to: "previous" },
  "ctrl+home": { to: "first" },
  "ctrl+alt+up": { to: "cell", side: "above" },
  "ctrl+alt+down": { to: "cell", side: "below" },
  "ctrl+alt+left": { to: "cell", side: "left" },
  "ctrl+alt+right": { to: "cell", side: "right" },
};

/** Nothing when Earshot has no such action. */
export function commandFor(key: string, isBrowsing: boolean): Command | undefined {
  if (key === "ins+up" || key === "ins+tab") return (visit) => tryMove(visit, { to: "current" });
  if (!isBrowsing || /tab$|^esc$/.test(key)) return (visit) => press(visit, key === "nine" ? "9" : key);
  if (key === "space" || key === "enter") return (visit) => activate(visit);
  const role = parseRole(QUICK_KEYS[key.replace("shift+", "")] ?? "");
  const move = role ? ({ to: key.startsWith("shift+") ? "previous" : "next", role } as const) : MOVES[key];
  return move && ((visit) => tryMove(visit, move));
}
