import type { Side } from "../readers/reader";
import type { RoleQuery, RoleWord } from "../speech/roles";
import { move, moveToTarget, moveToText, tryMove, walk } from "../visit/moving";
import { tabThrough, tabTo } from "../visit/tabbing";
import { action, THE_PAGE_ONLY } from "./action";
import { CATALOGUE, HOME, includes, SIGN_IN, WALK } from "./examples";
import { fixed, role, target, text } from "./inputs";

const MOVE = "I move the (VoiceOver )cursor to";

/** The letters are those of NVDA's browse mode. */
const JUMP_LETTERS: Record<string, RoleWord> = {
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

/** What follows `findNext` and `findPrevious` in an MCP batch. */
export const JUMP_NAMES: Record<string, RoleWord> = {
  Heading: "heading",
  Link: "link",
  Landmark: "landmark",
  Table: "table",
  List: "list",
  Graphic: "image",
};

type Jump = { to: "next" | "previous"; role: RoleQuery };

function bothWays(words: Record<string, RoleWord>, namesOf: (name: string) => [string, string]): Record<string, Jump> {
  return Object.fromEntries(
    Object.entries(words).flatMap(([name, word]) =>
      namesOf(name).map((each, index) => [each, { to: index ? "previous" : "next", role: { word } }]),
    ),
  );
}

export const MOVING = {
  walk: action({
    kind: "move",
    wordings: ["I move through the page/window"],
    meaning: "Reads from the top to the end. The announcement is the whole walk.",
    example: [HOME, WALK, includes("Opening hours")],
    reaches: THE_PAGE_ONLY,
    mcp: { readPage: {} },
    run: (visit) => walk(visit),
  }),

  step: action({
    kind: "move",
    inputs: { to: fixed<"first" | "next" | "previous" | "current">("Which item") },
    wordings: [
      [`${MOVE} the next item`, { to: "next" }],
      [`${MOVE} the previous item`, { to: "previous" }],
      [`${MOVE} the first item`, { to: "first" }],
      ["I ask for the current item", { to: "current" }],
    ],
    meaning:
      "Moves the reading cursor, or has its item said again, and leaves focus alone. The cursor stops at the ends of the page, and a modal dialog confines it.",
    example: [
      HOME,
      "When I move the cursor to the first item",
      "And I move the cursor to the next item",
      "And I move the cursor to the previous item",
      "And I ask for the current item",
      includes("Skip to content"),
    ],
    reaches: THE_PAGE_ONLY,
    mcp: { next: { to: "next" }, previous: { to: "previous" }, first: { to: "first" }, current: { to: "current" } },
    explore: {
      keys: { down: { to: "next" }, up: { to: "previous" }, home: { to: "first" }, ".": { to: "current" } },
      help: "Down and Up: the next and the previous item. Home: the first. Full stop: the current one again.",
    },
    run: (visit, given) => move(visit, given),
    attempt: (visit, given) => tryMove(visit, given),
  }),

  jump: action({
    kind: "move",
    inputs: { to: fixed<Jump["to"]>("Which way"), role: role("A role, such as button") },
    wordings: [
      [`${MOVE} the next {role}`, { to: "next" }],
      [`${MOVE} the previous {role}`, { to: "previous" }],
    ],
    meaning: "Jumps to the nearest item with the role. It fails when there is none.",
    example: [
      HOME,
      "When I move the cursor to the next level 2 heading",
      "And I move the cursor to the previous heading",
      includes("Borrow a tool"),
    ],
    reaches: THE_PAGE_ONLY,
    mcp: {
      findNext: { to: "next" },
      findPrevious: { to: "previous" },
      ...bothWays(JUMP_NAMES, (name) => [`findNext${name}`, `findPrevious${name}`]),
    },
    explore: {
      keys: {
        ...bothWays(JUMP_LETTERS, (letter) => [letter, letter.toUpperCase()]),
        ...Object.fromEntries(
          [1, 2, 3, 4, 5, 6].map((level): [number, Jump] => [level, { to: "next", role: { word: "heading", level } }]),
        ),
      },
      help: `Jump to the next: ${Object.entries(JUMP_LETTERS)
        .map(([letter, word]) => `${letter.toUpperCase()} ${word}`)
        .join(", ")}. With Shift: the previous. 1 to 6: the next heading of that level.`,
    },
    run: (visit, given) => move(visit, given),
    attempt: (visit, given) => tryMove(visit, given),
  }),

  moveTo: action({
    kind: "move",
    inputs: { target: target("The item") },
    wordings: [`${MOVE} {target}`],
    meaning: "Searches from the top for the item.",
    example: [SIGN_IN, 'When I move the cursor to the "Email address" field', includes("required")],
    reaches: THE_PAGE_ONLY,
    mcp: { moveTo: {} },
    run: (visit, { target }) => moveToTarget(visit, target),
  }),

  find: action({
    kind: "move",
    inputs: { text: text("Text to find") },
    wordings: [`${MOVE} {text}`],
    meaning: "Searches from the top for an item that is announced with these words.",
    example: [HOME, 'When I move the cursor to "Walk north"', includes("two minutes")],
    reaches: THE_PAGE_ONLY,
    mcp: { findText: {} },
    explore: { keys: { "/": {} }, help: "Slash: find text." },
    run: (visit, { text }) => moveToText(visit, text),
  }),

  cell: action({
    kind: "move",
    inputs: { side: fixed<Side>("Which side") },
    wordings: [
      [`${MOVE} the cell above`, { side: "above" }],
      [`${MOVE} the cell below`, { side: "below" }],
      [`${MOVE} the cell on the left`, { side: "left" }],
      [`${MOVE} the cell on the right`, { side: "right" }],
    ],
    meaning: "Moves within a table. The announcement has the headers that changed.",
    example: [
      HOME,
      'When I move the cursor to "16:00"',
      "And I move the cursor to the cell on the right",
      "And I move the cursor to the cell below",
      "And I move the cursor to the cell on the left",
      "And I move the cursor to the cell above",
      includes("Wednesday"),
    ],
    reaches: THE_PAGE_ONLY,
    mcp: {
      cellAbove: { side: "above" },
      cellBelow: { side: "below" },
      cellLeft: { side: "left" },
      cellRight: { side: "right" },
    },
    explore: {
      keys: {
        "ctrl+up": { side: "above" },
        "ctrl+down": { side: "below" },
        "ctrl+left": { side: "left" },
        "ctrl+right": { side: "right" },
      },
      help: "Control with an arrow: the next table cell.",
    },
    run: (visit, { side }) => move(visit, { to: "cell", side }),
    attempt: (visit, { side }) => tryMove(visit, { to: "cell", side }),
  }),

  enter: action({
    kind: "move",
    inputs: { to: fixed<"inside" | "outside">("Which way") },
    wordings: [
      ["I enter the item", { to: "inside" }],
      ["I leave the item", { to: "outside" }],
    ],
    meaning: "Moves into a container, such as a list, or out to the one around the cursor.",
    example: [
      CATALOGUE,
      'When I move the cursor to "Hand saw"',
      "And I leave the item",
      "And I enter the item",
      includes("Hedge trimmer"),
    ],
    reaches: THE_PAGE_ONLY,
    mcp: { interact: { to: "inside" }, stopInteracting: { to: "outside" } },
    explore: {
      keys: { ">": { to: "inside" }, "<": { to: "outside" } },
      help: "Greater than and less than: enter and leave an item.",
    },
    run: (visit, given) => move(visit, given),
    attempt: (visit, given) => tryMove(visit, given),
  }),

  tabThrough: action({
    kind: "move",
    wordings: ["I tab through the page/window"],
    meaning: "Presses Tab from the top to the last stop. The announcement is every stop.",
    example: [SIGN_IN, "When I tab through the page", includes("Remember me")],
    reaches: THE_PAGE_ONLY,
    mcp: { tabThrough: {} },
    run: (visit) => tabThrough(visit),
  }),

  tabTo: action({
    kind: "move",
    inputs: { target: target("The item") },
    wordings: ["I tab to {target}"],
    meaning: "Presses Tab from the top until the item has focus.",
    example: [SIGN_IN, 'When I tab to the "Remember me" checkbox', includes("not checked")],
    reaches: THE_PAGE_ONLY,
    mcp: { tabTo: {} },
    run: (visit, { target }) => tabTo(visit, target),
  }),
};
