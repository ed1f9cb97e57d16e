// Browse and focus mode, as NVDA, JAWS and Orca have them. See NVDA's browseMode.py, `shouldPassThrough`.
import type { Chord } from "../../app/web/keys";
import { fitsRole, type RoleQuery } from "../../speech/roles";
import type { Move, TextMove } from "../reader";
import { type AxNode, closest } from "./tree/node";
import { roleOf } from "./tree/roles";

/** What a key does in browse mode. */
export type Command = { move: Move } | { read: TextMove } | { edge: "start" | "end" } | "activate" | "nothing";

/** Widgets that are worked with the arrow keys, and so is all that is inside them. */
const COMPOSITES = /^(application|menu|menubar|tablist|toolbar|tree|treegrid|grid|listbox|radiogroup|Audio|Video)$/;
const ARROWED = /^(radio|tab|option|treeitem|menuitem\w*|separator|scrollbar)$/;
/** Fields that one key operates. */
const PRESSED = /^(checkbox|switch|file field|colour field)$/;

const KEYS: Record<string, Command> = {
  ArrowDown: { move: { to: "next" } },
  ArrowUp: { move: { to: "previous" } },
  ArrowRight: { read: { direction: "next", unit: "character" } },
  ArrowLeft: { read: { direction: "previous", unit: "character" } },
  Home: { edge: "start" },
  End: { edge: "end" },
  Enter: "activate",
  Space: "activate",
};

/** NVDA's letters. With Shift they go back. */
const JUMPS: Record<string, RoleQuery> = {
  b: { word: "button" },
  c: { word: "combo box" },
  d: { word: "landmark" },
  e: { word: "field" },
  f: { word: "control" },
  g: { word: "image" },
  h: { word: "heading" },
  k: { word: "link" },
  l: { word: "list" },
  r: { word: "radio button" },
  t: { word: "table" },
  u: { word: "link" },
  x: { word: "checkbox" },
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((level) => [level, { word: "heading", level }])),
};

export function takesTyping(node: AxNode): boolean {
  const role = roleOf(node) ?? "text";
  return (
    !!node.properties.editable ||
    (fitsRole({ role }, { word: "field" }) && !PRESSED.test(role) && role !== "radio button")
  );
}

/** Whether focus on it gives the page every key. */
export function bringsFocusMode(node: AxNode | undefined): boolean {
  if (!node) return false;
  const around = closest(node, ({ role }) => COMPOSITES.test(role) || role === "document");
  return takesTyping(node) || ARROWED.test(node.role) || (!!around && around.role !== "document");
}

/** Nothing for a key that reaches the page in browse mode too. */
export function commandFor({ key, modifiers }: Chord): Command | undefined {
  if (modifiers.some((modifier) => modifier !== "Shift")) return undefined;
  const isShifted = modifiers.length > 0 || /^[A-Z]$/.test(key);
  if (key.length > 1) return isShifted && KEYS[key] && key !== "Enter" && key !== "Space" ? "nothing" : KEYS[key];
  const role = JUMPS[key.toLowerCase()];
  return role ? { move: { to: isShifted ? "previous" : "next", role } } : "nothing";
}
