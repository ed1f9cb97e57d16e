// Windows keys as NVDA's Remote Access protocol takes them. Guidepup's table lacks some, such as F11.
import type { Chord, Modifier } from "../../../app/web/keys";

export interface Key {
  /** https://learn.microsoft.com/windows/win32/inputdev/virtual-key-codes */
  vk_code: number;
  extended: boolean;
}

type Name = Modifier | "NVDA";

const PLAIN = { Backspace: 8, Tab: 9, Enter: 13, Escape: 27, Space: 32, Shift: 160, Control: 162, Alt: 164 };
/** Without the extended flag these are the number pad's keys, which are NVDA's review commands. */
const EXTENDED = {
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  NVDA: 45,
  Delete: 46,
  Meta: 91,
  ContextMenu: 93,
};
const F1 = 112;

function keyNamed(name: string): Key | undefined {
  if (name in EXTENDED) return { vk_code: EXTENDED[name as keyof typeof EXTENDED], extended: true };
  if (name in PLAIN) return { vk_code: PLAIN[name as keyof typeof PLAIN], extended: false };
  if (/^F\d+$/.test(name)) return { vk_code: F1 + Number(name.slice(1)) - 1, extended: false };
  return /^[a-z\d]$/i.test(name) ? { vk_code: name.toUpperCase().charCodeAt(0), extended: false } : undefined;
}

/** The keys of a command such as "NVDA+Shift+o", in the order in which they go down. */
export function keysOf(command: string): Key[] {
  return command.split("+").map((name) => keyNamed(name) as Key);
}

/** Nothing for a sign, whose key depends on the keyboard's layout, and for Insert, which is NVDA's own key. */
export function commandFor({ modifiers, key }: Chord): string | undefined {
  const held = new Set<Name>(/^[A-Z]$/.test(key) ? [...modifiers, "Shift"] : modifiers);
  return keyNamed(key) && [...held, key].join("+");
}
