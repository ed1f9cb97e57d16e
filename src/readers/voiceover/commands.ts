// Commander commands are sent to VoiceOver itself, so they are used where there is one. Keys go to the system.
import {
  VoiceOverCommanderCommands as COMMANDER,
  voiceOverKeyCodeCommands as KEYS,
  voiceOver,
} from "@guidepup/guidepup";
import type { RoleWord } from "../../speech/roles";
import type { Order } from "../desktop/remote";
import type { Move } from "../reader";

type Command = Parameters<typeof voiceOver.perform>[0];

const CONTROL: [Command, Command] = [KEYS.findNextControl, KEYS.findPreviousControl];

/** Next, then previous. A role that is missing here is found by moving an item at a time. */
const JUMPS: Partial<Record<RoleWord, [Command, Command]>> = {
  heading: [KEYS.findNextHeading, KEYS.findPreviousHeading],
  link: [KEYS.findNextLink, KEYS.findPreviousLink],
  image: [KEYS.findNextGraphic, KEYS.findPreviousGraphic],
  table: [KEYS.findNextTable, KEYS.findPreviousTable],
  list: [KEYS.findNextList, KEYS.findPreviousList],
  // Guidepup's nextLandmark goes by automatic web spots instead.
  landmark: [COMMANDER.FIND_NEXT_LANDMARK, COMMANDER.FIND_PREVIOUS_LANDMARK],
  button: CONTROL,
  field: CONTROL,
  checkbox: CONTROL,
  "radio button": CONTROL,
  "combo box": CONTROL,
  slider: CONTROL,
};

const PLACES: Record<string, Command> = {
  first: COMMANDER.GO_TO_BEGINNING,
  inside: COMMANDER.START_INTERACTING_WITH_ITEM,
  outside: COMMANDER.STOP_INTERACTING_WITH_ITEM,
};

export const ORDERS: Record<Order, () => Promise<void>> = {
  "describe item": () => voiceOver.perform(COMMANDER.DESCRIBE_ITEM_IN_VOICEOVER_CURSOR),
  "describe focus": () => voiceOver.perform(COMMANDER.DESCRIBE_ITEM_WITH_KEYBOARD_FOCUS),
  "focus cursor": () => voiceOver.perform(COMMANDER.MOVE_KEYBOARD_FOCUS_TO_VOICEOVER_CURSOR),
  activate: () => voiceOver.act(),
};

export function sendMove(move: Move): Promise<void> {
  if (move.to !== "next" && move.to !== "previous") {
    return voiceOver.perform(PLACES[move.to] ?? COMMANDER.DESCRIBE_ITEM_IN_VOICEOVER_CURSOR);
  }
  const jump = move.role && JUMPS[move.role.word]?.[move.to === "next" ? 0 : 1];
  return jump ? voiceOver.perform(jump) : voiceOver[move.to]();
}
