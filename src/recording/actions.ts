// What can be done during a recorded visit: how to do each thing, and the step that does it again.
import type { Move } from "../readers/reader";
import { describeRole } from "../speech/roles";
import { activate, press, type } from "../visit/acting";
import { moveToText, tryMove } from "../visit/moving";
import { goBack, openHtml } from "../visit/opening";
import { openMasked } from "../visit/output";
import type { Visit } from "../visit/visit";
import { docString, quoted } from "./gherkin";

export type Action =
  | { do: "move"; move: Move }
  | { do: "activate" | "back" }
  | { do: "open" | "openHtml" | "find" | "press" | "type"; text: string };

/** Gives false for a move that had nowhere to go. */
export async function perform(visit: Visit, action: Action): Promise<boolean> {
  if (action.do === "move") return tryMove(visit, action.move);
  const ways = { activate, back: goBack, open: openMasked, openHtml, find: moveToText, press, type };
  await ("text" in action ? ways[action.do](visit, action.text) : ways[action.do](visit));
  return true;
}

const TEXT_STEPS = { open: "I am on", find: "I move the cursor to", press: "I press", type: "I type" };
const PLAIN_STEPS = { activate: "I activate the current item", back: "I go back" };
const MOVE_STEPS = {
  first: "I move the cursor to the first item",
  current: "I ask for the current item",
  inside: "I enter the item",
  outside: "I leave the item",
  above: "I move the cursor to the cell above",
  below: "I move the cursor to the cell below",
  left: "I move the cursor to the cell on the left",
  right: "I move the cursor to the cell on the right",
};

/** The step without its keyword, and then any lines of its argument. Nothing when its text cannot be quoted. */
export function stepFor(action: Action): string[] | undefined {
  if (action.do === "move") return [moveStep(action.move)];
  if (!("text" in action)) return [PLAIN_STEPS[action.do]];
  // A run takes the replacement character for a sign that the file is not UTF-8.
  if (action.do === "openHtml")
    return ["I am on a page containing:", ...docString(action.text.replaceAll("\ufffd", "&#xfffd;"))];
  const argument = quoted(action.text);
  return argument ? [`${TEXT_STEPS[action.do]} ${argument}`] : undefined;
}

function moveStep(move: Move): string {
  switch (move.to) {
    case "next":
    case "previous":
      return `I move the cursor to the ${move.to} ${move.role ? describeRole(move.role) : "item"}`;
    case "cell":
      return MOVE_STEPS[move.side];
    default:
      return MOVE_STEPS[move.to];
  }
}
