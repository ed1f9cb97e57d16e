import type { Mode, TextMove } from "../readers/reader";
import { readText, switchMode } from "../visit/modes";
import { action, THE_PAGE_ONLY } from "./action";
import { HOME, includes } from "./examples";
import { fixed } from "./inputs";

const READINGS = (["next", "previous"] as const).flatMap((direction) =>
  (["character", "word", "line"] as const).map((unit) => ({ direction, unit })),
);
const stepFor = ({ direction, unit }: TextMove): string => `I read the ${direction} ${unit}`;
const nameFor = ({ direction, unit }: TextMove): string => direction + unit.charAt(0).toUpperCase() + unit.slice(1);

export const MODES = {
  switchMode: action({
    kind: "act",
    inputs: { mode: fixed<Mode>("The mode") },
    wordings: [
      ["I switch to focus mode", { mode: "focus" }],
      ["I switch to browse mode", { mode: "browse" }],
    ],
    meaning:
      "In focus mode the page gets every key. In browse mode the reader keeps the arrow keys, Home, End and single characters. Focus mode lasts until you switch back or a page loads, and browse mode until focus moves.",
    example: [
      HOME,
      "When I switch to focus mode",
      "And I switch to browse mode",
      'And I press "Down"',
      includes("Skip to content"),
    ],
    reaches: THE_PAGE_ONLY,
    mcp: { focusMode: { mode: "focus" }, browseMode: { mode: "browse" } },
    explore: { keys: { m: { mode: "focus" }, n: { mode: "browse" } }, help: "M: focus mode. N: browse mode." },
    run: (visit, { mode }) => switchMode(visit, mode),
  }),

  readText: action({
    kind: "move",
    inputs: { direction: fixed<TextMove["direction"]>("Which way"), unit: fixed<TextMove["unit"]>("How much") },
    wordings: READINGS.map((move) => [stepFor(move), move]),
    meaning:
      'Moves by that much from the start of the cursor\'s item, and on into the next. Expect a sign by itself or by its name: "-" or "dash".',
    example: [
      HOME,
      "When I move the cursor to the first item",
      ...READINGS.toReversed().map((move) => `And ${stepFor(move)}`),
      "And I move the cursor to the first item",
      "And I read the next word",
      'Then the announcement should be "to"',
    ],
    reaches: THE_PAGE_ONLY,
    mcp: Object.fromEntries(READINGS.map((move) => [nameFor(move), move])),
    explore: {
      keys: {
        "]": { direction: "next", unit: "character" },
        "[": { direction: "previous", unit: "character" },
        "}": { direction: "next", unit: "word" },
        "{": { direction: "previous", unit: "word" },
      },
      help: "] and [: the next and the previous character. } and {: word.",
    },
    run: (visit, move) => readText(visit, move),
    attempt: (visit, move) => readText(visit, move),
  }),
};
