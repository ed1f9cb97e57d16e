// Commander commands are sent to VoiceOver itself, so they are used where there is one. Keys go to the system.
import {
  VoiceOverCommanderCommands as COMMANDER,
  voiceOverKeyCodeCommands as KEYS,
  MacOSKeyCodes,
  voiceOver,
} from "@guidepup/guidepup";
import type { Chord } from "../../../app/web/keys";
import { CouldNotTest } from "../../../errors";
import type { RoleQuery, RoleWord } from "../../../speech/roles";
import type { Move, TextMove } from "../../reader";
import type { Order } from "../shared-desktop/remote";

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

const PLACES: Record<Exclude<Move["to"], "next" | "previous" | "cell">, Command> = {
  current: COMMANDER.DESCRIBE_ITEM_IN_VOICEOVER_CURSOR,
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

const TEXT_COMMANDS: Record<TextMove["unit"], Record<TextMove["direction"], Command>> = {
  character: { next: COMMANDER.READ_NEXT_CHARACTER, previous: COMMANDER.READ_PREVIOUS_CHARACTER },
  word: { next: COMMANDER.READ_NEXT_WORD, previous: COMMANDER.READ_PREVIOUS_WORD },
  line: { next: COMMANDER.READ_NEXT_LINE, previous: COMMANDER.READ_PREVIOUS_LINE },
};

export function hasJump({ word }: RoleQuery): boolean {
  return word in JUMPS;
}

export function sendMove(move: Move): Promise<void> {
  if (move.to === "cell") throw new CouldNotTest("VoiceOver cannot move between table cells.");
  if (move.to !== "next" && move.to !== "previous") return voiceOver.perform(PLACES[move.to]);
  const jump = move.role && JUMPS[move.role.word]?.[move.to === "next" ? 0 : 1];
  return jump ? voiceOver.perform(jump) : voiceOver[move.to]();
}

export function sendTextMove({ unit, direction }: TextMove): Promise<void> {
  return voiceOver.perform(TEXT_COMMANDS[unit][direction]);
}

/**
 * A Mac's key codes are places on the keyboard, so a character's depends on the layout. VoiceOver keeps no character
 * for itself, so those go through the browser. Guidepup drops a name that it does not know.
 */
export function senderOf({ modifiers, key }: Chord): (() => Promise<void>) | undefined {
  return key.length > 1 && key in MacOSKeyCodes ? () => voiceOver.press([...modifiers, key].join("+")) : undefined;
}
