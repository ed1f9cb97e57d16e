// NVDA's keys as Earshot's actions.
import type { ScreenReader } from "../../src/library";

type Command = (reader: ScreenReader) => Promise<unknown>;

/** These are NVDA's own in browse mode. In Earshot a shortcut reaches the page, and they are steps. */
const MOVES: Record<string, Command> = {
  "ctrl+home": (reader) => reader.move("first"),
  "ctrl+alt+up": (reader) => reader.move("above"),
  "ctrl+alt+down": (reader) => reader.move("below"),
  "ctrl+alt+left": (reader) => reader.move("left"),
  "ctrl+alt+right": (reader) => reader.move("right"),
};

const DIGITS: Record<string, string> = { three: "3", nine: "9" };

/** Nothing when Earshot has no such action. */
export function commandFor(key: string, isBrowsing: boolean): Command | undefined {
  if (key === "ins+up" || key === "ins+tab") return (reader) => reader.move("current");
  if (isBrowsing && key.startsWith("ctrl+")) return MOVES[key];
  return (reader) => reader.press(key.replace(/three|nine/, (digit) => DIGITS[digit]));
}

/** Asks as a user would: by whether the page gets a letter. */
export async function isInFocusMode(reader: ScreenReader): Promise<boolean> {
  const seen = await reader.page.evaluateHandle(() => {
    const keys: string[] = [];
    addEventListener("keydown", ({ key }) => keys.push(key), true);
    return keys;
  });
  await reader.press("z");
  return seen.evaluate((keys) => keys.includes("z"));
}
