// Key names as people write them, turned into the names of the UI Events specification.
import { CouldNotTest } from "../../errors";
import { nearest } from "../../speech/nearest";

export type Modifier = "Shift" | "Control" | "Alt" | "Meta";

export interface Chord {
  modifiers: Modifier[];
  /** A name such as "ArrowDown" or "Space", or one printable ASCII character. */
  key: string;
}

const MODIFIERS: Record<Modifier, string[]> = {
  Shift: [],
  Control: ["ctrl", "ctl"],
  Alt: ["option", "opt"],
  Meta: ["command", "cmd", "windows", "win", "super"],
};

const KEYS: Record<string, string[]> = {
  ...MODIFIERS,
  Tab: [],
  Enter: ["return"],
  Space: ["spacebar"],
  Escape: ["esc"],
  Backspace: [],
  Delete: ["del"],
  Insert: ["ins"],
  Home: [],
  End: [],
  PageUp: ["pgup"],
  PageDown: ["pgdn", "pgdown"],
  ArrowUp: ["up", "uparrow", "↑"],
  ArrowDown: ["down", "downarrow", "↓"],
  ArrowLeft: ["left", "leftarrow", "←"],
  ArrowRight: ["right", "rightarrow", "→"],
  ContextMenu: ["applications"],
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, []])),
};

function lookUp(table: Record<string, string[]>, spelling: string): string | undefined {
  const wanted = spelling.toLowerCase().replace(/[\s_-]+/g, "");
  return Object.keys(table).find((name) => name.toLowerCase() === wanted || table[name]?.includes(wanted));
}

export function parseChord(text: string): Chord {
  if (text === " ") return { modifiers: [], key: "Space" };
  const parts = text.trim().split(/(?<=\S)\s*\+\s*(?=\S)/);
  const last = parts.pop() ?? "";
  const modifiers = parts.map((part) => (lookUp(MODIFIERS, part) as Modifier) ?? refuse(part, text, MODIFIERS));
  // In "Ctrl+A" the capital is how the key is printed, not a request for Shift.
  const letter = modifiers.includes("Shift") ? last.toUpperCase() : modifiers.length ? last.toLowerCase() : last;
  return { modifiers, key: /^[!-~]$/.test(last) ? letter : (lookUp(KEYS, last) ?? refuse(last, text, KEYS)) };
}

function refuse(part: string, text: string, table: Record<string, string[]>): never {
  const where = part === text ? "" : ` in "${text}"`;
  throw new CouldNotTest(
    `"${part}"${where} is not a ${table === KEYS ? "key" : "modifier key"}. ` +
      `Did you mean "${nearest(part, Object.keys(table), 1)}"? Join keys with +, as in "Shift+Tab". For text, use "I type".`,
  );
}

/** The chord as Playwright spells it. */
export function spellChord({ modifiers, key }: Chord): string {
  return [...modifiers, key].join("+");
}
