// The keys of `earshot explore`. The letters are those of NVDA's browse mode.
import type { Move } from "../readers/reader";
import type { Action } from "../recording/actions";
import { ITEMS_AT_A_TIME } from "../recording/recorder";
import type { RoleQuery, RoleWord } from "../speech/roles";

const LETTERS: Record<string, RoleWord> = {
  h: "heading",
  k: "link",
  f: "field",
  b: "button",
  x: "checkbox",
  d: "landmark",
  t: "table",
  l: "list",
  g: "image",
};

const move = (to: Move): Action => ({ do: "move", move: to });
const jump = (to: "next" | "previous", role: RoleQuery): Action => move({ to, role });
const press = (text: string): Action => ({ do: "press", text });

export const ACTIONS = new Map<string, Action>([
  ["down", move({ to: "next" })],
  ["up", move({ to: "previous" })],
  ["home", move({ to: "first" })],
  [".", move({ to: "current" })],
  [">", move({ to: "inside" })],
  ["<", move({ to: "outside" })],
  ["ctrl+up", move({ to: "cell", side: "above" })],
  ["ctrl+down", move({ to: "cell", side: "below" })],
  ["ctrl+left", move({ to: "cell", side: "left" })],
  ["ctrl+right", move({ to: "cell", side: "right" })],
  ["enter", { do: "activate" }],
  ["backspace", { do: "back" }],
  ["tab", press("Tab")],
  ["shift+tab", press("Shift+Tab")],
  [" ", press("Space")],
  ["escape", press("Escape")],
  ["left", press("ArrowLeft")],
  ["right", press("ArrowRight")],
  ["shift+up", press("ArrowUp")],
  ["shift+down", press("ArrowDown")],
  ...Object.entries(LETTERS).flatMap(([letter, word]): [string, Action][] => [
    [letter, jump("next", { word })],
    [letter.toUpperCase(), jump("previous", { word })],
  ]),
  ...[1, 2, 3, 4, 5, 6].map((level): [string, Action] => [`${level}`, jump("next", { word: "heading", level })]),
]);

/** Keys that ask for a line of text. */
export const QUESTIONS = new Map<string, { do: "type" | "press" | "find" | "open"; prompt: string }>([
  ["i", { do: "type", prompt: "Text to type: " }],
  ["p", { do: "press", prompt: "Keys to press, such as Control+Home: " }],
  ["/", { do: "find", prompt: "Text to find: " }],
  ["o", { do: "open", prompt: "Address to open: " }],
]);

export const HELP = [
  "Down and Up: the next and the previous item. Home: the first. Full stop: the current one again.",
  `R: read the next ${ITEMS_AT_A_TIME} items. Slash: find text.`,
  `Jump to the next: ${Object.entries(LETTERS)
    .map(([letter, word]) => `${letter.toUpperCase()} ${word}`)
    .join(", ")}. With Shift: the previous.`,
  "1 to 6: the next heading of that level.",
  "Control with an arrow: the next table cell. Greater than and less than: enter and leave an item.",
  "Enter: activate the item. I: type text. P: press any keys.",
  "Tab, Shift+Tab, Space, Escape, Left and Right go to the page. Shift+Up and Shift+Down send it Up and Down.",
  "O: open an address. Backspace: go back.",
  "S: save what you did as a feature. Q: leave. Question mark: this help.",
];
