import { activate, press } from "../visit/acting";
import { attach } from "../visit/attaching";
import { choose } from "../visit/choosing";
import { wait } from "../visit/time";
import { type, typeInto, typeSecret } from "../visit/typing";
import { action, THE_PAGE_ONLY } from "./action";
import { CATALOGUE, DONATE, HOME, includes, SEARCH, SIGN_IN } from "./examples";
import { file, number, optional, target, text, whole } from "./inputs";

export const ACTING = {
  activate: action({
    kind: "act",
    inputs: { target: optional(target("The item")) },
    wordings: ["I activate {target}", "I activate the current item"],
    meaning:
      "Activates the item as a reader does, with no pointer. The current item is the one under the cursor. The step fails if the item is disabled.",
    example: [
      CATALOGUE,
      'When I activate the "Borrowing terms" button',
      includes("expanded"),
      "When I activate the current item",
      includes("collapsed"),
    ],
    reaches: THE_PAGE_ONLY,
    mcp: { act: {} },
    explore: { keys: { enter: {} }, help: "Enter: activate the item." },
    run: (visit, { target }) => activate(visit, target),
  }),

  press: action({
    kind: "act",
    inputs: { keys: text("Keys to press, such as Control+Home"), times: optional(whole("How many presses")) },
    wordings: ["I press {keys}", "I press {keys} {times} time(s)"],
    meaning:
      "Presses a key, such as Enter, Esc, Down or Shift+Tab. In browse mode the reader keeps some keys for itself. An unknown key fails.",
    example: [HOME, 'When I press "Tab" 3 times', 'And I press "Shift+Tab"', includes("Home, link")],
    reaches: ({ keys }) => ({ keys }),
    mcp: { press: {} },
    explore: {
      keys: {
        p: {},
        tab: { keys: "Tab" },
        "shift+tab": { keys: "Shift+Tab" },
        " ": { keys: "Space" },
        escape: { keys: "Escape" },
        left: { keys: "ArrowLeft" },
        right: { keys: "ArrowRight" },
        "shift+up": { keys: "ArrowUp" },
        "shift+down": { keys: "ArrowDown" },
      },
      help: "Tab, Shift+Tab, Space, Escape, Left and Right are pressed as they are. Shift+Up and Shift+Down press Up and Down. P: press any keys.",
    },
    run: (visit, { keys, times }) => press(visit, keys, times),
  }),

  type: action({
    kind: "act",
    inputs: { text: text("Text to type"), target: optional(target("The field")) },
    wordings: ["I type {text} into {target}", "I type {text}"],
    meaning:
      "Replaces what the field holds or, with no field, types where the cursor is. The step fails if the field is disabled or read only, or takes no focus. Write a date as 1990-03-15 and a time as 14:30, however the field shows them.",
    example: [
      CATALOGUE,
      'When I type "hedge" into the "Tool name" field',
      'And I type " trimmer"',
      'And I press "Enter"',
      includes("1 tool found"),
    ],
    reaches: ({ text, target }) => ({ typed: { text, field: target?.name } }),
    mcp: { type: {} },
    explore: { keys: { i: {} }, help: "I: type text." },
    run: (visit, { text, target }) => (target ? typeInto(visit, text, target) : type(visit, text)),
  }),

  typeSecret: action({
    kind: "act",
    inputs: { variable: text("The environment variable"), target: optional(target("The field")) },
    wordings: ["I type the secret {variable} into {target}", "I type the secret {variable}"],
    meaning: "Types the value of an environment variable. The value appears in no output.",
    example: [
      SIGN_IN,
      'When I type the secret "MEMBER_PASSWORD" into the "Password" field',
      'And I type the secret "MEMBER_PASSWORD"',
      'Then focus should be on the "Password" field',
    ],
    reaches: ({ variable }) => ({ variable }),
    mcp: { typeSecret: {} },
    run: (visit, { variable, target }) => typeSecret(visit, variable, target),
  }),

  choose: action({
    kind: "act",
    inputs: { option: text("Option to choose"), target: target("The field") },
    wordings: ["I choose {option} from {target}"],
    meaning:
      "Picks an option of a select, or arrows to it in a custom list box or combo box. Give the option's whole name. The step fails if the field or the option is disabled.",
    example: [CATALOGUE, 'When I choose "Garden" from the "Kind of work" field', includes("Garden")],
    reaches: THE_PAGE_ONLY,
    mcp: { choose: {} },
    explore: { keys: { c: {} }, help: "C: choose an option of the field under the cursor." },
    run: (visit, { option, target }) => choose(visit, option, target),
  }),

  attach: action({
    kind: "act",
    inputs: { file: file("File to attach"), target: target("The field or button") },
    wordings: ["I attach {file} to {target}"],
    meaning:
      "Activates a file field, or a control that opens the file chooser, and picks the file. The path starts from the feature's folder.",
    example: [DONATE, 'When I attach "site/map.svg" to the "Photo" field', includes("map.svg added")],
    reaches: ({ file }) => ({ file }),
    mcp: { attach: {} },
    explore: { keys: { a: {} }, help: "A: attach a file to the item under the cursor." },
    run: (visit, { file, target }, { folder }) => attach(visit, file, folder, target),
  }),

  wait: action({
    kind: "act",
    inputs: { seconds: number("Seconds to wait") },
    wordings: ["I wait {seconds} second(s)"],
    meaning:
      "Listens without starting a new announcement. You need it only for speech that comes later than the timeout.",
    example: [CATALOGUE, SEARCH, "And I wait 0.5 seconds", 'Then "3 tools found" should be announced once'],
    reaches: THE_PAGE_ONLY,
    mcp: { wait: {} },
    run: (visit, { seconds }) => wait(visit, seconds),
  }),
};
